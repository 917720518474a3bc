"""The option --out of the commands that write a report."""

from pathlib import Path
from typing import Annotated

import typer

from ...core.errors import UsageError

FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".json": "json"}


def _checked(out: Path | None) -> Path | None:
    """Refuse a bad name before the work, which may take minutes and cost money."""
    if out and out.suffix.lower() not in FORMATS:
        raise UsageError(f"The ending of {out} must give its format: .md, .html or .json.")
    if out and not out.parent.is_dir():
        raise UsageError(f"There is no folder {out.parent} to write {out.name} to.")
    return out


Out = Annotated[
    Path | None,
    typer.Option("--out", "-o", dir_okay=False, callback=_checked, help="A .md, .html or .json file."),
]
