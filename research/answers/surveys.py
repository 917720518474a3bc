"""Answers about many documents at once: which of them say something, and an outline of what they say."""

import datetime
from dataclasses import replace
from itertools import zip_longest

from ...core.text import shortened, stem, stems
from ...extraction.claims.excerpts import Sentence
from ...extraction.claims.judge import Verdict, judge_text
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question, fused
from ..retrieval.units import Unit, units_of
from .composing import numbers
from .gathering import gather
from .quotes import quote_of
from .results import Answer, Found, Step
from .scope import scope_of
from .wording import CUES, names_of

MOST_DOCUMENTS = 60
PASSAGES_OF_A_DOCUMENT = 3
# The reranker's logits: for a unit to bear on the question at all, and how far it may lie behind the best.
LEAST_RELEVANCE, FAR_BEHIND = -4.0, 7.0
NEAR = 0.3  # a cosine
POINTS, POINTS_OF_A_DOCUMENT = 6, 3
LONGEST_POINT = 320


def by_each_document(question: Question) -> Found | None:
    """Answer "Which contracts renew?" by searching every document of that kind by itself."""
    asked = CUES["each_document"].match(question.text.rstrip("?. "))
    documents = asked and _documents_called(question, asked["noun"])
    if not (asked and documents):
        return None
    statement = f"The {asked['noun'].removesuffix('s')} {asked['predicate']}."
    best = {unit: logit for id in documents for unit, logit in _best_unit(question, id, asked["predicate"])}
    least = max(LEAST_RELEVANCE, max(best.values(), default=0) - FAR_BEHIND)
    units = [
        unit for unit, logit in best.items() if logit >= least and not _denies(question, unit, statement)
    ]
    if not units:
        return None
    steps = tuple(
        Step(unit.passage.document, "says", shortened(unit.text), (quote_of(unit),)) for unit in units
    )
    working = f"Found in {len(units)} of the {len(documents)} {asked['noun']}."
    names = [step.start for step in steps]
    answers = (f"{len(units)} {asked['noun']}: {', '.join(names)}",) if asked["count"] else tuple(names)
    return Found(answers, steps, working=working, confidence=0.6)


def best_in_each_document(question: Question) -> list[StoredPassage]:
    """The likeliest passages of each document of the kind asked about, in turns."""
    asked = CUES["each_document"].match(question.text.rstrip("?. "))
    found = (
        [_passages(question, id, asked["predicate"]) for id in _documents_called(question, asked["noun"])]
        if asked
        else []
    )
    return [passage for turn in zip_longest(*found) for passage in turn if passage]


def outline(question: Question) -> Answer | None:
    """Answer a broad question with the best few units, in the order of their dates if all have one."""
    opening = CUES["broad"].match(question.text)
    topic = opening and Question(question.index, question.text[opening.end() :].strip(" ?."))
    if not (topic and topic.stems):
        return None
    # The reranker was trained on questions, and thinks little of any answer to a bare topic.
    gathered = [
        each
        for each in gather(topic, scope_of(topic))
        if each.relevance >= LEAST_RELEVANCE or (each.cosine >= NEAR and topic.stems & each.unit.stems)
    ]
    units: list[Unit] = []
    for each in (
        each
        for each in gathered
        if each.relevance >= gathered[0].relevance - FAR_BEHIND or each.cosine >= NEAR
    ):
        own = [unit for unit in units if unit.passage.document_id == each.unit.passage.document_id]
        is_alone = len({other.unit.passage.document_id for other in gathered}) == 1
        if (is_alone or len(own) < POINTS_OF_A_DOCUMENT) and all(
            unit.text != each.unit.text for unit in units
        ):
            units.append(each.unit)
    return _outlined(question, units[:POINTS]) if units else None


def _outlined(question: Question, units: list[Unit]) -> Answer:
    is_dated = all(unit.passage.date for unit in units) and len({unit.passage.date for unit in units}) > 1
    if is_dated:  # the latest word comes first
        units = sorted(units, key=lambda unit: unit.passage.date or datetime.date.min, reverse=True)
    quotes = [quote_of(unit) for unit in units]
    points = [
        f"- {_source(unit, is_dated)}: {shortened(unit.text, LONGEST_POINT)} {numbers([quote], quotes)}"
        for unit, quote in zip(units, quotes, strict=True)
    ]
    answer = Answer(question.text, shortened(units[0].text, LONGEST_POINT), "\n".join(points), quotes)
    return replace(answer, confidence=0.6)


def _source(unit: Unit, is_dated: bool) -> str:
    date = unit.passage.date
    return (
        f"{date.day} {date:%B %Y}"
        if is_dated and date
        else shortened(unit.passage.section or unit.passage.title)
    )


def _documents_called(question: Question, noun: str) -> list[str]:
    """The current ones of that kind, or with that word in their titles. One such makes all of its kind so."""
    index = question.index
    rows = index.graph.read("answers/current_documents", documents=index.documents, as_of=index.as_of)
    wanted = stem(noun.lower())
    titled = [row for row in rows if wanted in stems(row["called"])]
    kinds = {row["kind"] for row in titled} & {"contract"} | {
        row["kind"] for row in rows if stem(row["kind"]) == wanted
    }
    named = {row["id"] for row in titled}
    found = [
        row["id"]
        for row in rows
        if row["id"] in named or row["kind"] in kinds or wanted in ("document", "file")
    ]
    return found if 1 < len(found) <= MOST_DOCUMENTS else []


def _passages(question: Question, document: str, predicate: str) -> list[StoredPassage]:
    index = question.index.within([document])
    return index.passages(list(fused(index, predicate))[:PASSAGES_OF_A_DOCUMENT])


def _best_unit(question: Question, document: str, predicate: str) -> list[tuple[Unit, float]]:
    """Find a document's best unit, if any has the names that are asked for."""
    index, passages = question.index, _passages(question, document, predicate)
    names = stems(" ".join(names_of(question)))
    units = [unit for passage in passages for unit in units_of(passage) if names <= unit.stems]
    logits = index.relevance(predicate, [unit.text for unit in units])
    return sorted(zip(units, logits, strict=True), key=lambda each: -each[1])[:1]


def _denies(question: Question, unit: Unit, statement: str) -> bool:
    evidence = [Sentence(unit.passage.text[start:end]) for start, end in unit.sentences]
    return judge_text(evidence, statement, question.index.settings).verdict is Verdict.CONTRADICTS
