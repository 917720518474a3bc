"""Whether two documents are versions of one, and which is the later.

Shared text cannot tell: one policy for two offices shares more than a policy and its rewrite. So names,
titles and kinds decide, and shared text confirms. Two documents that nothing puts in order are not versions.
"""

import datetime
from dataclasses import dataclass
from functools import cached_property

from ...core.extraction import CalendarDate, Kind
from ...core.languages import ENGLISH
from ...extraction.language.dates import last_day
from .fingerprints import overlap
from .labels import COPIED, LATER, RETIRED, Label
from .members import Member

# Shares of the shorter text that the other has too.
SOME_TEXT, MUCH_TEXT, MOST_TEXT = 0.08, 0.25, 0.5
NEVER_REVISED = (Kind.EMAIL, Kind.FILING)


@dataclass(frozen=True)
class Standing:
    """What a document's path, title and text say of its place among its versions."""

    marks: frozenset[str]
    number: tuple[int, ...] | None
    named_date: CalendarDate | None
    date: datetime.date | None

    @classmethod
    def of(cls, member: Member, other: Member) -> "Standing":
        labels = (member.title_label, member.name_label, member.folder_label(other))
        return cls(
            marks=frozenset().union(*(label.marks for label in labels)),
            number=next((label.number for label in labels if label.number), None),
            named_date=next((label.date for label in labels if label.date), None),
            date=member.date,
        )


class VersionPair:
    """How `old` stands to `new`."""

    def __init__(self, old: Member, new: Member) -> None:
        self.old, self.new = old, new
        self._old, self._new = Standing.of(old, new), Standing.of(new, old)

    @cached_property
    def overlap(self) -> float:
        return overlap(self.old.fingerprint, self.new.fingerprint)

    @property
    def has_same_name(self) -> bool:
        return _are_same(self.old.name_label, self.new.name_label)

    @property
    def has_same_title(self) -> bool:
        return _are_same(self.old.title_label, self.new.title_label)

    @property
    def is_succession(self) -> bool:
        """Whether `new` is a later version of `old`, going by their names or titles."""
        if not (self.is_ordered and self._is_one_document):
            return False
        if self.has_same_name and (self.is_marked or self._has_rules):
            is_confirmed = self.has_same_title or not self.old.title_label.identity
            return (is_confirmed and (self.is_marked or self.old.is_standing)) or self.overlap >= SOME_TEXT
        return self.has_same_title and self.overlap >= (SOME_TEXT if self.is_marked else MUCH_TEXT)

    @property
    def is_ordered(self) -> bool:
        """Whether `new` is later, and the two are not records of two occasions."""
        if self.old.sha256 == self.new.sha256 or _order(self._old, self._new) <= 0:
            return False
        return not self._are_two_occasions and (self.is_marked or self._has_rules)

    @property
    def is_marked(self) -> bool:
        """Whether someone has labelled them as versions. Two dates alone may as well be two meetings."""
        old, new = self._old, self._new
        has_one_date = (old.named_date is None) != (new.named_date is None)
        return old.marks != new.marks or old.number != new.number or has_one_date

    @property
    def are_editions(self) -> bool:
        """Whether they are one text, of one day, that was edited without any clue to which came first."""
        old, new = self.old, self.new
        is_alike = self.has_same_title and old.date is not None and old.date == new.date
        if not is_alike or old.sha256 == new.sha256 or old.kind in (Kind.EMAIL, Kind.CONTRACT):
            return False
        return (old.kind is Kind.FILING or not differ_in_scope(old, new)) and self.overlap >= MOST_TEXT

    @property
    def since(self) -> datetime.date | None:
        """The day from which `new` holds: its own date, or the day after the last that is known of `old`."""
        old, new = self._old, self._new
        if start := new.date or (new.named_date and new.named_date.start):
            return start
        known = [day for day in (old.date, old.named_date and last_day(old.named_date)) if day]
        return max(known) + datetime.timedelta(days=1) if known else None

    @property
    def _has_rules(self) -> bool:
        """Whether both state standing rules or prices."""
        # Contracts do, but two of one name and different dates are as a rule with different parties.
        members = (self.old, self.new)
        if all(each.language != ENGLISH and _is_a_year(each.named_date) for each in members):
            # Rules are told by English words. But two years' reports would share less of their text.
            return self.overlap >= MOST_TEXT
        is_price_list = all(each.kind is Kind.PRICING and _is_a_year(each.named_date) for each in members)
        return self.old.kind is not Kind.CONTRACT and (is_price_list or all(m.is_standing for m in members))

    @property
    def _are_two_occasions(self) -> bool:
        old, new = self.old, self.new
        if old.kind in NEVER_REVISED or new.kind in NEVER_REVISED:
            return True
        if old.named_date == new.named_date:
            return False
        if not (old.named_date and new.named_date):
            return (
                old.kind is Kind.REPORT
                and bool(old.date and new.date)
                and old.date != new.date
                and not self._has_rules
            )
        is_meeting = old.kind is Kind.REPORT and old.title_label.date and not _is_a_year(old.title_label.date)
        return bool(is_meeting) or not self._has_rules

    @property
    def _is_one_document(self) -> bool:
        """False if their paths name two offices, clients or products."""
        old, new = self.old, self.new
        titled = old.title_label.identity & new.title_label.identity
        names = [each.name_label.identity - titled for each in (old, new)]
        if not self.is_marked:
            return names[0] == names[1] and not differ_in_scope(old, new)
        folders = [old.folder_label(new).identity, new.folder_label(old).identity]
        is_retired = bool(self._old.marks & RETIRED)
        return not (_each_has_its_own(*names) or (_each_has_its_own(*folders) and not is_retired))


def are_siblings(a: Member, b: Member) -> bool:
    """Whether they follow one pattern for two offices, sites or products, each with its own figures."""
    first, second = a.title_label.identity, b.title_label.identity
    is_one_pattern = first == second or 2 * len(first & second) >= min(len(first), len(second)) > 0
    if is_one_pattern and _each_has_its_own(*(frozenset(each.fingerprint.scope_names) for each in (a, b))):
        return True
    return (
        _each_has_its_own(first, second)
        and is_one_pattern
        and overlap(a.fingerprint, b.fingerprint) >= MUCH_TEXT
    )


def differ_in_scope(a: Member, b: Member) -> bool:
    """Whether each names something in its path or its opening fields that the other does not."""
    return _each_has_its_own(frozenset(a.fingerprint.scope_words), frozenset(b.fingerprint.scope_words))


def _each_has_its_own(a: frozenset[str], b: frozenset[str]) -> bool:
    return bool(a - b and b - a)


def _are_same(a: Label, b: Label) -> bool:
    return bool(a.identity) and a.identity == b.identity


def _is_a_year(date: CalendarDate | None) -> bool:
    return date is not None and date.precision == "year"


def _order(a: Standing, b: Standing) -> int:
    """Give 1 if `b` is the later, -1 if `a` is, or 0. The first clue that tells them apart decides."""
    clues = [
        (not a.marks & RETIRED, not b.marks & RETIRED),
        (a.number, b.number),
        (a.named_date and a.named_date.start, b.named_date and b.named_date.start),
        (a.date, b.date),
        (not a.marks & COPIED, not b.marks & COPIED),
        (bool(a.marks & LATER), bool(b.marks & LATER)),
        # A file without a number is the first version or, beside "v1", the working copy.
        (a.number or (1, 5), b.number or (1, 5)),
        (_year(a), _year(b)),
        (a.named_date is None, b.named_date is None),
    ]
    differing = [
        (first, second) for first, second in clues if None not in (first, second) and first != second
    ]
    return next((1 if second > first else -1 for first, second in differing), 0)


def _year(standing: Standing) -> int | None:
    day = standing.named_date.start if standing.named_date else standing.date
    return day and day.year
