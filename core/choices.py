"""Turns a word that a user typed into one of a fixed set."""

from enum import StrEnum
from typing import TypeVar

from .errors import UsageError

Choice = TypeVar("Choice", bound=StrEnum)


def choose(choices: type[Choice], word: str, noun: str) -> Choice:
    """Find the choice that the word names, in any case, or raise an error that lists them."""
    for choice in choices:
        if choice.casefold() == word.casefold():
            return choice
    raise UsageError(f"There is no {noun} {word}. Choose from {', '.join(choices)}.")
