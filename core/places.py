"""Tells countries and regions from other places, by name."""

from .names import name_words
from .text import WORD_LISTS, word_list

_COUNTRIES = word_list(WORD_LISTS / "countries.txt")
_REGIONS = _COUNTRIES | word_list(WORD_LISTS / "regions.txt")


def is_country(name: str) -> bool:
    """Whether the name is that of a country or a continent."""
    return "_".join(name_words(name)) in _COUNTRIES


def is_region(name: str) -> bool:
    """Whether the place holds cities: a country, a state or province, or a group of countries."""
    return "_".join(name_words(name)) in _REGIONS
