"""Answers a question by reading the best passages, each with the sentence that led a chain to it."""

import math
import re
from dataclasses import dataclass

from ...core.text import STOP_WORDS, stems, written_words
from ...extraction.grounding import is_negated
from ...providers.local.optional import AnswerSpan, read_answers
from ...providers.local.ranking import rerank
from ..retrieval.chains import Ranked, rank_by_chains
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question, share
from .composing import answer_from
from .quotes import quote_at, sentences_around
from .results import Answer, Found, Quote, Step

PASSAGES_READ = 4
# The reader's own threshold is 0, at which it declines many questions whose best span is right.
LEAST_MARGIN = -1.0
SUPERSEDED_PENALTY = 6.0
# Of the words of the question's names, the share that the evidence must have.
LEAST_SHARE_OF_NAMES = 0.75
_YES_OR_NO = re.compile(
    r"(is|are|was|were|do|does|did|has|have|can|may|must|should|will) (?!.* or )", re.IGNORECASE
)
# The reader finds an employer in "no longer works at Acme".
_DENIAL = re.compile(r"\b(no longer|never|not(?! only| until)|n['’]t) (\w+ ){0,3}$")
# The reader takes "€13 million" out of "about €13 million".
_HEDGE_BEFORE = re.compile(r"\b(about|around|roughly|nearly|almost|approximately|more than|up to|at least) $")


@dataclass(frozen=True)
class Evidence:
    passage: StoredPassage
    chance: float
    lead: Step | None = None  # the hop that led here from another passage

    @property
    def text(self) -> str:
        if self.lead is None:
            return self.passage.in_context
        return f"{self.lead.start}: {self.lead.quotes[0].quote} {self.passage.in_context}"

    @property
    def prior(self) -> float:
        return math.log(self.chance + 1e-6) - SUPERSEDED_PENALTY * bool(self.passage.superseded_by)


def by_reading(question: Question) -> Answer | None:
    found = read(question, rank_by_chains(question))
    return found and answer_from(question, found)


def read(question: Question, ranked: list[Ranked]) -> Found | None:
    evidence = [
        each for each in _evidence(question, ranked[:PASSAGES_READ]) if _has_the_names(question, each)
    ]
    if not evidence:
        return None
    if _YES_OR_NO.match(question.text):
        return _best_sentence(question, evidence)
    spans = read_answers(question.index.settings, question.text, [each.text for each in evidence])
    if spans is None:
        return _best_sentence(question, evidence)
    answered = [
        (span.margin + each.prior, found)
        for each, span in zip(evidence, spans, strict=True)
        if span.margin >= LEAST_MARGIN and (found := _found_at(question, each, span))
    ]
    return max(answered, key=lambda pair: pair[0])[1] if answered else None


def _evidence(question: Question, ranked: list[Ranked]) -> list[Evidence]:
    evidence = [Evidence(each.passage, each.score) for each in ranked]
    for each in ranked:
        if each.chain and each.chain.via and (via := each.chain.via[-1]):
            previous = each.chain.passages[-2]
            position = previous.text.find(via)
            if position >= 0 and not stems(via) <= question.stems:
                quote = sentences_around(previous, position, position + len(via))
                lead = Step(next(iter(previous.subjects), previous.title), "mentions", via, (quote,))
                evidence.append(Evidence(each.passage, each.score, lead))
    return evidence


def _has_the_names(question: Question, evidence: Evidence) -> bool:
    """The reader will answer a question about one company from a passage about another."""
    capitalised = [word for word in written_words(question.text)[1:] if not word.islower()]
    known = [name.key for name in question.index.names_in(question.text) if name.start > 0]
    names = stems(" ".join(capitalised or known))
    return (
        not names
        or share(names, stems(f"{evidence.passage.document} {evidence.text}")) >= LEAST_SHARE_OF_NAMES
    )


def _found_at(question: Question, evidence: Evidence, span: AnswerSpan) -> Found | None:
    passage = evidence.passage
    answer = evidence.text[span.start : span.end].strip(" ,;\n")
    start = span.start - (len(evidence.text) - len(passage.text))
    if start < 0:  # in the title or the lead, and citable only if the passage has it too
        start = passage.text.find(answer)
    is_an_echo = stems(answer) <= question.stems and not re.search(r"\bor\b", question.text)
    is_denied = _DENIAL.search(passage.text[: max(start, 0)]) and not is_negated(question.text)
    is_a_loop = evidence.lead is not None and answer == evidence.lead.end == evidence.lead.start
    if start < 0 or is_an_echo or is_denied or is_a_loop:
        return None
    if hedge := _HEDGE_BEFORE.search(passage.text[:start]):
        start, answer = hedge.start(), hedge[0] + answer
    return _found(question, evidence, answer, sentences_around(passage, start, start + len(answer)))


def _best_sentence(question: Question, evidence: list[Evidence]) -> Found | None:
    """Without the reader, or where no span would do, the sentence that the reranker likes best."""
    quotes = [(each, quote_at(each.passage, *place)) for each in evidence for place in each.passage.sentences]
    logits = rerank(question.index.settings, question.text, [quote.quote for _, quote in quotes])
    scores = {
        position: logit + quotes[position][0].prior for position, logit in enumerate(logits) if logit > 0
    }
    if not scores:
        return None
    best, quote = quotes[max(scores, key=lambda position: scores[position])]
    return _found(question, best, quote.quote, quote)


def _found(question: Question, evidence: Evidence, answer: str, quote: Quote) -> Found:
    names = question.index.names_in(question.text)
    named = [question.text[name.start : name.end] for name in names if name.start > 0]
    start = evidence.lead.end if evidence.lead else max(named, key=len, default=evidence.passage.document)
    asked = [word for word in written_words(question.text) if word.lower() not in STOP_WORDS]
    told = stems(f"{start} {evidence.lead.quotes[0].quote if evidence.lead else ''}")
    relation = " ".join(word for word in asked if not stems(word) <= told)
    step = Step(start, relation or "is", answer, (quote,))
    return Found((answer,), (evidence.lead, step) if evidence.lead else (step,))
