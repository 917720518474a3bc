"""Whose figures the documents give, and by which fiscal calendar."""

import calendar
import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from ...core.names import split_legal_form
from ...core.text import words
from ...graph.database import Row
from ..retrieval.index import Index

# A year of 52 or 53 weeks ends up to a week into the month after its own.
OVERRUN = datetime.timedelta(days=7)
# A document's own period has many of its figures; a column of future payments has few.
OWN_SHARE = 0.2

Month = int  # counted from the year 0


def month_of(date: datetime.date) -> Month:
    nominal = date - OVERRUN
    return nominal.year * 12 + nominal.month - 1


def end_of(month: Month) -> datetime.date:
    year, number = month // 12, month % 12 + 1
    return datetime.date(year, number, calendar.monthrange(year, number)[1])


@dataclass(frozen=True, eq=False)
class Subject:
    key: tuple[str, ...]  # the words of its name, without a legal form
    rows: list[Row]  # of figures/periods

    @cached_property
    def spellings(self) -> list[str]:
        return sorted({row["subject"] for row in self.rows}, key=lambda name: (-len(name), name))

    @property
    def name(self) -> str | None:
        return self.spellings[0] or None

    @property
    def has_tables(self) -> bool:
        return any(row["is_tabled"] for row in self.rows)

    @cached_property
    def filings(self) -> set[str]:
        return {row["document"] for row in self.rows if row["is_filing"]}

    @cached_property
    def own_months(self) -> dict[str, Month]:
        """The period that each document reports on."""
        counts: dict[str, Counter[Month]] = defaultdict(Counter)
        for row in self.rows:
            counts[row["document"]][month_of(self.real_end(row))] += row["figures"]
        return {
            document: max(
                month for month, count in months.items() if count >= OWN_SHARE * max(months.values())
            )
            for document, months in counts.items()
        }

    @cached_property
    def year_end(self) -> int:
        """The last month of its fiscal year, from 0 for January."""
        dated = [row for row in self.rows if row["is_tabled"] and not row["is_fiscal"]]
        latest = {row["document"]: month_of(row["end"]) for row in dated if row["months"] == 0}
        votes: list[Counter[int]] = [Counter(), Counter(), Counter()]
        for row in dated:
            month = month_of(row["end"])
            if row["months"] in (6, 9):
                votes[0][(month - row["months"]) % 12] += row["figures"]
            # An interim balance sheet stands beside that of the last year's end.
            elif row["months"] == 0 and row["is_filing"] and (latest[row["document"]] - month) % 12:
                votes[1][month % 12] += row["figures"]
            elif row["months"] == 12:
                votes[2][month % 12] += row["figures"]
        return next((each.most_common(1)[0][0] for each in votes if each), 11)

    def real_end(self, row: Row) -> datetime.date:
        """The graph dates "Q3 FY24" as if the fiscal year were the calendar's."""
        return end_of(self.fiscal(month_of(row["end"]))) if row["is_fiscal"] else row["end"]

    def fiscal(self, month: Month) -> Month:
        """Shift a calendar month to the fiscal year, which goes by the calendar year in which it ends."""
        return month - 11 + self.year_end

    def period_name(self, end: datetime.date, months: int) -> str:
        year, month = divmod(month_of(end) + 11 - self.year_end, 12)
        name = str(year) if self.year_end == 11 else f"FY{year}"
        if months in (0, 3) and month % 3 == 2:
            return f"{'End of ' * (months == 0)}Q{month // 3 + 1} {name}"
        if months == month + 1:
            return {6: f"H1 {name}", 12: name}.get(months, f"First {months} months of {name}")
        return f"{end:%B %Y}" if months <= 1 else f"{months} months to {end:%B %Y}"

    def month_of_file(self, quarter: int, year: int) -> Month | None:
        """People call a filing what its file is called, whatever the company calls that quarter."""
        named = {
            row["document"] for row in self.rows if {f"q{quarter}", str(year)} <= set(words(row["name"]))
        }
        months = {self.own_months[document] for document in named & self.filings}
        return months.pop() if len(months) == 1 else None


def subjects_of(index: Index) -> list[Subject]:
    """List the subjects, those with most figures first. Filters do not narrow what is known of calendars."""
    rows: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in index.graph.read("figures/periods"):
        rows[tuple(split_legal_form(row["subject"])[0])].append(row)
    subjects = [Subject(key, each) for key, each in rows.items()]
    return sorted(subjects, key=lambda subject: -sum(row["figures"] for row in subject.rows))


def named_in(text: str, subjects: list[Subject]) -> list[Subject]:
    """Find the subjects that a text names, by their first words: "Acme" is Acme Holdings."""
    padded = f" {' '.join(words(text))} "
    best: dict[str, tuple[int, Subject]] = {}
    for subject in subjects:
        key = subject.key[1:] if subject.key[:1] == ("project",) else subject.key
        length = max((n for n in range(1, len(key) + 1) if f" {' '.join(key[:n])} " in padded), default=0)
        if length and length > best.get(key[0], (0,))[0]:
            best[key[0]] = length, subject
    named = [subject for _, subject in best.values()]
    return [subject for subject in named if subject.has_tables] or named
