"""One edge of the graph, followed from many things at once, with the quotes behind each step."""

import datetime
import re
from dataclasses import dataclass, field
from itertools import groupby

from ...core.text import stems
from ...graph.database import Row
from ..answers.quotes import quote_at, sentences_around
from ..answers.results import Quote
from ..retrieval.index import Index, StoredPassage
from .times import Time, held_at

MOST_QUOTES_OF_A_STEP = 3
VALUE = "value:"  # begins the id of a thing that is no node, such as a job title or a day of expiry
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
TIMED = ("WORKS_AT", "REPORTS_TO", "PART_OF", "LOCATED_IN", "RELATED_TO", "ROLE", "POST")
# The edges that are not stated relationships, and the query for each.
_QUERIES = {
    "CONTRADICTS": "paths/cross_referenced",
    "AGREES": "paths/cross_referenced",
    "MENTIONS": "paths/mentioned",
    "TERM": "paths/terms",
    "SIGNED_FOR": "paths/signed_for",
    "ROLE": "paths/posts",
    "POST": "paths/posts",
}


@dataclass(frozen=True)
class Thing:
    id: str
    name: str = field(compare=False)
    labels: list[str] = field(compare=False)
    kind: str | None = field(default=None, compare=False)  # of a document
    value: float | datetime.date | None = field(default=None, compare=False)
    currency: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Place:
    """Where a quote stands: at these offsets, or else in the sentence that has one of these spellings."""

    passage: str
    start: int | None
    end: int | None
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hop:
    start: Thing
    end: Thing
    places: tuple[Place, ...]
    via: str | None = None  # the id of the party for which someone signed


def follow(index: Index, edge: str, is_forward: bool, ids: list[str], time: Time | None) -> list[Hop]:
    type, _, label = edge.partition(":")
    rows = index.graph.read(
        _QUERIES.get(type, "paths/stated"),
        ids=ids,
        type=type,
        label=label or None,
        forward=is_forward,
        documents=index.documents,
    )
    if type in TIMED:
        boss_of = "from" if is_forward else "to"
        rows = held_at(rows, time, boss_of if type == "REPORTS_TO" else None)
    elif time and time.is_asked:
        return []
    return hops_in(index, _latest_posts(rows) if type in ("ROLE", "POST") else rows)


def _latest_posts(rows: list[Row]) -> list[Row]:
    """Keep the latest post of each person and employer. One without an employer is the last resort."""
    latest = {(row["from"], row["employer"]): row for row in reversed(rows)}
    employed = {person for person, employer in latest if employer}
    kept = [row for (person, employer), row in latest.items() if employer or person not in employed]
    return sorted(kept, key=lambda row: (row["from"], row["to"]))


def hops_in(index: Index, rows: list[Row]) -> list[Hop]:
    """Make hops of rows that come in the order of their ends."""
    ids = sorted({row[end] for row in rows for end in ("from", "to")})
    things = things_by_id(index, ids)
    hops = []
    for (start, end, via), group in groupby(rows, key=lambda row: (row["from"], row["to"], row.get("via"))):
        places = list(dict.fromkeys(map(place_in, group)))[:MOST_QUOTES_OF_A_STEP]
        if start in things and end in things:
            hops.append(Hop(things[start], things[end], tuple(places), via))
    return hops


def disputes(index: Index, topic: str, both_sides: bool) -> list[Hop]:
    """Hop from each document that is contradicted on the topic to the one that contradicts it."""
    wanted = stems(topic) - stems("figure number amount value stated rule")
    rows = index.graph.read("paths/disputes", both_sides=both_sides, documents=index.documents)
    return hops_in(index, [row for row in rows if wanted and wanted <= stems(row["matter"])])


def things_by_id(index: Index, ids: list[str]) -> dict[str, Thing]:
    rows = index.graph.read("paths/things", ids=ids) if ids else []
    values = {id: _value(id) for id in ids if id.startswith(VALUE)}
    return {row["id"]: Thing(**row) for row in rows} | values


def _value(id: str) -> Thing:
    text = id.removeprefix(VALUE)
    if not _ISO_DATE.fullmatch(text):
        return Thing(id, text, [])
    date = datetime.date.fromisoformat(text)
    return Thing(id, f"{date.day} {date:%B %Y}", ["Date"], value=date)


def place_in(row: Row) -> Place:
    spellings = row.get("spellings") or ()
    if date := row.get("date"):
        spellings = (
            f"{date.day} {date:%B %Y}",
            f"{date.day} {date:%b %Y}",
            f"{date:%B} {date.day},",
            str(date),
        )
    return Place(row["passage"], row.get("start"), row.get("end"), tuple(spellings))


def quote_in(passage: StoredPassage, place: Place) -> Quote:
    if place.start is not None and place.end is not None:
        return quote_at(passage, place.start, place.end)
    for spelling in sorted(place.spellings, key=len, reverse=True):
        if found := re.search(re.escape(spelling), passage.text):
            return sentences_around(passage, *found.span())
    return quote_at(passage, *passage.sentences[0])
