"""The words in which two statements differ."""

import re
import unicodedata
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from ...core.text import shortened

LONGEST_SHOWN = 80
MOST_SHOWN = 3
# A word, a figure with its marks, an address, or a sign that carries meaning. Other punctuation carries none.
_TOKEN = re.compile(
    r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?<![\w)])[-−](?=[$€£]?\d)|\d+(?:[.,:/]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)?"
    r"|[^\w\s.,;:!?'’‘\"“”()\[\]{}/\\|*_•·▪◦…`~\-‐‑–—]"
)


@dataclass(frozen=True)
class Difference:
    """What the first statement has in some place, and what the second has there. One may be empty."""

    before: str
    after: str

    def __str__(self) -> str:
        before, after = (f"“{shortened(each, LONGEST_SHOWN)}”" for each in (self.before, self.after))
        return (
            f"{before} → {after}"
            if self.before and self.after
            else f"drops {before}"
            if self.before
            else f"adds {after}"
        )


def tokens(text: str) -> list[str]:
    """Equal for two texts that differ only in case, spacing, typography or punctuation."""
    return [_folded(token[0]) for token in _TOKEN.finditer(text)]


def differing_places(first: str, second: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Find each stretch that differs, as its start and end in the first text and in the second."""
    found = [list(_TOKEN.finditer(text)) for text in (first, second)]
    ours, theirs = ([_folded(token[0]) for token in side] for side in found)
    places, a, b = [], 0, 0
    for block in Indel.opcodes(ours, theirs).as_matching_blocks():
        if (a, b) != (block.a, block.b):
            places.append((_stretch(found[0][a : block.a]), _stretch(found[1][b : block.b])))
        a, b = block.a + block.size, block.b + block.size
    return places


def differences(first: str, second: str) -> list[Difference]:
    return [
        Difference(first[slice(*ours)], second[slice(*theirs)])
        for ours, theirs in differing_places(first, second)
    ]


def described(found: list[Difference]) -> str:
    """The longest few, in the order of the text."""
    longest = sorted(found, key=lambda each: -len(each.before) - len(each.after))[:MOST_SHOWN]
    return "; ".join(str(each) for each in dict.fromkeys(found) if each in longest)


def _folded(token: str) -> str:
    return unicodedata.normalize("NFKC", token).casefold().replace("’", "'").replace("−", "-")


def _stretch(found: list[re.Match[str]]) -> tuple[int, int]:
    return (found[0].start(), found[-1].end()) if found else (0, 0)
