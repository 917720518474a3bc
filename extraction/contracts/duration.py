"""How long a contract lasts: a period, a last day, or both."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..language.dates import find_dates
from .periods import DAY, Period, find_periods
from .wording import PATTERNS

# In characters: from a subject to its verb, and from the verb to its period or date.
REACH = 200
_ASIDE = re.compile(r"\([^()]{12,}\)|,\s*(?:unless|subject to|except|save)\b[^,;]*,", re.IGNORECASE)


@dataclass(frozen=True)
class Term:
    sentence: str
    period: Period
    is_from_the_start: bool = True  # as against "from the date of disclosure"
    names_the_end: bool = False  # "ends two years after", as against "runs for two years"

    def first_day(self, day_first: bool | None) -> datetime.date | None:
        """Find the day on which its own sentence says it starts, which may not be the contract's date."""
        start = PATTERNS["starts"].search(self.sentence)
        dates = find_dates(self.sentence[start.end() :], day_first) if start else []
        return next(
            (each.value.start for each in dates[:1] if each.value.precision == "day" and each.start < 25),
            None,
        )

    def last_day(self, effective: datetime.date) -> datetime.date:
        return self.period.after(effective) - (0 if self.names_the_end else 1) * DAY


def find_term(sentences: list[str]) -> Term | None:
    timed = [sentence for sentence in sentences if PATTERNS["length"].search(sentence)]
    for sentence in timed:
        period = next(iter(find_periods(sentence)), None)
        if period and PATTERNS["named_term"].search(sentence[: period.start]):
            return Term(sentence, period)
    terms = (term for subject in ("subject", "duties") for each in timed for term in _terms(each, subject))
    return next(terms, None)


def find_expiry(
    sentences: list[str], effective: datetime.date | None, day_first: bool | None
) -> tuple[datetime.date, str] | None:
    for sentence in sentences:
        text = _without_asides(sentence)
        for date in find_dates(sentence, day_first):
            if date.value.precision != "day" or (effective and date.value.start <= effective):
                continue
            before, after = sentence[: date.start], sentence[date.end :]
            is_named = PATTERNS["named_end_before"].search(before) or PATTERNS["named_end_after"].match(after)
            if is_named or _ends_on(text, date.start):
                return date.value.start, sentence
    return None


def _terms(sentence: str, subject: str) -> Iterator[Term]:
    text = _without_asides(sentence)
    # Duties that outlive the talks, but are counted from the contract's date, still give its term.
    if any(PATTERNS["from_the_start"].match(text[period.end :]) for period in find_periods(text)):
        text = re.sub("(?i)surviv", "      ", text)
    for verb in _verbs(text, subject):
        period = next(iter(find_periods(text, verb.end())), None)
        if period is None or not _is_joined(text, verb.end(), period.start):
            continue
        after = text[period.end :]
        if any(PATTERNS[cue].match(after) for cue in ("from_the_end", "notice_after", "before_the_end")):
            continue
        if after.startswith(" thereafter") and not PATTERNS["starts"].search(text, 0, period.start):
            continue
        ends = PATTERNS["ends"].search(text, verb.start(), period.start)
        yield Term(
            sentence,
            period,
            is_from_the_start=not PATTERNS["from_an_event"].match(after),
            names_the_end=bool(ends) or "anniversary" in text[period.start : period.end + 12].lower(),
        )


def _ends_on(text: str, date: int) -> bool:
    if not PATTERNS["before_an_end_date"].search(text[:date]):
        return False
    for verb in _verbs(text, "subject"):
        says_end = verb.re is PATTERNS["ends"] or re.search(
            r"(?i)\b(?:until|till|through|to)\b[^\d]*$", text[verb.end() : date]
        )
        if says_end and _is_joined(text, verb.end(), date):
            return True
    return False


def _verbs(text: str, subject: str) -> list[re.Match[str]]:
    """The verbs of lasting and of ending that are said of the contract."""
    subjects = [
        match
        for match in PATTERNS[subject].finditer(text)
        if not PATTERNS["not_the_subject"].search(text[: match.start()][-40:])
    ]
    if not subjects:
        return []
    verbs = [*PATTERNS["lasts"].finditer(text), *PATTERNS["ends"].finditer(text)]
    return [
        verb
        for verb in sorted(verbs, key=lambda verb: verb.start())
        if any(_is_joined(text, each.end(), verb.start()) for each in subjects)
    ]


def _is_joined(text: str, start: int, end: int) -> bool:
    return 0 <= end - start <= REACH and not PATTERNS["interruption"].search(text, start, end)


def _without_asides(text: str) -> str:
    """Blank out the asides, and keep the length, so that offsets hold."""
    return _ASIDE.sub(lambda aside: " " * len(aside[0]), text.replace("\n", " "))
