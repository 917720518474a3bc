"""Amounts of money and calendar dates, in the spellings that people use."""

from .dates import WrittenDate, find_dates, last_day, settle_day_order, settle_year_end
from .money import Amount, currency_in_note, currency_of, find_amounts, parse_number, settle_currency

__all__ = [
    "Amount",
    "WrittenDate",
    "currency_in_note",
    "currency_of",
    "find_amounts",
    "find_dates",
    "last_day",
    "parse_number",
    "settle_currency",
    "settle_day_order",
    "settle_year_end",
]
