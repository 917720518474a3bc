"""The fictional company's files, with which a newcomer can try the pages."""

import tomllib
from pathlib import Path

from ... import examples
from ...graph.documents.listing import list_documents
from ..workspace import Workspace

SHIPPED = Path(examples.__path__[0])


def example_files() -> list[Path]:
    return sorted((SHIPPED / "documents").iterdir())


def example_questions(workspace: Workspace) -> list[str]:
    """None, unless the workspace holds the examples."""
    if not list_documents(workspace.graph, name=example_files()[0].name, offset=0, limit=1).total:
        return []
    script = tomllib.loads((SHIPPED / "demo.toml").read_text(encoding="utf-8"))
    return [script["question"], *script["more_questions"]]
