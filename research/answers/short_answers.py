"""Makes an answer of a unit: its sentences, and before them a span or a yes or no where that is sure."""

import re

from ...core.text import STOP_WORDS, stems, written_words
from ...extraction.claims.excerpts import Sentence
from ...extraction.claims.judge import Verdict, judge_text
from ...extraction.claims.parsing import content_of, is_in, parse
from ...providers.local.optional import judge_entailment
from ..retrieval.seeds import Question
from ..retrieval.units import Unit, lines_of
from .quotes import quote_at
from .reading import FACTS, Reading
from .results import Found, Quote, Step
from .rows import rows_alike
from .spans import Span
from .wording import CUES, Asks, as_statement, asked_for, names_of, with_its_answer

# The reader's own threshold is 0.
SURE_MARGIN = 1.0
SURE_VERDICT, SURELY_FOLLOWS = 0.8, 0.9
AT_A_GLANCE = 480  # characters
MOST_WORDS = 12
LONG_QUESTION = 7  # words that carry meaning. Beyond that, no one sentence has them all
_PRESENT, _PAST = re.compile(r"\b(?:is|are)\b"), re.compile(r"\b(?:was|were) the\b")


def found_in(question: Question, reading: Reading, least_margin: float = SURE_MARGIN) -> Found:
    wants_names = asked_for(question.text) in (Asks.THING, Asks.PERSON)
    if wants_names and (rows := rows_alike(question, reading.unit, reading.chance)):
        return rows
    quote, short = _quote(reading), _short_answer(question, reading, least_margin)
    step = last_step(question, short or quote.quote, quote)
    return Found((step.end,), (step,), confidence=reading.chance, is_quoted=short is None)


def last_step(question: Question, answer: str, quote: Quote, lead: Step | None = None) -> Step:
    """Make a path's last step, whose relation is the words of the question that no earlier step has used."""
    start = lead.end if lead else max(names_of(question), key=len, default=quote.document)
    asked = [word for word in written_words(question.text) if word.lower() not in STOP_WORDS]
    told = stems(f"{start} {lead.start} {lead.quotes[0].quote}" if lead else start)
    relation = " ".join(word for word in asked if not stems(word) <= told)
    return Step(start, relation or "is", answer, (quote,))


def _short_answer(question: Question, reading: Reading, least_margin: float) -> str | None:
    asks, span, unit = asked_for(question.text), reading.span, reading.unit
    if asks is Asks.YES_OR_NO:
        return None if " or " in question.text else _yes_or_no(question, unit)
    if asks not in FACTS or span is None or span.margin < least_margin or len(span.text.split()) > MOST_WORDS:
        return None
    # One item of a list would pass for all of it.
    is_an_item = asks in (Asks.THING, Asks.PERSON) and (":\n" in unit.text or unit.lead_in)
    if is_an_item and span.end - span.start > (span.quote.end - span.quote.start) / 3:
        return None
    needs_no_proof = least_margin < SURE_MARGIN or len(question.stems) > LONG_QUESTION
    return span.text if needs_no_proof or is_borne_out(question, span) else None


def is_borne_out(question: Question, span: Span) -> bool:
    """The reader also answers a neighbouring question, with the gross profit for the net.

    So its paragraph must have the question's words, or else entail the question with this answer put in.
    """
    if (
        _PRESENT.search(question.text)
        and _PAST.search(span.quote.quote)
        and not _PRESENT.search(span.quote.quote)
    ):
        return False
    passage = span.passage
    line = next(each for each in passage.lines if each[-1][1] > span.start)
    unit = Unit(passage, line[0][0], line[-1][1], passage.lead_ins[line[0]])
    known = content_of(unit.in_context)
    if all(is_in(word, known) for word in parse(CUES.without("number", question.text)).words):
        return True
    opinions = judge_entailment(
        question.index.settings,
        [(f"{unit.context}: {span.quote.quote}", with_its_answer(question, span.text))],
    )
    return opinions is not None and opinions[0].entails >= SURELY_FOLLOWS


def _yes_or_no(question: Question, unit: Unit) -> str | None:
    evidence = [Sentence(unit.passage.text[start:end], unit.context) for start, end in unit.sentences]
    judgement = judge_text(evidence, as_statement(question), question.index.settings)
    verdicts = {Verdict.AGREES: "yes", Verdict.CONTRADICTS: "no"}
    return verdicts.get(judgement.verdict) if judgement.confidence >= SURE_VERDICT else None


def _quote(reading: Reading) -> Quote:
    """The unit, from the sentence that answers if it is long, and with the exception that follows it."""
    unit, passage = reading.unit, reading.unit.passage
    start, end = unit.start, unit.end
    if reading.span and (answering := reading.span.quote).end - start > AT_A_GLANCE:
        start = next(
            each
            for each, _ in unit.sentences
            if answering.end - each <= AT_A_GLANCE or each == answering.start
        )
    for following, following_end in (
        place for line in lines_of(passage) for place in line if place[0] >= unit.end
    ):
        if not CUES.has("exception", passage.text[following:following_end]):
            break
        end = following_end
    return quote_at(passage, start, end)
