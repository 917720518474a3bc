"""Answers a question from the text: with the best unit or, for one of several hops, along a chain."""

from dataclasses import dataclass, replace

from ..retrieval.seeds import Question
from .chains import read_chain
from .gathering import gather
from .reading import FACTS, Reading, read_units
from .results import Found
from .scope import Scope, scope_of
from .short_answers import SURE_MARGIN, found_in
from .wording import asked_for

# Below this chance there is no answer. benchmarks/fit_answer_weights.py prints what each choice gives.
LEAST_CHANCE = 0.4
# So sure that no chain need be followed.
SURE = 0.85


@dataclass(frozen=True)
class Read:
    best: Found | None  # however unlikely
    readings: list[Reading]

    @property
    def found(self) -> Found | None:
        return self.best if self.best and self.best.confidence >= LEAST_CHANCE else None


def read(question: Question, topic: str = "", least_margin: float = SURE_MARGIN, hops: bool = True) -> Read:
    scope = scope_of(question)
    readings = read_units(question, scope, gather(question, scope, topic))
    best = found_in(question, readings[0], least_margin) if readings else None
    if hops and best and may_have_hops(question, scope) and (best.is_quoted or best.confidence < SURE):
        chained = read_chain(question, scope)
        if chained and chained.chance >= (LEAST_CHANCE if best.is_quoted else best.confidence):
            best = replace(chained.found, confidence=chained.chance)
    return Read(best, readings)


def may_have_hops(question: Question, scope: Scope) -> bool:
    """A chain starts from a name, and ends in a fact."""
    return bool(scope.names) and asked_for(question.text) in FACTS
