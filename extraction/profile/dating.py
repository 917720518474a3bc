"""Which of the dates in a document is the document's own."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...core.extraction import Kind
from ...core.text import stem, stems
from ..language.dates import find_dates
from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import FIELD_NAMES, PATTERNS
from .fields import Field

# A line with no more words than this beside its date is a date line, as in a letter.
DATE_LINE_WORDS = 6
DATE_LINE_SENTENCES = 8
LABELLED_SENTENCES = 40


class Dated(NamedTuple):
    date: datetime.date
    sentence: Sentence


def own_date(
    kind: Kind, title: str, sentences: list[Sentence], fields: list[Field], day_first: bool | None
) -> Dated | None:
    if kind is Kind.FILING and (period_end := _date_after("period_end", sentences[:60], day_first)):
        return period_end
    if kind is Kind.CONTRACT:
        return _contract_date(sentences, fields, day_first)
    return (
        _field_date(fields, day_first)
        or _labelled_date(title, sentences[:LABELLED_SENTENCES], day_first)
        or _date_line(sentences[:DATE_LINE_SENTENCES], day_first)
        or _date_after("meeting_held", sentences[:3], day_first)
    )


def _contract_date(sentences: list[Sentence], fields: list[Field], day_first: bool | None) -> Dated | None:
    for dated, _, after in _days(sentences, day_first):
        if PATTERNS["effective_after"].match(after):
            return dated
    opening = sentences[:25]
    return (
        _date_after("effective_before", opening, day_first)
        or _date_after("contract_starts", sentences, day_first)
        or _field_date(fields, day_first)
        or _date_line(sentences[:12], day_first)
        or _date_after("made_before", opening, day_first)
        or _date_after("effective_before", sentences, day_first)
        or _date_after("made_before", sentences[::-1], day_first)
        or _date_line(sentences[::-1], day_first)
    )


def _field_date(fields: list[Field], day_first: bool | None) -> Dated | None:
    dated = [field for field in fields if field.purpose == "date"]
    for field in sorted(dated, key=lambda field: FIELD_NAMES["date"].index(field.plain_name)):
        is_other = PATTERNS["other_label"].search(field.sentence.text, 0, field.start)
        if not is_other and (dates := find_dates(field.value, day_first)):
            return Dated(dates[0].value.start, field.sentence)
    return None


def _labelled_date(title: str, sentences: list[Sentence], day_first: bool | None) -> Dated | None:
    """Find the document's date by its label.

    By a label that names the document, as "Invoice date:" does, or its making, as "Date of issue:" does. A
    label that stands with several dates heads a column, in a list of other documents.
    """
    labelled: dict[str, list[Dated]] = defaultdict(list)
    for dated, before, _ in _days(sentences, day_first):
        label = PATTERNS["date_label"].search(before[-60:])
        if label and not (
            PATTERNS["other_date"].search(label[0]) or PATTERNS["other_label"].search(label[0])
        ):
            labelled[label[label.lastgroup or 0].lower()].append(dated)
    once = {name: found[0] for name, found in labelled.items() if len({each.date for each in found}) == 1}
    text = "\n".join(sentence.text for sentence in sentences)
    own = [name for name in once if stem(name) in stems(title)]
    own += [name for name in once if stem(name) in stems(" ".join(FIELD_NAMES["date"]))]
    own += [name for name in once if re.search(rf"(?i)\b{name} (?:no\b|number|#)", text)]
    # The only one, where a date line would stand.
    own += [
        name for name in once if len(once) == 1 and once[name].sentence in sentences[:DATE_LINE_SENTENCES]
    ]
    return once[own[0]] if own else None


def _date_after(cue: str, sentences: list[Sentence], day_first: bool | None) -> Dated | None:
    days = _days(sentences, day_first)
    return next((dated for dated, before, _ in days if PATTERNS[cue].search(before[-100:])), None)


def _date_line(sentences: list[Sentence], day_first: bool | None) -> Dated | None:
    lines = [s for s in sentences if s.block.role in (Role.PARAGRAPH, Role.HEADING)]
    for line in lines:
        is_prose = line.text.endswith(".") and any(token.dep_.startswith("nsubj") for token in line.span)
        for dated, before, after in _days([line], day_first):
            is_short = len(f"{before} {after}".split()) <= DATE_LINE_WORDS
            is_other = PATTERNS["other_date"].search(before) or PATTERNS["other_label"].search(before)
            if not is_prose and not is_other and (is_short or not before.strip()):
                return dated
    return None


def _days(sentences: list[Sentence], day_first: bool | None) -> Iterator[tuple[Dated, str, str]]:
    """Yield each full date, with the text before and after it."""
    for sentence in sentences:
        text = sentence.text
        for date in find_dates(text, day_first):
            if date.value.precision == "day":
                yield Dated(date.value.start, sentence), text[: date.start], text[date.end :]
