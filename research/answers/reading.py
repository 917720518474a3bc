"""Reads the best units, and gives each the chance that it answers the question."""

import json
from dataclasses import dataclass
from pathlib import Path

from ...core.text import stems
from ..retrieval.chains import probability
from ..retrieval.seeds import Features, Question
from ..retrieval.units import Unit
from .gathering import Gathered
from .scope import Scope
from .spans import Span, read_spans
from .wording import Asks, asked_for, could_answer

UNITS_READ = 5
LEAST_MARGIN = -12.0
# benchmarks/fit_answer_weights.py makes them.
WEIGHTS: dict[str, dict[str, float]] = json.loads(Path(__file__).with_name("weights.json").read_text("utf-8"))
# benchmarks/fit_foreign_weights.py makes them.
FOREIGN_WEIGHTS: dict[str, float] = json.loads(
    Path(__file__).with_name("foreign_weights.json").read_text("utf-8")
)
FACTS = (Asks.NUMBER, Asks.YEAR, Asks.DATE, Asks.PERSON, Asks.PLACE, Asks.THING)


@dataclass(frozen=True)
class Reading:
    unit: Unit
    span: Span | None  # the reader's best
    features: Features

    @property
    def chance(self) -> float:
        if "is_across_languages" in self.features:
            return probability(FOREIGN_WEIGHTS, self.features)
        return probability(
            WEIGHTS["unit" if "margin" in self.features else "unit_without_reader"], self.features
        )


def read_units(question: Question, scope: Scope, gathered: list[Gathered]) -> list[Reading]:
    """The likeliest first."""
    return sorted(describe_units(question, scope, gathered), key=lambda each: -each.chance)


def describe_units(question: Question, scope: Scope, gathered: list[Gathered]) -> list[Reading]:
    best = gathered[:UNITS_READ]
    spans = read_spans(question, [[each.unit] for each in best])
    tops = [next(iter(found), None) for found in spans or [[]] * len(best)]
    margins = [max(span.margin if span else LEAST_MARGIN, LEAST_MARGIN) for span in tops]
    asks = asked_for(question.text)
    return [
        Reading(
            each.unit,
            span,
            foreign_features(each, gathered, scope.language)
            if scope.is_foreign(each.unit.passage)
            else _of_search(each, gathered)
            | _of_words(each.unit, scope, asks)
            | (_of_reader(margin, margins, asks) if spans else {}),
        )
        for each, span, margin in zip(best, tops, margins, strict=True)
    ]


def _of_search(each: Gathered, gathered: list[Gathered]) -> Features:
    rivals = [other.score for other in gathered if other is not each]
    return {
        "relevance": each.relevance / 5,
        "passage_relevance": each.passage_relevance / 5,
        "cosine": 4 * each.cosine,
        "lead": max(-8, min(each.score - max(rivals, default=each.score - 4), 8)) / 4,
        "topic_behind": 4 * (each.topic_cosine - max(other.topic_cosine for other in gathered)),
        "length": min(len(each.unit.text), 500) / 500,
    }


def foreign_features(each: Gathered, gathered: list[Gathered], language: str) -> Features:
    """Compute the features of a foreign reading, on which the reader and the English cues have no say."""
    searched = _of_search(each, gathered)
    return {name: searched[name] for name in ("relevance", "passage_relevance", "cosine", "lead")} | {
        "is_across_languages": language != each.unit.passage.language
    }


def _of_words(unit: Unit, scope: Scope, asks: Asks) -> Features:
    document = unit.passage.document_id
    in_document = {stem for word, ids in scope.spread.items() if document in ids for stem in stems(word)}
    unknown = {stem for word, ids in scope.spread.items() if not ids for stem in stems(word)}
    known = unit.stems | (
        in_document & stems(" ".join(scope.names)) if document in scope.documents else set()
    )
    return {
        "words_in_unit": scope.share_in(known),
        "words_in_document": scope.share_in(in_document | unit.passage.stems),
        "words_nowhere": scope.share_in(unknown),
        "name_is_nowhere": any(not scope.spread.get(name, True) for name in scope.names),
        "lacks_a_number": any(
            word.isdigit() and word not in f"{unit.in_context} {unit.passage.date}" for word in scope.spread
        ),
        "is_out_of_scope": bool(scope.documents) and document not in scope.documents,
        "is_in_scope": document in scope.documents and not scope.is_firm,
        "lacks_the_kind": not could_answer(unit.text, asks),
        "asks_for_a_fact": asks in FACTS,
        "asks_for_a_number": asks is Asks.NUMBER,
    }


def _of_reader(margin: float, margins: list[float], asks: Asks) -> Features:
    """Compute the reader's features. It was trained on questions of fact, so its doubt counts most there."""
    return {
        "margin": margin / 5,
        "margin_of_a_fact": margin / 5 * (asks in FACTS),
        "margin_behind": (margin - max(margins)) / 5,
    }
