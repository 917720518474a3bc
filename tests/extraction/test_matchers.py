"""The matchers of numbers, dates and quotes, on values written in every way that they claim to know."""

import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evigraph.core.extraction import CalendarDate, Citation, Extraction, Finding, Kind, Passage, Tier
from evigraph.core.tables import TableCell
from evigraph.extraction.claims.vetting import Grounds
from evigraph.extraction.language.dates import find_dates
from evigraph.extraction.language.money import find_amounts
from evigraph.extraction.quotes import verified
from evigraph.extraction.tables.cells import Notation, typed

cents = st.integers(1, 10**13).map(lambda number: Decimal(number) / 100)
# The mark between thousands, and the one before the decimals.
marks = st.sampled_from([(",", "."), (".", ","), (" ", ","), ("’", "."), ("", ".")])
days = st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 12, 31))
DAY_FIRST = ["{:%Y-%m-%d}", "{0.day} {0:%B %Y}", "{:%d-%b-%Y}", "{:%d.%m.%Y}", "{:%d/%m/%Y}"]
MONTH_FIRST = ["{0:%B} {0.day}, {0.year}", "{:%b. %d %Y}", "{0.month}/{0.day}/{0.year}"]
frames = st.sampled_from(["{}", "It is {}.", "Agreed ({}), as before", "Total: {}; see below"])
phrases = st.lists(
    st.sampled_from(["rent", "wages", "fees", "rose", "fell", "sharply"]), min_size=1, max_size=6
)


def written(number, marks):
    return f"{number:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})


@given(cents, marks, st.sampled_from(["€{}", "EUR {}", "{} €", "{} euros"]), frames)
def test_an_amount_is_read_back_however_it_is_written(number, marks, form, frame):
    amount = form.format(written(number, marks))
    text = frame.format(amount)

    [found] = find_amounts(text)

    assert (found.value.amount, found.value.currency) == (float(number), "EUR")
    assert text[found.start : found.end] == amount


@given(st.integers(10**6, 10**9), st.integers(0, 2), st.sampled_from(["m", "M", " million"]))
def test_a_rounded_amount_allows_for_the_true_one(true, decimals, scale):
    [found] = find_amounts(f"${true / 1e6:.{decimals}f}{scale}")

    assert abs(found.value.amount - true) <= found.tolerance == 10 ** (6 - decimals) / 2


@given(cents, marks, st.sampled_from([("{}", 1), ("({})", -1), ("-{}", -1), ("{}-", -1), ("−€{}", -1)]))
def test_a_cell_keeps_its_value_and_its_sign(number, marks, signed):
    cell = TableCell(0, 0, signed[0].format(written(number, marks)))

    assert typed(cell, "", 1, Notation(marks[1] == ",", None)).value == pytest.approx(
        signed[1] * float(number)
    )


@given(days, st.sampled_from(DAY_FIRST + MONTH_FIRST), frames)
def test_a_date_is_read_back_however_it_is_written(day, form, frame):
    text = frame.format(form.format(day))

    [found] = find_dates(text, day_first=form in DAY_FIRST)

    assert (found.value, text[found.start : found.end]) == (CalendarDate(day, "day"), form.format(day))


@given(st.text("ab é😀\n", max_size=8), st.integers(-9, 9), st.integers(-9, 12), st.booleans())
def test_a_quote_is_kept_only_if_it_stands_at_its_offsets(text, start, end, is_altered):
    citation = Citation(0, start, end, text[start:end] + "x" * is_altered)
    finding = Finding("A claim.", citation, Tier.CONFIRMED, 1)

    checked = verified(Extraction("Title", None, Kind.REPORT, (Passage(text),), findings=(finding,)))

    stands = 0 <= start < end <= len(text) and not is_altered
    assert (len(checked.findings), checked.dropped_quotes) == (stands, not stands)


@given(phrases, phrases)
def test_a_models_quotation_passes_only_with_its_words_in_the_sources_order(source, quoted):
    stands = f" {' '.join(quoted)} " in f" {' '.join(source)} "

    inventions = Grounds([",\n".join(source).capitalize()]).inventions(f"it says “{' '.join(quoted)}”")

    assert bool(inventions) != stands
