"""Answers a question from the text: with the best unit or, for one of several hops, along a chain."""

from dataclasses import dataclass, replace

from ...core.languages import ENGLISH
from ..retrieval.seeds import Question
from .chains import SHORT_QUESTION, read_chain
from .gathering import gather
from .reading import FACTS, Reading, read_units
from .results import Found
from .scope import Scope, scope_of
from .short_answers import LONG_QUESTION, SURE_MARGIN, found_in
from .wording import asked_for

# Below this chance there is no answer. benchmarks/fit_answer_weights.py prints what each choice gives.
LEAST_CHANCE, LEAST_CHANCE_OF_A_LONG_CHAIN = 0.4, 0.2
# There, what was meant is partly a guess.
LEAST_CHANCE_IN_A_CONVERSATION = 0.5
# benchmarks/fit_foreign_weights.py prints what each choice gives.
LEAST_CHANCE_IN_OTHER_LANGUAGES = 0.3
# So sure that no chain need be followed.
SURE = 0.85


@dataclass(frozen=True)
class Read:
    best: Found | None  # however unlikely
    readings: list[Reading]
    least_chance: float

    @property
    def found(self) -> Found | None:
        return self.best if self.best and self.best.confidence >= self.least_chance else None


def read(question: Question, topic: str = "", least_margin: float = SURE_MARGIN, hops: bool = True) -> Read:
    scope = scope_of(question)
    readings = read_units(question, scope, gather(question, scope, topic))
    best = found_in(question, readings[0], least_margin) if readings else None
    if readings and scope.is_foreign(readings[0].unit.passage):  # a chain needs the English reader
        return Read(best, readings, LEAST_CHANCE_IN_OTHER_LANGUAGES)
    if hops and best and may_have_hops(question, scope) and (best.is_quoted or best.confidence < SURE):
        chained = read_chain(question, scope)
        least = _least_chance(question, topic, chained and chained.found)
        if chained and chained.chance >= (least if best.is_quoted else best.confidence):
            return Read(replace(chained.found, confidence=chained.chance), readings, least)
    return Read(best, readings, _least_chance(question, topic))


def _least_chance(question: Question, topic: str, chain: Found | None = None) -> float:
    """Choose the bar for an answer. It is lower for a long chain, which no one paragraph could answer."""
    if topic:
        return LEAST_CHANCE_IN_A_CONVERSATION
    is_long = chain and len(question.stems) > (SHORT_QUESTION if len(chain.steps) > 1 else LONG_QUESTION)
    return LEAST_CHANCE_OF_A_LONG_CHAIN if is_long else LEAST_CHANCE


def may_have_hops(question: Question, scope: Scope) -> bool:
    """Whether a chain could answer: it starts from a name, and ends in a fact that the reader finds."""
    is_a_fact = scope.language == ENGLISH and asked_for(question.text) in FACTS
    return bool(scope.names) and not scope.is_firm and is_a_fact
