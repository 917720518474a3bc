"""Reduces a wording to terms, so that two wordings of one thing come out equal."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from ...core.text import STOP_WORDS, stem, words
from .patterns import whole_words

DATA = tomllib.loads(Path(__file__).with_name("measures.toml").read_text(encoding="utf-8"))
MEASURES = frozenset(DATA["measures"])
STANDING = frozenset(DATA["standing"].split())
CHANGING = frozenset(DATA["changing"].split())
RECURRING = frozenset(DATA["recurring"].split())

_FILLERS = (STOP_WORDS - set(DATA["significant"].split())) | set(DATA["fillers"].split())
_PLAIN_HEADINGS = {stem(word) for word in DATA["plain_headings"].split()}
_WORDINGS: dict[str, str] = DATA["measures"] | DATA["synonyms"]
_KNOWN = whole_words(*(f"(?P<{term}>{wording}|{term})" for term, wording in _WORDINGS.items()))
_OPPOSITE = whole_words(*(f"(?P<{term}>{wording})" for term, wording in DATA["opposites"].items()))


# The labels of a table come again in each of its columns.
@lru_cache(maxsize=10_000)
def terms_of(text: str) -> frozenset[str]:
    known = {str(match.lastgroup) for match in _KNOWN.finditer(text)}
    rest = _KNOWN.sub(" ", text)
    # "Site A" is not "Site B", although "a" is a stop word.
    letters = {letter.lower() for letter in re.findall(r"(?<=\w )[A-Z]\b", rest)}
    return frozenset(known | letters | {stem(word) for word in words(rest) if word not in _FILLERS})


def heading_terms(heading: str) -> frozenset[str]:
    """Take a heading's terms, without numbers, which differ between two versions of one document."""
    return frozenset(term for term in terms_of(heading) - _PLAIN_HEADINGS if term.isalpha() and len(term) > 1)


def in_positive_words(text: str) -> tuple[str, int]:
    """Put "safe" for "unsafe" and the like, and count such changes."""
    return _OPPOSITE.subn(lambda match: f"is {match.lastgroup}", text)


def label_of(text: str, names: Iterable[str]) -> str:
    """The words of a measure as written, without the small ones, and with capitals only for names."""
    proper = {word for name in names for word in name.split()}
    written = re.findall(r"[^\W_][\w&/-]*", text)
    kept = [word for word in written if word.casefold() not in _FILLERS or word in ("per", "of", "and")]
    label = " ".join(word.lower() if word.istitle() and word not in proper else word for word in kept)
    return re.sub(r"^(?:(?:of|and|per) )+|(?: (?:of|and|per))+$", "", label)
