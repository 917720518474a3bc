"""Whether a contract renews, and how much notice ends it."""

from dataclasses import dataclass
from typing import Literal

from .periods import Period, find_periods
from .wording import PATTERNS

Way = Literal["automatic", "optional", "none"]
# "Does not renew automatically" holds the words of an automatic renewal, so a denial is tried first.
_KINDS: dict[str, Way] = {
    "no_renewal": "none",
    "automatic_renewal": "automatic",
    "optional_renewal": "optional",
}


@dataclass(frozen=True)
class Renewal:
    sentence: str
    kind: Way
    period: Period | None  # of each further term


def find_renewal(sentences: list[str]) -> Renewal | None:
    """Find how it renews. An option counts for more than the statement that nothing renews by itself."""
    stated = [renewal for sentence in sentences if (renewal := _renewal(sentence))]
    return min(stated, key=lambda each: ("automatic", "optional", "none").index(each.kind), default=None)


def find_notice(sentences: list[str], renewal: Renewal | None) -> tuple[Period, str] | None:
    """The notice that stops a renewal, or else the one that ends the contract without cause."""
    renewing = [renewal.sentence] if renewal and renewal.kind == "automatic" else []
    for text in [*renewing, *sentences]:
        if not (text in renewing or PATTERNS["notice"].search(text)):
            continue
        ends_it = text in renewing or PATTERNS["ending_by_notice"].search(text)
        for period in find_periods(text):
            if PATTERNS["named_notice"].search(text[: period.start]):
                return period, text
            if ends_it and _is_notice(text, period) and not _is_for_cause(text, period):
                return period, text
    return None


def _renewal(text: str) -> Renewal | None:
    for pattern, kind in _KINDS.items():
        cue = PATTERNS[pattern].search(text)
        if not cue or PATTERNS["condition"].search(text[: cue.start()]):
            continue
        if not PATTERNS["renewed_thing"].search(text[: cue.end() + 30]):
            continue
        return Renewal(text, kind, None if kind == "none" else _further_term(text, cue.start()))
    return None


def _further_term(text: str, start: int) -> Period | None:
    periods = [period for period in find_periods(text, start) if not _is_notice(text, period)]
    if periods:
        return periods[0]
    for cue, unit in (("yearly", "year"), ("monthly", "month")):
        if found := PATTERNS[cue].search(text, start):
            return Period(*found.span(), 1, unit)
    return None


def _is_notice(text: str, period: Period) -> bool:
    after = text[period.end :]
    if PATTERNS["notice_after"].match(after) or PATTERNS["before_the_end"].match(after):
        return True
    lead = text[: period.start].lower().removesuffix("at least ").removesuffix("not less than ")
    return lead.endswith("notice of ")


def _is_for_cause(text: str, period: Period) -> bool:
    """Going by the part of the sentence, between semicolons, in which the period stands."""
    clause = text[: period.start].rpartition(";")[2] + text[period.start :].partition(";")[0]
    return bool(PATTERNS["for_cause"].search(clause))
