"""The second step of an answer: the units that may answer a question, the likeliest first."""

from dataclasses import dataclass

from ...providers.local.ranking import embed
from ..retrieval.index import Index, StoredPassage
from ..retrieval.seeds import Question, fused
from ..retrieval.units import Unit, from_its_point, is_a_caption, units_of
from .scope import Scope

PASSAGES_RERANKED = 16
FROM_EACH_OTHER_SEARCH = 8
PASSAGES_CUT = 8
UNITS_RERANKED = 24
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
    units = [unit for passage in list(passages)[:PASSAGES_CUT] for unit in units_of(passage)][:UNITS_RERANKED]
    units = list(dict.fromkeys(from_its_point(unit, scope.share_in) for unit in units))
    units = [unit for unit in units if not (unit.text.endswith(".") and is_a_caption(unit.text))] or units
    vectors = embed(index.settings, [unit.in_context for unit in units])
    logits = _relevance(question, scope, [(unit.passage, unit.in_context) for unit in units])
    found = [
        Gathered(
            unit,
            logit,
            float(vector @ index.vector(_asked_of(unit.passage, question, scope))),
            passages[unit.passage],
            _nearness(index, topic, unit.passage),
        )
        for unit, logit, vector in zip(units, logits, vectors, strict=True)
    ]
    return sorted(found, key=lambda each: -each.score)


def rank_passages(question: Question, scope: Scope, topic: str = "") -> dict[StoredPassage, float]:
    """The current passages that are most like the question, the best first, with the reranker's logits."""
    index = question.index
    passages = [] if scope.is_firm else _current(question, fused(index, question.text), PASSAGES_RERANKED)
    if scope.documents:
        count = PASSAGES_RERANKED if scope.is_firm else FROM_EACH_OTHER_SEARCH
        passages += _current(question, fused(index.within(scope.documents), scope.rest), count)
    if topic and not scope.is_firm:
        passages += _current(question, fused(index, f"{question.text} {topic}"), FROM_EACH_OTHER_SEARCH)
    passages = [each for each in dict.fromkeys(passages) if scope.admits(each)]
    logits = _relevance(question, scope, [(passage, passage.in_context) for passage in passages])
    scores = {
        passage: logit
        + WEIGHT_OF_MEANING * (question.cosine(passage) + _nearness(index, topic, passage) / 2)
        + 5 * (passage.document_id in scope.documents)
        for passage, logit in zip(passages, logits, strict=True)
    }
    return dict(sorted(zip(passages, logits, strict=True), key=lambda each: -scores[each[0]]))


def _current(question: Question, ranking: dict[str, float], count: int) -> list[StoredPassage]:
    """Twice as many are read, as half of a folder may be old versions."""
    passages = question.index.passages(list(ranking)[: 2 * count])
    return [passage for passage in passages if not question.is_outdated(passage)][:count]


def _asked_of(passage: StoredPassage, question: Question, scope: Scope) -> str:
    """Inside a document, its own name would only draw the search to its opening lines."""
    return scope.rest if passage.document_id in scope.documents else question.text


def _relevance(question: Question, scope: Scope, texts: list[tuple[StoredPassage, str]]) -> list[float]:
    asked = [(_asked_of(passage, question, scope), text) for passage, text in texts]
    logits = {}
    for wording in dict.fromkeys(each for each, _ in asked):
        own = [text for each, text in asked if each == wording]
        logits |= {
            (wording, text): logit
            for text, logit in zip(own, question.index.relevance(wording, own), strict=True)
        }
    return [logits[each] for each in asked]


def _nearness(index: Index, topic: str, passage: StoredPassage) -> float:
    return float(passage.vector @ index.vector(topic)) if topic else 0.0
