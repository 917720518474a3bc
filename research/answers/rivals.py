"""The reader gives one answer. This finds the documents that give another to the same question."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.text import stems
from ...extraction.values import find_amounts
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question
from .english import is_of_kind, is_plain
from .mismatch import is_of_another_thing, present_post
from .quotes import quote_at
from .reading import has_the_names
from .results import Found, Quote

PASSAGES_SEARCHED = 8
# Said in two reports without a year, this is true of two periods.
_PAST = re.compile(r"\b(?:was|were|had|rose|fell|grew)\b")
_YEAR = re.compile(r"\b\d{4}\b")
_FIGURE = r"(?:[A-Z]{3} |[$€£¥])?\d(?:[\d,.]*\d)?(?:[a-z%]{1,2}| (?:thousand|million|billion))?|[a-z-]+"
_NAME = r"[A-Z][\w'-]*(?: [A-Z][\w'-]*)*"


def with_rivals(question: Question, found: Found) -> Found:
    """Only a figure or the holder of a post has rivals: of other things, two can both be true."""
    last = found.steps[-1]
    answer, [quote] = last.end, last.quotes
    is_single = is_of_kind(answer, "number") or present_post(question.text)
    is_of_any_period = _PAST.search(quote.quote) and not _YEAR.search(quote.quote)
    if not (is_single and is_plain(question)) or is_of_any_period or quote.superseded_by:
        return found
    values = {_compared(answer): (answer, quote)}
    for value, other in _restatements(question, answer, quote):
        values.setdefault(_compared(value), (value, other))
    if len(values) == 1:
        return found
    steps = [replace(last, end=value, quotes=(source,)) for value, source in values.values()]
    return Found(tuple(step.end for step in steps), (*found.steps[:-1], *steps), are_rivals=True)


def _restatements(question: Question, answer: str, quote: Quote) -> Iterator[tuple[str, Quote]]:
    """The same sentence in another current document, with whatever stands in the answer's place."""
    index, frame = question.index, _frame(question, answer, quote.quote)
    if frame is None:
        return
    for passage in index.passages(list(index.by_keyword(quote.quote))[:PASSAGES_SEARCHED]):
        if passage.key == quote.key or passage.superseded_by or not _is_as_apt(question, passage, quote):
            continue
        for other in (quote_at(passage, *place) for place in passage.sentences):
            same = frame.fullmatch(other.quote)
            is_alike = same and is_of_kind(same["value"], "number") == is_of_kind(answer, "number")
            if same and is_alike and not is_of_another_thing(question, passage, other):
                yield same["value"], other


def _frame(question: Question, answer: str, sentence: str) -> re.Pattern[str] | None:
    """The sentence with a blank for the answer."""
    parts = re.split(rf"(?<!\w){re.escape(answer)}(?!\w)", sentence.rstrip("."))
    if len(parts) != 2 or not stems(" ".join(parts)) & question.stems:
        return None
    before, after = map(re.escape, parts)
    # An event has one year, whoever is said to have taken part.
    if _YEAR.fullmatch(answer) and (not parts[1] or parts[1].startswith(" by ")):
        after = "(?: by .+)?"
    figure = rf"(?:{_FIGURE})(?: \w+){{0,{answer.count(' ')}}}?"
    return re.compile(rf"{before}(?P<value>{figure if is_of_kind(answer, 'number') else _NAME}){after}\.?")


def _is_as_apt(question: Question, passage: StoredPassage, quote: Quote) -> bool:
    """Two contracts may have the same clause, and only the title tell which is asked about."""
    [cited] = question.index.passages([quote.passage])
    headings = question.stems & stems(f"{cited.title} {cited.section or ''}")
    is_singled_out = (headings - stems(quote.quote)) - passage.stems
    return has_the_names(question, (passage,)) and not is_singled_out


def _compared(value: str) -> object:
    """ "£2.9m" is "£2.9 million"."""
    return next((amount.value for amount in find_amounts(value)), value.casefold())
