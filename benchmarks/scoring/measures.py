"""How texts are compared and hits are counted. None of it is the product's, which must not judge itself."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

ARTICLES = {"a", "an", "the"}
TITLES_AND_LEGAL_FORMS = {
    "mr",
    "ms",
    "mrs",
    "dr",
    "inc",
    "corp",
    "corporation",
    "co",
    "llc",
    "ltd",
    "lp",
    "plc",
}


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    gold: int = 0

    def add(self, found: Iterable[Hashable], gold: Iterable[Hashable]) -> "Tally":
        ours, theirs = Counter(found), Counter(gold)
        self.right += (ours & theirs).total()
        self.found += ours.total()
        self.gold += theirs.total()
        return self

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.found + self.gold)

    def figures(self, name: str) -> dict[str, float]:
        return {
            f"{name}_precision": percent(self.right, self.found),
            f"{name}_recall": percent(self.right, self.gold),
            f"{name}_f1": self.f1,
        }


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def words(text: str) -> list[str]:
    """Without case, accents, punctuation or articles."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return [word for word in re.findall(r"[^\W_]+", letters.casefold()) if word not in ARTICLES]


def key(text: str) -> str:
    return "".join(words(text))


def name_key(text: str) -> str:
    """A name without its title, legal form or bracketed short form."""
    bare = re.sub(r"\(.*?\)|['’]s$|\.", "", text)
    return "".join(word for word in words(bare) if word not in TITLES_AND_LEGAL_FORMS)


def overlap(first: str, second: str) -> float:
    """The F1 of their words, from 0 to 1."""
    ours, theirs = Counter(words(first)), Counter(words(second))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)
