"""Amounts of money and calendar dates, in the spellings that people use."""

from .dates import WrittenDate, find_dates, last_day, settle_day_order
from .money import Amount, currency_of, find_amounts, parse_number

__all__ = [
    "Amount",
    "WrittenDate",
    "currency_of",
    "find_amounts",
    "find_dates",
    "last_day",
    "parse_number",
    "settle_day_order",
]
