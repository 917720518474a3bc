"""Runs the reader over units or passages, and keeps the spans that could be a short answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...core.text import stems
from ...extraction.language.values import values_in
from ...providers.local.optional import AnswerSpan, read_answers
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question
from ..retrieval.units import Unit
from .quotes import sentences_around
from .results import Quote
from .wording import Asks, asked_for, could_answer

_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z])[a-z]|(?<=\d)[,.]?\d")
# After a letter it may belong to the answer, as in "Inc."
_STOP_AFTER_A_FIGURE = re.compile(r"(?<=[\d%])\.$")
_YEAR = re.compile(r"\b\d{4}\b")


@dataclass(frozen=True)
class Span:
    passage: StoredPassage
    start: int
    end: int
    margin: float  # above 0, the reader prefers it to giving no answer

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def quote(self) -> Quote:
        return sentences_around(self.passage, self.start, self.end)


def read_spans(question: Question, texts: Sequence[Sequence[Unit]]) -> list[list[Span]] | None:
    """Read each run of units as one text, and give its spans, the best first. None without the reader."""
    joined = [" ".join(unit.in_context for unit in units) for units in texts]
    outputs = read_answers(question.index.settings, question.text, joined)
    if outputs is None:
        return None
    placed = [
        [_placed(units, text, span) for span in spans]
        for units, text, spans in zip(texts, joined, outputs, strict=True)
    ]
    return [
        [_trimmed(question, span) for span in spans if span and _fits(question, span)] for spans in placed
    ]


def _placed(units: Sequence[Unit], text: str, span: AnswerSpan) -> Span | None:
    written = text[span.start : span.end]
    answer = _STOP_AFTER_A_FIGURE.sub("", written.strip(" ,;\n"))
    end = -1
    for unit in units:
        end += len(unit.in_context) + 1
        if span.start < end:
            start = span.start + written.find(answer) - (end - len(unit.text))
            if start < 0:  # in a heading, and citable only if the unit has it too
                start = unit.text.find(answer)
            is_cut = any(_INSIDE_A_WORD.match(text, position) for position in (span.start, span.end))
            if not answer or start < 0 or span.end > end or is_cut or "\n" in answer:
                return None
            return Span(unit.passage, unit.start + start, unit.start + start + len(answer), span.margin)
    return None


def _fits(question: Question, span: Span) -> bool:
    """Words of the question answer it only as one of the choices that it offers."""
    is_an_echo = stems(span.text) <= question.stems and " or " not in question.text
    return not (is_an_echo or span.text.startswith("#")) and could_answer(span.text, asked_for(question.text))


@lru_cache(maxsize=64)  # the reader marks dozens of spans in one sentence
def _figures_in(sentence: str) -> tuple[tuple[int, int], ...]:
    return tuple((each.start, each.end) for each in values_in(sentence) if not each.is_date)


def _trimmed(question: Question, span: Span) -> Span:
    """Just the year, if that is asked for. The reader takes "€13 million" out of "about €13 million"."""
    years = list(_YEAR.finditer(span.passage.text, span.start, span.end))
    if asked_for(question.text) is Asks.YEAR and len(years) == 1:
        return Span(span.passage, *years[0].span(), span.margin)
    if not any(map(str.isdigit, span.text[:2])):
        return span
    quote = span.quote
    starts = [
        quote.start + start
        for start, end in _figures_in(quote.quote)
        if start < span.start - quote.start < end
    ]
    return Span(span.passage, min([span.start, *starts]), span.end, span.margin)
