"""Adds the runner-up to an answer that is not sure, with both cut down so that a glance takes them in."""

from dataclasses import replace

from ..retrieval.seeds import Question
from ..retrieval.units import Unit, is_a_caption
from .composing import quoted
from .quotes import quote_at, quote_of
from .reading import Reading
from .results import Answer, Quote
from .wording import CUES

# The runner-up must be at least this likely, and have this share of the first's chance.
LEAST_CHANCE, LEAST_SHARE = 0.1, 0.3
LONGEST_EXCERPT = 240  # characters


def with_runner_up(question: Question, answer: Answer, readings: list[Reading]) -> Answer:
    """The citations keep the whole of both."""
    least = max(LEAST_CHANCE, LEAST_SHARE * answer.confidence)
    others = [
        each.unit
        for each in readings[:3]
        if each.chance >= least and not any(_overlap(each.unit, quote) for quote in answer.citations)
    ]
    if not others or any(conflict.is_live for conflict in answer.conflicts):
        return answer
    first, second, citations = (
        answer.citations[0],
        quote_of(others[0]),
        [*answer.citations, quote_of(others[0])],
    )
    text = answer.text.replace(first.quote, key_sentences(question, first), 1)
    also = f"Also: {quoted(second, citations)}".replace(second.quote, key_sentences(question, second), 1)
    return replace(answer, text=f"{text}\n{also}", citations=citations)


def key_sentences(question: Question, quote: Quote) -> str:
    """Cut a quote to its most relevant sentence, and those after it that fit or limit it."""
    # Lists stay whole.
    [passage] = question.index.passages([quote.passage])
    places = [place for place in passage.sentences if quote.start <= place[0] < quote.end]
    if len(quote.quote) <= LONGEST_EXCERPT or len(places) < 2 or ":\n" in quote.quote:
        return quote.quote
    logits = question.index.relevance(question.text, [passage.text[start:end] for start, end in places])
    best = max(
        range(len(places)),
        key=lambda each: (not is_a_caption(passage.text[slice(*places[each])]), logits[each]),
    )
    start, end = places[best]
    for following, following_end in places[best + 1 :]:
        if following_end - start > LONGEST_EXCERPT and not CUES.has(
            "exception", passage.text[following:following_end]
        ):
            break
        end = following_end
    start = next(each for each, _ in places if end - each <= LONGEST_EXCERPT or each == start)
    return quote_at(passage, start, end).quote


def _overlap(unit: Unit, quote: Quote) -> bool:
    is_there = unit.passage.id == quote.passage and unit.start < quote.end and quote.start < unit.end
    return is_there or unit.text == quote.quote
