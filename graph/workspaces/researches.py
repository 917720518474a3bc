"""The `Research` nodes. A report's text is a stored file, and its node links to what the report rests on."""

import datetime
from dataclasses import dataclass
from typing import Any, Literal

from ...core.errors import NotFoundError
from ...core.ids import workspace_id
from ...core.text import shortened
from ..database import Graph, Transaction
from ..paging import Page, read_page


@dataclass(frozen=True)
class ResearchRecord:
    """`phase` says what one that is `processing` is doing, and `error` why one has `failed`."""

    id: str
    kind: Literal["documents"]
    state: Literal["pending", "processing", "completed", "failed"]
    instruction: str
    scope: str
    phase: str | None
    error: str | None
    member: str | None
    created: datetime.datetime
    finished: datetime.datetime | None


def create(graph: Graph, id: str, instruction: str, **properties: Any) -> None:
    properties |= {"id": id, "name": shortened(instruction), "instruction": instruction}
    graph.record("researches/create", properties=properties, workspace_id=workspace_id(graph.workspace))


def start(graph: Graph, id: str) -> int:
    """How often it has been started. None at all if it has been deleted."""
    return sum(row["attempts"] for row in graph.record("researches/start", id=id))


def set_phase(graph: Graph, id: str, phase: str) -> None:
    graph.record("researches/set_phase", id=id, phase=phase)


def complete(graph: Graph, id: str, digest: str | None, documents: list[str], findings: list[str]) -> bool:
    """False if it has been deleted. One with a `digest` is served to whoever asks the same again."""

    def finish(transaction: Transaction) -> bool:
        transaction.run("researches/link", id=id, documents=documents, findings=findings)
        return bool(transaction.run("researches/finish", id=id, state="completed", error=None, digest=digest))

    return graph.writing(finish)


def fail(graph: Graph, id: str, error: str) -> None:
    graph.record("researches/finish", id=id, state="failed", error=error, digest=None)


def read(graph: Graph, id: str) -> ResearchRecord:
    found = read_page(graph, "researches/list", 0, 1, id=id, digest=None).items
    if not found:
        raise NotFoundError(f"The workspace {graph.workspace} has no research {id}. List the researches.")
    return ResearchRecord(**found[0])


def with_digest(graph: Graph, digest: str) -> str | None:
    return next(
        (row["id"] for row in read_page(graph, "researches/list", 0, 1, id=None, digest=digest)), None
    )


def list_records(graph: Graph, offset: int, limit: int) -> Page[ResearchRecord]:
    """The newest come first."""
    page = read_page(graph, "researches/list", offset, limit, id=None, digest=None)
    return page.holding([ResearchRecord(**row) for row in page])


def unfinished(graph: Graph, home: str) -> list[tuple[str, str]]:
    """The workspace and id of each that this home's server has yet to finish, the oldest first."""
    return [(row["workspace"], row["id"]) for row in graph.read("researches/unfinished", home=home)]


def delete(graph: Graph, id: str) -> None:
    graph.record("researches/delete", id=id)
