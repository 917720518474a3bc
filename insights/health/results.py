"""What is said of a document's health."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from ...graph.database import Row
from ...graph.exploration.evidence import Evidence

STALE_FROM = 50
WEAK_BELOW = 50


class Signal(StrEnum):
    """What makes a document stale. The first two come from the calendar, and the rest add to them."""

    OVERDUE = "overdue"
    EXPIRED = "expired"
    SUPERSEDED = "superseded"
    NEWER_EDITION = "newer_edition"
    CONTRADICTED = "contradicted"
    PASSED_DEADLINE = "passed_deadline"
    AUTHOR_DEPARTED = "author_departed"
    LITTLE_USE = "little_use"
    MISSING_REFERENCE = "missing_reference"


class Action(StrEnum):
    NONE = "none"
    REVIEW = "review"
    UPDATE = "update"
    ARCHIVE = "archive"


@dataclass(frozen=True)
class Reason:
    """A signal, what it adds to the staleness, and up to four of the quotes behind it."""

    signal: Signal
    points: int
    explanation: str
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Part:
    """A part of the quality. `score` is None where it does not apply.

    `gain` is what the quality would rise by if the part were perfect, and `advice` says how.
    """

    name: str
    weight: float
    score: int | None
    explanation: str
    advice: str | None = None
    gain: int = 0


@dataclass(frozen=True)
class Reviewer:
    name: str
    reason: str
    is_assigned: bool = False
    entity_id: str | None = None


@dataclass(frozen=True)
class DocumentHealth:
    """One document's scores.

    `due` is the day on which it is to be reviewed, or expires. `uses` counts the searches and answers that
    showed it in the last 90 days.
    """

    document: str
    document_id: str
    title: str
    kind: str
    date: datetime.date | None
    tags: list[str]
    quality: int
    staleness: int
    is_stale: bool
    signals: list[Signal]
    action: Action
    reviewer: Reviewer | None
    reviewed: datetime.date | None
    due: datetime.date | None
    uses: int
    parts: list[Part]
    reasons: list[Reason]


@dataclass(frozen=True)
class Score:
    """The scores from this day until the next in the history."""

    date: datetime.date
    quality: int
    staleness: int


@dataclass(frozen=True)
class HealthDetails(DocumentHealth):
    """The scores with their evidence.

    `gaps` quotes the first 20 to-dos, placeholders and empty sections. `history` has the oldest first.
    """

    gaps: list[Evidence]
    history: list[Score]


@dataclass(frozen=True)
class HealthSummary:
    """A workspace's scores.

    `quality` and `staleness` are means, and None in an empty workspace. The rest count documents.
    """

    documents: int
    quality: int | None
    staleness: int | None
    stale: int
    weak: int
    by_action: dict[str, int]
    by_signal: dict[str, int]


@dataclass(frozen=True)
class Facts:
    """What the graph knows of a document. Each list of rows is described in cypher/health/facts.cypher."""

    id: str
    name: str
    title: str
    kind: str
    date: datetime.date | None
    tags: list[str]
    expires: datetime.date | None
    renews_every: float | None  # months, if it renews by itself
    first_scored: datetime.date | None
    reviewed: datetime.date | None
    assigned: str | None
    cited_by: int
    authors: list[Row]
    successors: list[Row]
    contradictions: list[Row]
    deadlines: list[Row]
    missing: list[Row]
    expiry_citations: list[str]
    renewal_days: int | None = None  # where `renews_every` is only near
