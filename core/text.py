"""Words, as every layer compares them."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import Stemmer

WORD_LISTS = Path(__file__).parent / "words"


def word_list(path: Path) -> frozenset[str]:
    """The words of a file. A line that starts with # is a comment."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


STOP_WORDS = word_list(WORD_LISTS / "stop_words.txt")

# Latin, Greek and Cyrillic accents, and the marks that Hebrew and Arabic are mostly written without.
# Those of other scripts tell words apart.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]")
# Letters that writers use for one another: Arabic and Persian keyboards differ in theirs.
_VARIANTS = str.maketrans("øØłŁđĐıٱىیک", "oOlLdDiاييك")
# \w leaves out the vowel marks of the scripts of India and South-East Asia.
_VOWEL_MARKS = "\u0900-\u0963\u0966-\u0e3a\u0e47-\u0e4e\u0eb1-\u0ecd\u102b-\u103e\u17b6-\u17d3"
_WORD = re.compile(rf"(?:[^\W_]|[{_VOWEL_MARKS}])+")


def unaccented(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).translate(_VARIANTS)


def written_words(text: str) -> list[str]:
    """Runs of letters and digits, without accents, in the case that they were written in."""
    return _WORD.findall(unaccented(text))


def words_as_spelt(text: str) -> list[str]:
    """Split text into words with their accents, which the stemmers of other languages go by."""
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKC", text)))


def words(text: str) -> list[str]:
    return [word.casefold() for word in written_words(text)]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and is cheap to make.
    return Stemmer.Stemmer("english", 0).stemWord(word)


def stems(text: str) -> set[str]:
    """The stems of the words that carry meaning."""
    return {stem(word) for word in words(text) if word not in STOP_WORDS}


def capitalised(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, this leaves the names alone."""
    return text[:1].upper() + text[1:]


def shortened(text: str, length: int = 60) -> str:
    """Cut text to one line of at most `length` characters, for a caption or a table cell."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"
