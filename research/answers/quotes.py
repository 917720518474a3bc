"""Quotes are cut from stored passages by code, so an answer can cite nothing that is not there."""

from dataclasses import fields
from typing import Any

from ...core.ids import document_id
from ...core.pages import boxes_between, stored_boxes
from ...core.text import stems
from ...graph.exploration.evidence import Evidence
from ..retrieval.index import Index, StoredPassage
from ..retrieval.units import Unit
from .results import Conflict, Quote

MOST_CONFLICTS = 8


def quote_at(passage: StoredPassage, start: int, end: int) -> Quote:
    return Quote(
        document=passage.document,
        key=passage.key,
        page=passage.page,
        section=passage.section,
        quote=passage.text[start:end],
        passage=passage.id,
        start=start,
        end=end,
        superseded_by=tuple(passage.superseded_by),
        boxes=boxes_between(stored_boxes(passage.boxes, passage.box_spans), start, end),
        model_read=passage.model_read,
    )


def evidence_at(passage: StoredPassage, start: int, end: int) -> Evidence:
    return _as_evidence(quote_at(passage, start, end), passage.document_id)


def evidence_of(quote: Quote, workspace: str) -> Evidence:
    return _as_evidence(quote, document_id(workspace, quote.key))


def _as_evidence(quote: Quote, document: str) -> Evidence:
    said: dict[str, Any] = vars(quote) | {"document_id": document}
    return Evidence(**{field.name: said[field.name] for field in fields(Evidence)})


def quote_of(unit: Unit) -> Quote:
    return quote_at(unit.passage, unit.start, unit.end)


def sentences_around(passage: StoredPassage, start: int, end: int) -> Quote:
    touched = [sentence for sentence in passage.sentences if sentence[0] < end and start < sentence[1]]
    return quote_at(passage, touched[0][0], touched[-1][1]) if touched else quote_at(passage, start, end)


def conflicts_with(index: Index, quotes: list[Quote], matter: str) -> list[Conflict]:
    """What is said against these quotes, each pair once. `matter` is the question and its answer."""
    conflicts: dict[frozenset[Quote], Conflict] = {}
    for row in index.graph.read("answers/conflicts", quotes=_places(quotes), as_of=index.as_of):
        # A table's row may give a budget and a deadline, and only one of them was asked for.
        if row["findings_there"] > 1 and not (
            stems(row["measure"]) & stems(matter) or row["written"] in matter
        ):
            continue
        for passage in index.passages([row["passage"]]):
            own = quotes[row["position"]]
            other = quote_at(passage, row["start"], row["end"])
            conflict = Conflict(row["explanation"], own, other, row["is_later"], tuple(row["values"]))
            conflicts.setdefault(frozenset({own, other}), conflict)
    return sorted(conflicts.values(), key=lambda each: not each.is_live)[:MOST_CONFLICTS]


def has_a_dismissed_conflict(index: Index, quotes: list[Quote]) -> bool:
    return bool(index.graph.read("answers/dismissed", quotes=_places(quotes)))


def later_figures(index: Index, quotes: list[Quote], answer: str) -> list[Quote]:
    """Find the quotes that give the answer's figure for the latest period on record."""
    rows = index.graph.read(
        "answers/later_figures", quotes=_places(quotes), answer=answer, documents=index.documents
    )
    return [
        quote_at(passage, row["start"], row["end"])
        for row in rows
        for passage in index.passages([row["passage"]])
    ]


def _places(quotes: list[Quote]) -> list[dict[str, str | int]]:
    return [{"passage": quote.passage, "start": quote.start, "end": quote.end} for quote in quotes]
