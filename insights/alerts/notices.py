"""A notice is one thing that could be told, with all that a rule's conditions ask about it."""

import datetime
from dataclasses import dataclass, field, replace

from ...core.text import words
from ...graph.database import Graph
from ...graph.workspaces.events import EventKind
from .items import Item
from .rules import Conditions

# What the event alone is worth. How closely it fits the rule comes on top.
RELEVANCE = {
    EventKind.DECISION_NEEDED: 100,
    EventKind.RESEARCH_FINISHED: 70,
    EventKind.DEADLINE: 60,
    EventKind.CONTRADICTION: 55,
    EventKind.ENTITY_CHANGED: 50,
    EventKind.REPORT_ROWS: 45,
    EventKind.QUALITY_DROPPED: 35,
    EventKind.DOCUMENT_CHANGED: 30,
    EventKind.ENTITY_MENTIONED: 25,
    EventKind.DOCUMENT_ADDED: 20,
}
FOR_AN_ENTITY, FOR_EACH_OTHER_CONDITION = 15, 5


@dataclass(frozen=True)
class Notice:
    """Something that a rule may tell people of.

    `weight`, from 0 to 20, ranks it among its kind. One that is found by looking, and not from an event, has
    `keys`: it is news if none was seen before.
    """

    kind: EventKind
    item: Item
    entities: frozenset[str] = frozenset()
    weight: float = 0
    keys: tuple[str, ...] = ()
    topic: str | None = None  # of several with the same, one is told
    happened: datetime.datetime | None = None


@dataclass(frozen=True)
class Labels:
    kind: str
    key: str
    tags: list[str] = field(default_factory=list)


def read_labels(graph: Graph, notices: list[Notice]) -> dict[str, Labels]:
    ids = sorted({id for notice in notices for id in notice.item.documents})
    return {row.pop("id"): Labels(**row) for row in graph.read("alerts/labels", ids=ids)}


def fitting(
    notice: Notice, wanted: Conditions, watched: set[str], labels: dict[str, Labels]
) -> Notice | None:
    """The notice with its relevance to that rule, if it fits. `watched` are the rule's entities today."""
    if notice.kind not in wanted.events:
        return None
    item = notice.item
    documents = [labels[id] for id in item.documents if id in labels]
    tags = {tag.casefold() for each in documents for tag in each.tags}
    is_of_documents = notice.kind not in (EventKind.REPORT_ROWS, EventKind.RESEARCH_FINISHED)
    if is_of_documents and (
        (wanted.entities and not watched & notice.entities)
        or (wanted.kinds and not any(each.kind in wanted.kinds for each in documents))
        or (wanted.tags and not any(tag.casefold() in tags for tag in wanted.tags))
    ):
        return None
    said = " ".join([item.text, item.detail, *(each.quote for each in item.quotes)])
    if wanted.words and not set(words(wanted.words)) <= set(words(said)):
        return None
    others = sum(map(bool, (wanted.kinds, wanted.tags, wanted.words)))
    found = ranked(notice, FOR_AN_ENTITY * bool(wanted.entities) + FOR_EACH_OTHER_CONDITION * others)
    return found if found.item.relevance >= wanted.least_relevance else None


def ranked(notice: Notice, closeness: int = 0) -> Notice:
    relevance = min(100, round(RELEVANCE[notice.kind] + notice.weight + closeness))
    return replace(notice, item=replace(notice.item, relevance=relevance))
