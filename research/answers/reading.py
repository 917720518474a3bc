"""Answers a question of one hop from the passages that are most like it."""

import math

from ...core.text import STOP_WORDS, stems, written_words
from ..retrieval.chains import Ranked, rank_seeds
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question, share
from .conventions import by_convention
from .english import has_words, names_of
from .quotes import quote_at
from .results import Found, Quote, Step
from .spans import SURE_MARGIN, Span, read_spans

PASSAGES_READ = 3
# A part of a question names what it is about, so it needs fewer candidates than a search.
EFFORT = 0.34
# The reader's own threshold is 0, at which it declines many questions whose best span is right.
LEAST_MARGIN = -1.0
OUTDATED_PENALTY = 6.0
# Of the words of the question's names, the share that the evidence must have.
LEAST_SHARE_OF_NAMES = 0.75


def read(question: Question) -> Found | None:
    ranked = likely_passages(question)
    for each in ranked[:1]:
        if each.passage.id in question.named and (place := by_convention(question.text, each.passage)):
            return found_at(question, Span(each.passage, *place, SURE_MARGIN))
    scores: dict[Span, float] = {}
    for each in ranked:
        spans = read_spans(question, [(each.passage,)])
        if spans is None:
            return best_sentence(question, ranked)
        scores |= {
            span: span.margin + prior(question, each) for span in spans[0][:1] if span.margin >= LEAST_MARGIN
        }
        if any(span.margin >= SURE_MARGIN and not span.passage.superseded_by for span in scores):
            break
    return found_at(question, max(scores, key=lambda span: scores[span])) if scores else None


def likely_passages(question: Question, effort: float = EFFORT) -> list[Ranked]:
    ranked = rank_seeds(question, effort)
    return [each for each in ranked if has_the_names(question, (each.passage,))][:PASSAGES_READ]


def prior(question: Question, ranked: Ranked) -> float:
    return math.log(ranked.score + 1e-6) - OUTDATED_PENALTY * question.is_outdated(ranked.passage)


def has_the_names(question: Question, passages: tuple[StoredPassage, ...]) -> bool:
    """The reader will answer a question about one company from a passage about another."""
    names = stems(" ".join(names_of(question)))
    return not names or share(names, words_of(passages)) >= LEAST_SHARE_OF_NAMES


def is_about(passage: StoredPassage, name: str) -> bool:
    return any(has_words(name, subject) for subject in (passage.title, *passage.subjects))


def words_of(passages: tuple[StoredPassage, ...]) -> set[str]:
    return {stem for passage in passages for stem in passage.stems | stems(passage.document)}


def best_sentence(question: Question, ranked: list[Ranked]) -> Found | None:
    """Without the reader, or where no span would do, the sentence that the reranker likes best."""
    quotes = [(each, quote_at(each.passage, *place)) for each in ranked for place in each.passage.sentences]
    logits = question.index.relevance(question.text, [quote.quote for _, quote in quotes])
    scores = {
        quote: logit + prior(question, each)
        for (each, quote), logit in zip(quotes, logits, strict=True)
        if logit > 0
    }
    if not scores:
        return None
    best = max(scores, key=lambda quote: scores[quote])
    return Found((best.quote,), (last_step(question, best.quote, best),))


def found_at(question: Question, span: Span) -> Found:
    return Found((span.text,), (last_step(question, span.text, span.quote),))


def last_step(question: Question, answer: str, quote: Quote, lead: Step | None = None) -> Step:
    """Its relation is the words of the question that the steps before it have not used."""
    start = lead.end if lead else max(names_of(question), key=len, default=quote.document)
    asked = [word for word in written_words(question.text) if word.lower() not in STOP_WORDS]
    told = stems(f"{start} {lead.start} {lead.quotes[0].quote}" if lead else start)
    relation = " ".join(word for word in asked if not stems(word) <= told)
    return Step(start, relation or "is", answer, (quote,))
