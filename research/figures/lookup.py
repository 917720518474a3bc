"""The series of a measure, and the measures that there are."""

from ...core.errors import NotFoundError, UsageError
from ..retrieval.index import Index
from .asking import Asked
from .lines import lines_of
from .results import Measure, Series
from .series import Accounts
from .subjects import Subject, named_in, subjects_of

LONGEST_MEASURE = 200


def find_series(
    index: Index, measure: str, subject: str | None = None, months: int | None = None
) -> list[Series]:
    """Find a measure's series, one for each subject, unit and duration. `measure` may name a subject."""
    if not measure.strip() or len(measure) > LONGEST_MEASURE:
        raise UsageError(f"Name a measure, such as revenue, in at most {LONGEST_MEASURE} characters.")
    asked = Asked(measure)
    subjects = _subjects(index, subject)
    named = named_in(measure, subjects)
    found = _series(index, asked, named, named) or _series(index, asked, subjects, [])
    return [series for series in found if months in (None, series.duration_months)]


def list_measures(index: Index, subject: str | None = None) -> list[Measure]:
    """List each subject's measures, first those that the most documents give."""
    return [
        Measure(each.name, line.text, line.unit, line.documents, len(line.findings))
        for each in _subjects(index, subject)
        for line in sorted(lines_of(index, each), key=lambda line: (-line.documents, -line.largest))
        if line.text
    ]


def _series(index: Index, asked: Asked, subjects: list[Subject], named: list[Subject]) -> list[Series]:
    found: list[Series] = []
    for subject in subjects:
        accounts = Accounts(index, subject, lines_of(index, subject))
        found += accounts.named(asked.text) or _understood(asked, accounts, named)
    return found


def _understood(asked: Asked, accounts: Accounts, named: list[Subject]) -> list[Series]:
    terms = asked.terms(named)
    chosen = asked.choose(accounts, terms)
    return [] if asked.unread(terms, chosen) else [series for each in chosen for series in each.series]


def _subjects(index: Index, name: str | None) -> list[Subject]:
    subjects = subjects_of(index)
    if name is None:
        return subjects
    if named := named_in(name, subjects):
        return named
    known = ", ".join(each.name for each in subjects[:10] if each.name)
    raise NotFoundError(
        f"No document gives figures for {name}." + (f" Some do for {known}." if known else "")
    )
