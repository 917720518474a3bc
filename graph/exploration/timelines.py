"""What the documents say of an entity, in order of time."""

import datetime
from dataclasses import dataclass

from ..database import Graph
from ..paging import Page, read_page
from .evidence import Evidence, read_evidence

QUOTES_A_MOMENT = 2


@dataclass(frozen=True)
class Moment:
    """A dated document that names the entity, or else a `deadline`, a `change` or an `event`."""

    date: datetime.date
    deadline: str | None  # its date, as written
    change: str | None  # "Begins: Ana Ruiz at Tarn Ltd as CFO"
    event: str | None  # its date, as written
    document: str
    document_id: str
    evidence: list[Evidence]


def timeline(graph: Graph, entity: str, offset: int, limit: int) -> Page[Moment]:
    """The latest first."""
    page = read_page(graph, "exploration/timeline", offset, limit, id=entity, quotes=QUOTES_A_MOMENT)
    quotes = read_evidence(graph, (id for row in page for id in row["citations"]))
    cited = [[quotes[id] for id in row.pop("citations") if id in quotes] for row in page]
    return page.holding([Moment(**row, evidence=evidence) for row, evidence in zip(page, cited, strict=True)])
