"""The terms of keyword search, as a passage is indexed by them and as a query asks for them.

Lucene's analyzer stems English, and takes each Chinese character for a word. This adds what other
languages need: their own stems, and pairs of characters where spaces do not mark the words.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import Stemmer

from .text import STOP_WORDS, unaccented, words, words_as_spelt

# Characters. Lucene refuses over 1,024 terms, and in Chinese each character is one.
LONGEST_QUERY = 1000
MOST_OTHER_TERMS = 150

_IDEOGRAPHS = "\u3041-\u3096\u3400-\u9fff"  # with hiragana, which Lucene splits in the same way
# Thai, Lao, Burmese, Khmer and katakana run on, and Korean attaches its particles.
_RUN_ON = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u30a1-\u30fc\uac00-\ud7a3"
_IDEOGRAPH_RUN, _RUN = re.compile(f"[{_IDEOGRAPHS}]+"), re.compile(f"[{_RUN_ON}]+")
_CHARACTER = re.compile(r"\w\W*")  # a letter with its marks
_HANGUL = re.compile("[\uac00-\ud7a3]")


def indexed_terms(text: str, language: str) -> str:
    """Give the terms to index. The words come first and in order, so that a phrase can be found."""
    return " ".join([*words(text), *_pairs(text), *_stems(text, language)])


def query_terms(text: str, languages: Iterable[str]) -> str:
    """Turn typed text into a keyword query.

    In Lucene's syntax, but made of folded words alone, so that nothing typed is syntax. A word or two do not
    show their language, so they are stemmed in each of the workspace's.
    """
    plain = " ".join(word for word in words(text) if word not in STOP_WORDS)
    phrases = [f'"{a}{b}"' for run in _IDEOGRAPH_RUN.findall(plain) for a, b in pairwise(run)]
    stems = [stem for language in languages for stem in _stems(text, language)]
    others = list(dict.fromkeys([*phrases, *_pairs(text), *stems]))[:MOST_OTHER_TERMS]
    room = LONGEST_QUERY - 2 * len(others)
    return " ".join([_IDEOGRAPH_RUN.sub(lambda run: f" {' '.join(run[0])} ", plain)[:room], *others]).strip()


def _pairs(text: str) -> Iterator[str]:
    """Yield pairs of neighbouring characters, and a Korean word's first syllable, which may be all of it."""
    for run in () if text.isascii() else _RUN.findall(unaccented(text)):
        yield from (a + b for a, b in pairwise(_CHARACTER.findall(run)))
        if _HANGUL.match(run):
            yield run[0]


def _stems(text: str, language: str) -> list[str]:
    """Stem the words, and mark each with its language, so that it meets no word of another."""
    if language == "en" or not _has_stemmer(language):
        return []
    spelt = [word for word in words_as_spelt(text.lower()) if word not in STOP_WORDS and not word.isdigit()]
    return [f"{language}_{unaccented(stem)}" for stem in Stemmer.Stemmer(language, 0).stemWords(spelt)]


@lru_cache
def _has_stemmer(language: str) -> bool:
    try:
        Stemmer.Stemmer(language, 0)
    except KeyError:
        return False
    return True
