"""The second step of an answer: the units that may answer a question, the likeliest first."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...providers.local.ranking import cosines
from ..retrieval.index import Index, StoredPassage
from ..retrieval.seeds import Question, fused
from ..retrieval.units import Unit, from_its_point, is_a_caption, units_of
from .scope import Scope

PASSAGES_RERANKED = 16
FROM_EACH_OTHER_SEARCH = 8
PASSAGES_CUT = 8
UNITS_RERANKED = 24
# The multilingual models take twice as long, so they are given half as many passages.
FOREIGN_RERANKED, FOREIGN_CUT = 8, 4
# What a cosine counts for, beside the reranker's logit.
WEIGHT_OF_MEANING = 10


@dataclass(frozen=True)
class Gathered:
    unit: Unit
    relevance: float  # the reranker's logit
    cosine: float
    passage_relevance: float
    topic_cosine: float  # with what the conversation has been about

    @property
    def score(self) -> float:
        meaning = WEIGHT_OF_MEANING * (self.cosine + self.topic_cosine / 2)
        return 0.7 * self.relevance + 0.3 * self.passage_relevance + meaning


def gather(question: Question, scope: Scope, topic: str = "") -> list[Gathered]:
    index, passages = question.index, rank_passages(question, scope, topic)
    cut = _with_few_foreign(list(passages), scope, FOREIGN_CUT)[:PASSAGES_CUT]
    units = [unit for passage in cut for unit in units_of(passage)][:UNITS_RERANKED]
    units = list(dict.fromkeys(from_its_point(unit, scope.share_in) for unit in units))
    units = [unit for unit in units if not (unit.text.endswith(".") and is_a_caption(unit.text))] or units
    texts = [(unit.passage, unit.in_context) for unit in units]
    logits = _scores(index.relevance, question, scope, texts)
    nearness = _scores(partial(cosines, index.settings), question, scope, texts)
    found = [
        Gathered(unit, logit, cosine, passages[unit.passage], _nearness(index, topic, unit.passage))
        for unit, logit, cosine in zip(units, logits, nearness, strict=True)
    ]
    return sorted(found, key=lambda each: -each.score)


def rank_passages(question: Question, scope: Scope, topic: str = "") -> dict[StoredPassage, float]:
    """The current passages that are most like the question, the best first, with the reranker's logits."""
    index = question.index
    passages = (
        [] if scope.is_firm else _current(question, scope, fused(index, question.text), PASSAGES_RERANKED)
    )
    if scope.documents:
        count = PASSAGES_RERANKED if scope.is_firm else FROM_EACH_OTHER_SEARCH
        passages += _current(question, scope, fused(index.within(scope.documents), scope.rest), count)
    if topic and not scope.is_firm:
        passages += _current(
            question, scope, fused(index, f"{question.text} {topic}"), FROM_EACH_OTHER_SEARCH
        )
    passages = [each for each in dict.fromkeys(passages) if scope.admits(each)]
    logits = _scores(index.relevance, question, scope, [(each, each.in_context) for each in passages])
    scores = {
        passage: logit
        + WEIGHT_OF_MEANING * (question.cosine(passage) + _nearness(index, topic, passage) / 2)
        + 5 * (passage.document_id in scope.documents)
        for passage, logit in zip(passages, logits, strict=True)
    }
    return dict(sorted(zip(passages, logits, strict=True), key=lambda each: -scores[each[0]]))


def _current(question: Question, scope: Scope, ranking: dict[str, float], count: int) -> list[StoredPassage]:
    """Twice as many are read, as half of a folder may be old versions."""
    passages = question.index.passages(list(ranking)[: 2 * count])
    current = [passage for passage in passages if not question.is_outdated(passage)][:count]
    return _with_few_foreign(current, scope, FOREIGN_RERANKED)


def _with_few_foreign(passages: list[StoredPassage], scope: Scope, most: int) -> list[StoredPassage]:
    surplus = [passage for passage in passages if scope.is_foreign(passage)][most:]
    return [passage for passage in passages if passage not in surplus]


def _asked_of(passage: StoredPassage, question: Question, scope: Scope) -> str:
    """Choose the wording to search with. Inside a document, its name would only find its opening lines."""
    return scope.rest if passage.document_id in scope.documents else question.text


def _scores(
    score: Callable[[str, list[str]], list[float]],
    question: Question,
    scope: Scope,
    texts: list[tuple[StoredPassage, str]],
) -> list[float]:
    """Score each text with a model, against what is asked of its passage."""
    asked = [(_asked_of(passage, question, scope), text) for passage, text in texts]
    scores = {}
    for wording in dict.fromkeys(each for each, _ in asked):
        own = [text for each, text in asked if each == wording]
        scores |= {(wording, text): each for text, each in zip(own, score(wording, own), strict=True)}
    return [scores[each] for each in asked]


def _nearness(index: Index, topic: str, passage: StoredPassage) -> float:
    return index.cosine(topic, passage) if topic else 0.0
