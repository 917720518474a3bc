import datetime
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evigraph.core.extraction import CalendarDate, Money
from evigraph.extraction.language.dates import find_dates, last_day, settle_day_order, settle_year_end
from evigraph.extraction.language.money import find_amounts


@pytest.mark.parametrize(
    ("written", "amount", "currency"),
    [
        ("€4.2m", 4_200_000, "EUR"),
        ("EUR 4.200.000", 4_200_000, "EUR"),
        ("4 200 000 euros", 4_200_000, "EUR"),
        ("1.200,50 €", 1200.5, "EUR"),
        ("$1.5 billion", 1.5e9, "USD"),
        ("$1.875 billion", 1.875e9, "USD"),
        ("C$1,200.50", 1200.5, "CAD"),
        ("£350k", 350_000, "GBP"),
        ("4,2 Mio. €", 4_200_000, "EUR"),
        ("two million euros", 2e6, "EUR"),
    ],
)
def test_an_amount_has_its_value_in_every_usual_spelling(written, amount, currency):
    text = f"It cost {written}, all told."

    (found,) = find_amounts(text)

    assert (text[found.start : found.end], found.value) == (written, Money(amount, currency))


def test_the_lower_end_of_a_range_takes_the_scale_of_the_upper():
    assert [found.value.amount for found in find_amounts("from $2 to $3 million")] == [2e6, 3e6]


@pytest.mark.parametrize(
    ("written", "start", "precision"),
    [
        ("30/11/2025", "2025-11-30", "day"),
        ("11/30/2025", "2025-11-30", "day"),
        ("2025-11-30", "2025-11-30", "day"),
        ("Nov. 30, 2025", "2025-11-30", "day"),
        ("30th day of November, 2025", "2025-11-30", "day"),
        ("30-Nov-2025", "2025-11-30", "day"),
        ("November 2025", "2025-11-01", "month"),
        ("Q3 2025", "2025-07-01", "quarter"),
        ("Q3 FY24", "2024-07-01", "quarter"),
        ("3Q24", "2024-07-01", "quarter"),
        ("12-Mar-24", "2024-03-12", "day"),
        ("09.02.24", "2024-02-09", "day"),
        ("2025/3/4", "2025-03-04", "day"),
        ("1998", "1998-01-01", "year"),
    ],
)
def test_a_date_has_its_value_and_its_precision(written, start, precision):
    (found,) = find_dates(f"It was ready by {written}.")

    assert found.value == CalendarDate(datetime.date.fromisoformat(start), precision)


@pytest.mark.parametrize(
    "text",
    [
        "next Tuesday",
        "31/02/2025",
        "2000 boats",
        "RFC 2045",
        "version 1.2.2024.7",
        "clause 12.10.11",
        "Lua 5.3.10",
        "20-11-17",
    ],
)
def test_what_has_no_calendar_value_is_no_date(text):
    assert find_dates(text) == []


def test_one_unambiguous_date_settles_the_order_of_day_and_month():
    day_first = settle_day_order(["Signed 03/04/2025.", "Due 12/31/2025."])

    (found,) = find_dates("03/04/2025", day_first)

    assert (found.value.start, found.is_ambiguous) == (datetime.date(2025, 3, 4), False)


def test_a_quarter_ends_with_its_third_month():
    assert last_day(CalendarDate(datetime.date(2025, 7, 1), "quarter")) == datetime.date(2025, 9, 30)


@given(st.lists(st.sampled_from(["$", "€", "1", "20", "000", "2025", ",", ".", "/", " ", "m", "May", "Q1"])))
def test_values_never_overlap_whatever_the_text(parts):
    for found in (find_amounts("".join(parts)), find_dates("".join(parts))):
        assert all(first.end <= second.start for first, second in pairwise(found))


@pytest.mark.parametrize(
    ("note", "first", "last"),
    [
        ("Our financial year ends on 31 March.", "2023-10-01", "2023-12-31"),
        ("For the fiscal year ended October 1, 2022", "2024-04-01", "2024-06-30"),
        ("The year went well.", "2024-07-01", "2024-09-30"),
    ],
)
def test_a_fiscal_quarter_is_placed_by_the_end_of_the_fiscal_year(note, first, last):
    (found,) = find_dates("Q3 FY24", year_end=settle_year_end([note]))

    assert (str(found.value.start), str(last_day(found.value))) == (first, last)


def test_a_shared_sign_means_the_documents_own_currency():
    assert [found.value.currency for found in find_amounts("$5, US$6 or €7", "AUD")] == ["AUD", "USD", "EUR"]


def test_an_address_in_the_united_states_puts_the_month_first():
    assert settle_day_order(["Dayton, OH 45402", "Date: 03/04/2025"]) is False
