"""Runs the reader over passages, and keeps the spans that could be the answer."""

import re
from dataclasses import dataclass

from ...core.text import stems
from ...extraction.grounding import is_negated
from ...providers.local.optional import AnswerSpan, read_answers
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question, share
from .english import ASKING, attribute_asked, expected_kind, has_words, is_of_kind, names_of
from .mismatch import is_beside_the_point, touches_the_matter
from .quotes import sentences_around
from .results import Quote

# So sure that no less likely passage need be read.
SURE_MARGIN = 4.0
# The reader finds an employer in "no longer works at Acme".
_DENIAL = re.compile(r"\b(no longer|never|not(?! only| until)|n['’]t) (\w+ ){0,3}$")
# The reader takes "€13 million" out of "about €13 million".
_HEDGE_BEFORE = re.compile(r"\b(about|around|roughly|nearly|almost|approximately|more than|up to|at least) $")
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


def read_spans(question: Question, texts: list[tuple[StoredPassage, ...]]) -> list[list[Span]] | None:
    """For each run of passages, which is read as one text, the best first. None without the reader."""
    joined = [" ".join(passage.in_context for passage in passages) for passages in texts]
    outputs = read_answers(question.index.settings, question.text, joined)
    if outputs is None:
        return None
    placed = [
        [_placed(passages, text, span) for span in spans]
        for passages, text, spans in zip(texts, joined, outputs, strict=True)
    ]
    fitting = [[span for span in spans if span and _fits(question, span)] for spans in placed]
    kept = _to_the_point(question, [span for spans in fitting for span in spans])
    return [[_trimmed(question, span) for span in spans if span in kept] for spans in fitting]


def _to_the_point(question: Question, spans: list[Span]) -> set[Span]:
    """Once the reader's favourite is set aside, its next guess must be confident and on the matter."""
    kept = {each for each in spans if not is_beside_the_point(question, each.passage, each.quote, each.text)}
    if not spans or max(spans, key=lambda span: span.margin) in kept:
        return kept
    return {span for span in kept if span.margin > 0 and touches_the_matter(question, span.quote)}


def _placed(passages: tuple[StoredPassage, ...], text: str, span: AnswerSpan) -> Span | None:
    written = text[span.start : span.end]
    answer = _STOP_AFTER_A_FIGURE.sub("", written.strip(" ,;\n"))
    end = -1
    for passage in passages:
        end += len(passage.in_context) + 1
        if span.start < end:
            start = span.start + written.find(answer) - (end - len(passage.text))
            if start < 0:  # in the title, and citable only if the passage has it too
                start = passage.text.find(answer)
            is_within = answer and start >= 0 and span.end <= end and _is_whole(text, span)
            return Span(passage, start, start + len(answer), span.margin) if is_within else None
    return None


def _is_whole(text: str, span: AnswerSpan) -> bool:
    """The reader's tokens are parts of words."""
    return not any(_INSIDE_A_WORD.match(text, position) for position in (span.start, span.end))


def _fits(question: Question, span: Span) -> bool:
    is_denied = _DENIAL.search(span.passage.text[: span.start]) and not is_negated(question.text)
    if is_denied or _is_an_echo(question, span) or _is_of_another_attribute(question, span):
        return False
    return is_of_kind(span.text, expected_kind(question.text))


def _is_of_another_attribute(question: Question, span: Span) -> bool:
    """The reader gives a managing director for a chief financial officer, and gross profit for net."""
    attribute = attribute_asked(question.text)
    if " " not in attribute or has_words(attribute, span.passage.in_context):
        return False
    qualifiers = re.findall(rf"(?i)(\w+) {re.escape(attribute.split()[-1])}\b", span.quote.quote)
    return span.margin < SURE_MARGIN or bool(stems(" ".join(qualifiers)))


def _is_an_echo(question: Question, span: Span) -> bool:
    """Words of the question answer it only as a choice that it offers, and that the sentence makes."""
    if not stems(span.text) <= question.stems:
        return False
    rest = question.stems - stems(" ".join([span.text, *names_of(question)])) - ASKING
    return not re.search(r"\bor\b", question.text) or share(rest, stems(span.quote.quote)) <= 0.5


def _trimmed(question: Question, span: Span) -> Span:
    start, end = span.start, span.end
    years = list(_YEAR.finditer(span.passage.text, start, end))
    if expected_kind(question.text) == "year" and len(years) == 1:
        start, end = years[0].span()
    elif hedge := _HEDGE_BEFORE.search(span.passage.text[:start]):
        start = hedge.start()
    return Span(span.passage, start, end, span.margin)
