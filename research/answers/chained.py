"""Answers any question by reading the best passages of the chain search, alone and two together."""

import json
from pathlib import Path

from ...core.text import stems
from ..retrieval.chains import Chain, Ranked, rank_by_chains
from ..retrieval.hops import beginnings
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Features, Question, share
from .candidates import Candidates
from .composing import answer_from
from .english import ASKING, attribute_asked, expected_kind, expected_types, focus_of, is_involved, names_of
from .quotes import sentences_around
from .reading import LEAST_MARGIN, best_sentence, has_the_names, is_about, last_step, words_of
from .results import Answer, Found, Step
from .rivals import with_rivals
from .spans import Span, read_spans

PASSAGES_READ = 4
# The reader knows only questions of one hop, and doubts its answer to a longer one even when it is right.
# So its doubt is overruled where a question has several, and the passages have most of its words.
LEAST_SHARE_OF_WORDS = 0.7
LEAST_MARGIN_OF_SEVERAL_HOPS = -14.0
# Where they have only half, as when they say it in other words, a slight doubt is.
SHARE_FOR_SLIGHT_DOUBT = 0.5
SLIGHT_DOUBT = -4.0
OUTDATED_PENALTY = 3.0
WEIGHTS = json.loads((Path(__file__).parent / "weights.json").read_text(encoding="utf-8"))


def by_reading(question: Question) -> Answer | None:
    found = read_chains(question)
    return found and answer_from(question, with_rivals(question, found))


def read_chains(question: Question, is_outer_part: bool = False) -> Found | None:
    """An outer part is what remains of a question of several hops once the first is answered."""
    ranked = {each.passage: each for each in rank_by_chains(question)[:PASSAGES_READ]}
    passages = tuple(ranked)
    if not passages or not has_the_names(question, passages):
        return None
    candidates = candidates_in(question, list(ranked.values()))
    if candidates is None:
        named = [ranked[passage] for passage in passages if has_the_names(question, (passage,))]
        return best_sentence(question, named)
    spans = [span for span in candidates if not question.bridges or _is_past_a_bridge(question, span)]
    credible = _credible(question, spans, ranked, is_outer_part or _has_several_hops(question))
    if not credible:
        return None
    span = max(credible, key=lambda span: _score(question, span, candidates[span]))
    leads = _leads(question, ranked[span.passage])
    last = last_step(question, span.text, span.quote, leads[-1] if leads else None)
    return Found((span.text,), (*leads, last))


def candidates_in(question: Question, ranked: list[Ranked]) -> dict[Span, Features] | None:
    """None without the reader."""
    passages = tuple(each.passage for each in ranked)
    texts = dict.fromkeys(filter(None, [passages[:2], passages[2:], passages[:1], passages[1:2]]))
    readings = read_spans(question, list(texts))
    return None if readings is None else Candidates(question, ranked, readings).features()


def _score(question: Question, span: Span, features: Features) -> float:
    fitted = sum(WEIGHTS[name] * value for name, value in features.items())
    return fitted - OUTDATED_PENALTY * question.is_outdated(span.passage)


def _is_past_a_bridge(question: Question, span: Span) -> bool:
    """Asked for the director's wife, where none is named, the reader gives the director or a stranger."""
    is_joined = any(stems(bridge) <= span.passage.stems for bridge in question.bridges)
    return is_joined and span.text not in question.bridges


def _credible(
    question: Question, spans: list[Span], ranked: dict[StoredPassage, Ranked], has_several_hops: bool
) -> list[Span]:
    passages = tuple(ranked)
    least_margin = _doubt_overruled(question, passages) if has_several_hops else None
    if least_margin == SLIGHT_DOUBT:
        spans = [span for span in spans if _is_reached(question, ranked[span.passage])]
    if least_margin is not None:
        wants_a_name = expected_kind(question.text) == "name"
        doubted = [span for span in spans if not (wants_a_name and span.text.islower())]
        return [span for span in doubted if span.margin >= least_margin]
    fitting = [
        passage for passage in passages if _is_on_the_matter(question, _with_its_lead(ranked[passage]))
    ]
    return [span for span in spans if span.margin >= LEAST_MARGIN and span.passage in fitting]


def _is_reached(question: Question, ranked: Ranked) -> bool:
    """It has a name of the question, or a shared entity leads to it."""
    has_a_name = any(stems(name) <= ranked.passage.stems for name in names_of(question))
    return has_a_name or bool(ranked.chain and any(ranked.chain.via))


def _has_several_hops(question: Question) -> bool:
    names = names_of(question)
    return bool(names) and (len(names) > 1 or is_involved(question.text))


def _doubt_overruled(question: Question, passages: tuple[StoredPassage, ...]) -> float | None:
    """The least margin that will do, by how much of the question the passages bear out."""
    known = words_of(passages)
    wanted = stems(f"{focus_of(question.text)[0]} {attribute_asked(question.text)}") - ASKING
    has_what_is_wanted = wanted <= known or bool(expected_types(question.text))
    borne_out = share(question.stems - ASKING, known)
    if has_what_is_wanted and borne_out >= LEAST_SHARE_OF_WORDS:
        return LEAST_MARGIN_OF_SEVERAL_HOPS
    return SLIGHT_DOUBT if borne_out >= SHARE_FOR_SLIGHT_DOUBT else None


def _with_its_lead(ranked: Ranked) -> tuple[StoredPassage, ...]:
    """With the passage before it in its chain, if that names what this one is about."""
    chain = ranked.chain
    if chain and chain.last_link and is_about(ranked.passage, chain.last_link):
        return chain.passages[-2:]
    return (ranked.passage,)


def _is_on_the_matter(question: Question, passages: tuple[StoredPassage, ...]) -> bool:
    """Asked how many days of leave there are, the reader gives any number of days."""
    asked = question.stems - ASKING - stems(" ".join(names_of(question)))
    lacking = beginnings(asked) - beginnings({stem for passage in passages for stem in passage.stems})
    return has_the_names(question, passages) and len(lacking) < max(2, len(asked) / 2)


def _leads(question: Question, ranked: Ranked) -> list[Step]:
    """The hops to the answer's passage, as far back as they bring in more of the question."""
    chain = ranked.chain or Chain((ranked.passage,), (), ranked.score)
    lacking = question.stems - ranked.passage.stems
    leads: list[Step] = []
    for previous, via in reversed(list(zip(chain.passages, chain.via, strict=False))):
        position = previous.text.find(via) if via else -1
        if not via or position < 0 or not lacking & previous.stems or stems(via) <= question.stems:
            break
        quote = sentences_around(previous, position, position + len(via))
        leads.insert(0, Step(next(iter(previous.subjects), previous.title), "mentions", via, (quote,)))
        lacking -= previous.stems
    return leads
