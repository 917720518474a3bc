"""Works out which of a contract's terms a sentence of an amendment changes."""

import re
from collections.abc import Mapping, Sequence

from ...core.contracts import Contract
from ..language.dates import find_dates
from .periods import DAY, Period, find_periods
from .terms import Stated, Terms, ending_on, find_terms, notice_terms, renewal_terms
from .wording import PATTERNS

# A clause's number, where it opens a line or a sentence: "8.2 Notice.", "3. Term".
_CLAUSE_NUMBER = re.compile(
    r"(?:^|(?<=[.:] ))(?:(?i:clause|section|article) )?(\d{1,2}(?:\.\d+)*)\.? +(?=[A-Z(“\"])", re.MULTILINE
)
_UNITS = {"term_months": "months", "renewal_months": "months", "notice_days": "days"}


def clause_at(heading: str | None, text: str, position: int) -> str | None:
    """The number of the clause in which a sentence of a passage starts."""
    numbers = [each[1] for each in _CLAUSE_NUMBER.finditer(text) if each.start() <= position]
    return next(reversed(numbers or _CLAUSE_NUMBER.findall(heading or "")), None)


def refers_to(sentence: str, clause: str | None) -> bool:
    """Whether a sentence names this clause, a part of it, or the one that it is part of."""
    named = [f"{number}." for number in PATTERNS["clause"].findall(sentence)]
    return bool(clause) and any(
        f"{clause}.".startswith(each) or each.startswith(f"{clause}.") for each in named
    )


def is_about_the_amendment(sentence: str) -> bool:
    """Whether it is about the amendment itself, whose own law leaves the contract's as it is."""
    return bool(PATTERNS["the_amendment"].search(sentence)) and not PATTERNS["extension"].search(sentence)


def changes_in(sentence: str, history: Sequence[Contract], clauses: Mapping[str, str | None]) -> Terms:
    """The terms that the sentence changes.

    `history` has them as signed and after each change, and `clauses` the number of each one's clause.
    """
    now = history[-1]
    if is_about_the_amendment(sentence):
        return {}
    if swapped := _swapped(sentence, now, clauses):
        return swapped
    terms = _extended(sentence, now) or find_terms([sentence], now.effective, None) or _notice(sentence)
    # An amendment recites what was agreed before, and that changes nothing.
    is_recited = any(all(getattr(then, name) == terms[name].value for name in terms) for then in history)
    return {} if is_recited else terms


def _swapped(sentence: str, now: Contract, clauses: Mapping[str, str | None]) -> Terms:
    """Read a change that gives a term's present value and one other: from 30 days to 60 days."""

    def is_about(name: str) -> bool:
        return refers_to(sentence, clauses.get(name)) or bool(PATTERNS[f"about_{name}"].search(sentence))

    days = [each.value.start for each in find_dates(sentence) if each.value.precision == "day"]
    if now.expires in days and max(days) != min(days) and is_about("expires"):
        new = next(day for day in reversed(days) if day != now.expires)
        return ending_on(new, sentence, now.effective) if new != now.effective else {}
    periods = find_periods(sentence)
    for name in ("notice_days", "renewal_months", "term_months"):
        others = [each for each in periods if getattr(each, _UNITS[name]) != getattr(now, name)]
        if len(periods) == 2 and len(others) == 1 and is_about(name) and _are_alike(sentence, *periods):
            return _period_terms(name, others[0], sentence, now)
    return {}


def _are_alike(sentence: str, first: Period, second: Period) -> bool:
    """False for a restated clause that has a renewal's length and its notice."""
    between = sentence[first.end : second.start]
    return not any(PATTERNS[cue].search(between) for cue in ("condition", "about_renewal_months"))


def _period_terms(name: str, period: Period, sentence: str, now: Contract) -> Terms:
    if name != "term_months":
        return (notice_terms if name == "notice_days" else renewal_terms)(period, sentence)
    expires = now.effective and Stated(period.after(now.effective) - DAY, sentence, is_computed=True)
    return {"term_months": Stated(period.months, sentence)} | ({"expires": expires} if expires else {})


def _extended(sentence: str, now: Contract) -> Terms:
    """Read an extension of the term: until 31 May 2027, by twelve months, or to three years."""
    cue = PATTERNS["extension"].search(sentence)
    if not cue or not PATTERNS["subject"].search(sentence) or PATTERNS["open_extension"].search(sentence):
        return {}
    days = [each.value.start for each in find_dates(sentence[cue.end() :]) if each.value.precision == "day"]
    if later := [day for day in days if not now.expires or day > now.expires + DAY]:
        return ending_on(max(later), sentence, now.effective)
    period = next(iter(find_periods(sentence, cue.end())), None)
    if period and sentence[: period.start].endswith(" to "):
        return _period_terms("term_months", period, sentence, now)
    if not (period and now.expires):
        return {}
    terms = ending_on(period.after(now.expires + DAY) - DAY, sentence, now.effective)
    return {name: each._replace(is_computed=True) for name, each in terms.items()}


def _notice(sentence: str) -> Terms:
    """Read a new notice period, as in: The notice period in clause 8 is increased to 60 days."""
    periods = find_periods(sentence)
    return notice_terms(periods[-1], sentence) if periods and "notice period" in sentence.lower() else {}
