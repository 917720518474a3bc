"""The `Research` nodes. A report's text is a stored file, and its node links to what the report rests on.

Members' Cypher can read a node, so that of a panel holds none of its words.
"""

import datetime
from dataclasses import dataclass, field
from typing import Any, Literal

from ...core.errors import NotFoundError
from ...core.ids import workspace_id
from ...core.text import shortened
from ...providers.llm.audit import Cost
from ..database import Graph, Row, Transaction
from ..paging import Page, read_page
from . import events, exists
from .events import OPERATOR, EventKind
from .keys import OWNER
from .members import member_id

Kind = Literal["documents", "panel"]
State = Literal[
    "draft",
    "pending",
    "processing",
    "awaiting_confirmation",
    "retrying",
    "synthesizing",
    "completed",
    "failed",
]
UNDER_WAY: tuple[State, ...] = ("pending", "processing", "retrying", "synthesizing")
ANNOUNCED: dict[State, EventKind] = {
    "completed": EventKind.RESEARCH_FINISHED,
    "failed": EventKind.RESEARCH_FINISHED,
    "awaiting_confirmation": EventKind.DECISION_NEEDED,
}


@dataclass(frozen=True)
class ResearchRecord:
    """A research without its report. `phase` says what it is doing, and `error` why it has `failed`."""

    id: str
    kind: Kind
    state: State
    instruction: str
    scope: str
    phase: str | None
    error: str | None
    member: str | None
    created: datetime.datetime
    finished: datetime.datetime | None
    title: str = ""
    is_favourite: bool = False
    is_shared: bool = False
    cost: Cost = field(default_factory=Cost)


@dataclass(frozen=True)
class Viewer:
    """Who is looking. The operator has no name, and sees all."""

    name: str | None = None
    is_admin: bool = False

    def owns(self, record: ResearchRecord) -> bool:
        """Whether it is the viewer's. The operator's research is the member `owner`'s too."""
        return self.name in (None, record.member or OWNER)


THE_OPERATOR = Viewer()
NOBODY = Viewer("")  # no member has that name, so they see what all may


def create(graph: Graph, id: str, instruction: str, **properties: Any) -> None:
    named = {"name": shortened(instruction), "instruction": instruction}
    _create(graph, id=id, kind="documents", state="pending", **named, **properties)


def create_panel(graph: Graph, id: str, state: State, member: str | None, home: str | None) -> None:
    _create(graph, id=id, kind="panel", state=state, name="Panel research", member=member, home=home)


def _create(graph: Graph, **properties: Any) -> None:
    """Create the node, and first the operator's workspace if it is the first thing in that."""
    is_operators = properties.get("member") is None
    if is_operators and not exists(graph):
        graph.writing(lambda transaction: None)
    graph.record("researches/create", properties=properties, workspace_id=workspace_id(graph.workspace))


def start(graph: Graph, id: str) -> int:
    """Mark a research as started, and say how often it has been. 0 if it has been deleted."""
    return sum(row["attempts"] for row in graph.record("researches/start", id=id))


def set_phase(graph: Graph, id: str, phase: str) -> None:
    graph.record("researches/set_phase", id=id, phase=phase)


def complete(graph: Graph, id: str, digest: str | None, documents: list[str], findings: list[str]) -> bool:
    """Mark it completed, unless it has been deleted. One with a `digest` is served again for the same ask."""

    def finish(transaction: Transaction) -> bool:
        transaction.run("researches/link", id=id, documents=documents, findings=findings)
        return _move(transaction, id, "completed", {"digest": digest})

    return graph.writing(finish)


def fail(graph: Graph, id: str, error: str) -> None:
    move(graph, id, "failed", error=error)


def move(graph: Graph, id: str, state: State, **properties: Any) -> None:
    """Set its state, without waiting behind an ingest. Its owner is told if it has ended, or needs them."""
    with graph.database.session() as session:
        session.execute_write(lambda raw: _move(Transaction(raw, graph.workspace), id, state, properties))


def _move(transaction: Transaction, id: str, state: State, properties: dict[str, Any]) -> bool:
    rows = transaction.run("researches/move", id=id, state=state, properties=properties)
    for row in rows if state in ANNOUNCED else ():
        owner = member_id(transaction.workspace, row["member"]) if row["member"] else OPERATOR
        events.record(transaction, ANNOUNCED[state], [id], member=owner, shared=row["kind"] == "documents")
    return bool(rows)


def read(graph: Graph, id: str, viewer: Viewer = THE_OPERATOR) -> ResearchRecord:
    found = _page(graph, viewer, 0, 1, id=id).items
    if not found:
        raise NotFoundError(f"The workspace {graph.workspace} has no research {id}. List the researches.")
    return ResearchRecord(**found[0])


def with_digest(graph: Graph, digest: str) -> str | None:
    return next((row["id"] for row in _page(graph, THE_OPERATOR, 0, 1, digest=digest)), None)


def list_records(
    graph: Graph, viewer: Viewer, offset: int, limit: int, kind: str | None, favourites: bool
) -> Page[ResearchRecord]:
    """List the research that the viewer may see, the newest first."""
    page = _page(graph, viewer, offset, limit, kind=kind, favourites=favourites)
    return page.holding([ResearchRecord(**row) for row in page])


def _page(graph: Graph, viewer: Viewer, offset: int, limit: int, **chosen: Any) -> Page[Row]:
    chosen = {"id": None, "digest": None, "kind": None, "favourites": False} | chosen
    return read_page(graph, "researches/list", offset, limit, viewer=viewer.name, owner=OWNER, **chosen)


def unfinished(graph: Graph, home: str, kind: Kind = "documents") -> list[tuple[str, str]]:
    """List the workspace and id of each that this home's server has yet to finish, the oldest first."""
    rows = graph.read("researches/unfinished", home=home, kind=kind, states=UNDER_WAY)
    return [(row["workspace"], row["id"]) for row in rows]


def set_favourite(graph: Graph, id: str, viewer: Viewer, is_favourite: bool) -> None:
    graph.record("researches/set_favourite", id=id, viewer=viewer.name or OWNER, is_favourite=is_favourite)


def set_share(graph: Graph, id: str, share: str | None, by: str | None = None) -> None:
    """Store the value that its link is signed over, which is of no use without the installation's secret."""
    graph.record("researches/set_share", id=id, share=share, by=share and (by or OWNER))


def shares(graph: Graph) -> list[tuple[str, str, str]]:
    """List the id and `share` of each research that is shared, and who shared it."""
    return [(row["id"], row["share"], row["by"]) for row in graph.read("researches/shared", owner=OWNER)]


def share_of(graph: Graph, id: str) -> tuple[str, str] | None:
    """Find a research in any workspace, and give that workspace and its `share`."""
    return next(((row["workspace"], row["share"]) for row in graph.read("researches/share", id=id)), None)


def delete(graph: Graph, id: str) -> None:
    graph.record("researches/delete", id=id)
