"""The cases that resolution leaves open, each with what is needed to decide it."""

from dataclasses import dataclass
from itertools import pairwise

from ...core.extraction import EntityType
from ..database import Graph, Row
from ..paging import MOST_ROWS, Page, page_of, require_between
from .decisions import list_decisions
from .proposals import Named, Proposal, propose

QUOTES_OF_A_SIDE = 2
LONGEST_QUOTE = 400


@dataclass(frozen=True)
class Sighting:
    """A sentence that names an entity, or the part of a long one that does."""

    document: str
    document_id: str
    page: int | None
    quote: str


@dataclass(frozen=True)
class ReviewedEntity:
    id: str
    name: str
    type: EntityType
    aliases: list[str]
    employers: list[str]
    evidence: list[Sighting]


@dataclass(frozen=True)
class ReviewCase:
    """Two entities that may be one. They stay apart until someone merges them."""

    entity: ReviewedEntity
    other: ReviewedEntity
    score: float
    reason: str


def review_cases(graph: Graph, type: EntityType | None, offset: int, limit: int) -> Page[ReviewCase]:
    require_between("limit", limit, 1, MOST_ROWS)
    require_between("offset", offset, 0, 1_000_000_000)
    page = page_of(open_proposals(graph, type), offset, limit)
    return page.holding(cases_of(graph, page.items))


def open_proposals(graph: Graph, type: EntityType | None) -> list[Proposal]:
    """Worked out when they are asked for, so that no write pays for them."""
    rows = graph.read("resolution/review_names")
    entities = [Named(row["id"], EntityType(row["type"]), row["name"], row["mentions"]) for row in rows]
    decided = {frozenset([each.entity_id, each.other_entity_id]) for each in list_decisions(graph)}
    return [
        each
        for each in propose(entities)
        if frozenset([each.first.id, each.second.id]) not in decided
        and type in (None, each.first.type, each.second.type)
    ]


def cases_of(graph: Graph, proposals: list[Proposal]) -> list[ReviewCase]:
    ids = sorted({side.id for each in proposals for side in (each.first, each.second)})
    rows = graph.read("resolution/review_sides", ids=ids, most=QUOTES_OF_A_SIDE)
    sides = {row["entity"]["id"]: _side(row) for row in rows}
    return [
        ReviewCase(sides[each.first.id], sides[each.second.id], each.match.score, each.match.reason)
        for each in proposals
        if each.first.id in sides and each.second.id in sides
    ]


def _side(row: Row) -> ReviewedEntity:
    entity = row["entity"]
    evidence = [
        Sighting(each["document"], each["document_id"], each["page"], _quote(each))
        for each in row["passages"]
    ]
    type = EntityType(entity["type"])
    return ReviewedEntity(entity["id"], entity["name"], type, entity["aliases"], row["employers"], evidence)


def _quote(passage: Row) -> str:
    text = passage["text"]
    places = [text.find(spelling) for spelling in passage["spellings"] if spelling in text]
    place = places[0] if places else 0
    bounds = pairwise([*(passage["sentence_starts"] or [0]), len(text)])
    start, end = next(((start, end) for start, end in bounds if start <= place < end), (0, len(text)))
    start = max(start, place - LONGEST_QUOTE // 2)
    return text[start : min(end, start + LONGEST_QUOTE)].strip()
