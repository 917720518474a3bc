"""Reads along the chain search's best passages, for a question that no one passage answers."""

import math
from dataclasses import dataclass

from ...core.text import stems
from ..retrieval.chains import Chain, Ranked, probability, rank_by_chains
from ..retrieval.seeds import Features, Question, share
from ..retrieval.units import Unit
from .quotes import sentences_around
from .reading import WEIGHTS
from .results import Found, Step
from .scope import Scope
from .short_answers import LONG_QUESTION, is_borne_out, last_step
from .span_features import SpanFeatures
from .spans import Span, read_spans
from .wording import CUES

PASSAGES_READ = 4
SHORT_QUESTION = 5  # words that carry meaning


@dataclass(frozen=True)
class ChainReading:
    found: Found
    features: Features

    @property
    def chance(self) -> float:
        return probability(WEIGHTS["chain"], self.features)


def leading_passages(question: Question) -> list[Ranked]:
    """Empty for a short question, unless an entity leads from one of them to another document's."""
    ranked = [each for each in rank_by_chains(question) if not question.is_outdated(each.passage)][
        :PASSAGES_READ
    ]
    chains = [each.chain for each in ranked if each.chain and each.chain.last_link]
    crosses = any(len({passage.document_id for passage in chain.passages}) > 1 for chain in chains)
    return ranked if crosses or len(question.stems) > LONG_QUESTION else []


def read_chain(question: Question, scope: Scope) -> ChainReading | None:
    ranked = leading_passages(question)
    spans = spans_in(question, ranked)
    if not spans:
        return None
    scores = {
        span: sum(WEIGHTS["span"][name] * value for name, value in each.items())
        for span, each in spans.items()
    }
    span = max(scores, key=lambda each: scores[each])
    leads = _leads(question, next(each for each in ranked if each.passage is span.passage))
    is_doubtful = (not leads and len(question.stems) <= SHORT_QUESTION) or not all(scope.spread.values())
    if is_doubtful and len(question.stems) <= LONG_QUESTION and not is_borne_out(question, span):
        return None
    last = last_step(question, span.text, span.quote, leads[-1] if leads else None)
    chance_among_spans = 1 / sum(math.exp(score - scores[span]) for score in scores.values())
    features = _of_passages(question, scope, ranked) | {
        "chance_among_spans": chance_among_spans,
        "margin": span.margin / 5,
        "has_leads": bool(leads),
        "is_an_entity": spans[span]["is_an_entity"],
    }
    return ChainReading(Found((span.text,), (*leads, last)), features)


def spans_in(question: Question, ranked: list[Ranked]) -> dict[Span, Features]:
    """Read the ranked passages for spans: the best two together and alone, and the next two together."""
    units = tuple(Unit(each.passage, 0, len(each.passage.text)) for each in ranked)
    texts = list(dict.fromkeys(filter(None, [units[:2], units[2:], units[:1], units[1:2]])))
    readings = read_spans(question, texts) if texts else None
    return SpanFeatures(question, ranked, readings).features() if readings else {}


def _of_passages(question: Question, scope: Scope, ranked: list[Ranked]) -> Features:
    known = {stem for each in ranked for stem in each.passage.stems}
    together, alone = scope.share_in(known), max(scope.share_in(each.passage.stems) for each in ranked)
    return {
        "words_in_chain": together,
        "words_gained": together - alone,
        "names_in_chain": share(stems(" ".join(scope.names)), known),
        "length": math.log(1 + len(question.stems)),
        "has_a_clause": len(CUES["question_word"].findall(question.text)) > 1 or " that " in question.text,
        "second_passage": ranked[1].score if len(ranked) > 1 else 0.0,
        "is_about_a_name": any(each.passage.id in question.named for each in ranked),
    }


def _leads(question: Question, ranked: Ranked) -> list[Step]:
    """The hops to the answer's passage, as far back as they bring in more of the question."""
    chain = ranked.chain or Chain((ranked.passage,), (), ranked.score)
    lacking = question.stems - ranked.passage.stems
    leads: list[Step] = []
    for previous, via in reversed(list(zip(chain.passages, chain.via, strict=False))):
        position = previous.text.find(via) if via else -1
        if (
            not via
            or position < 0
            or question.is_outdated(previous)
            or not lacking & previous.stems
            or stems(via) <= question.stems
        ):
            break
        quote = sentences_around(previous, position, position + len(via))
        leads.insert(0, Step(next(iter(previous.subjects), previous.title), "mentions", via, (quote,)))
        lacking -= previous.stems
    return leads
