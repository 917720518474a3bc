"""Sets words in rows by their height on the page, and parts each row where a new cell may start."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..drawing import Area, Rule
from ..lines import LINE_END_HYPHEN, Word, run_together

# In multiples of the type's size. A space is about a quarter.
CELL_GAP = 0.9
FIGURE_GAP = 0.42
LONGEST_LABEL = 14  # words
MARKER = re.compile(
    r"[^\w\s]|o|\(?\w{1,4}[.)]|\[\w+\]|\d{1,2}(\.\d+)*\.?|(?i:item|note|section|article) [\w.]+"
)
_SIGNS = frozenset("$€£¥")
_SPACE_AT_A_SIGN = re.compile(r"(?<=[$€£¥]) (?=[\d(—–-])|(?<=[\d)]) (?=%|\)%?$)")
_LEADER = re.compile(r"[.…·]{4,}$|^[.…·]+$|^[-_=]{5,}$")
_FIGURE = re.compile(
    r"[^\w]*\d[\d.,/ ±–-]*[^\w]*(?:[a-zA-Z]{1,2}|\(\w\)|[⁰¹²³⁴-⁹ᵃ-ᶻ,]+)?"
    r"|[$€£¥ ]*[-–—†‡#*]+ ?%?|(?i:n[./]?a\.?)"
    r"|\(?\d+\.\d+\)? [a-z]+"
)
_PERIOD = re.compile(r"(19|20)\d\d([-–/]\d\d(\d\d)?)?( ?\(\w\)|\W|[¹²³⁴-⁹])?|\d\d?[./]\d\d?[./]\d{2,4}")


class Phrase:
    """Words that stand together on one line."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.left, self.right = words[0].left, words[-1].right
        self.middle = (self.left + self.right) / 2
        self.text = " ".join([word.text for word in words])
        self.is_number = _FIGURE.fullmatch(self.text) is not None
        self.is_figure = self.is_number and not _PERIOD.fullmatch(self.text)

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)


@dataclass(eq=False)
class TextRow:
    words: list[Word]  # from left to right
    baseline: float
    size: float
    phrases: list[Phrase]

    @property
    def left(self) -> float:
        return self.phrases[0].left

    @property
    def right(self) -> float:
        return self.phrases[-1].right

    @property
    def middle(self) -> float:
        """The vertical middle."""
        return self.baseline - 0.3 * self.size

    @cached_property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @cached_property
    def has_cells(self) -> bool:
        """Whether the row has several cells. The gap after a list's marker does not count."""
        if len(self.phrases) == 2 and not self.phrases[1].is_number:
            return not MARKER.fullmatch(self.phrases[0].text) and len(self.phrases[0].words) < LONGEST_LABEL
        return len(self.phrases) > 1

    @cached_property
    def has_figures(self) -> bool:
        figures = sum(phrase.is_figure for phrase in self.phrases[1:])
        return figures > 0 and figures >= (len(self.phrases) - 1) / 3


def text_rows(words: Iterable[Word], down: Sequence[Rule] = ()) -> list[TextRow]:
    levels: list[list[Word]] = []
    anchor = None
    for word in sorted(words, key=lambda word: word.baseline):
        if anchor and word.baseline - anchor.baseline < 0.45 * max(word.size, anchor.size):
            levels[-1].append(word)
            anchor = word if word.size > anchor.size else anchor  # a raised note mark comes first
        else:
            levels.append([word])
            anchor = word
    return [row for row in (_text_row(level, down) for level in levels) if row.phrases]


def _text_row(words: list[Word], down: Sequence[Rule]) -> TextRow:
    typical = words[len(words) // 2]
    height = typical.baseline - 0.3 * typical.size
    walls = [rule.at for rule in down if rule.start < height < rule.end]
    words = sorted(words, key=lambda word: word.left)
    shown = [each for word in words if (each := _without_leader(word) if word.text[-1] in ".…·-_=" else word)]
    space = -math.inf if walls else FIGURE_GAP * typical.size
    cuts = [
        number
        for number, (before, after) in enumerate(pairwise(shown), 1)
        if after.left - before.right >= space and _are_apart(before, after, typical.size, walls)
    ]
    phrases = [Phrase(shown[start:end]) for start, end in pairwise([0, *cuts, len(shown)]) if shown]
    if not walls and _is_justified(phrases):
        phrases = [Phrase(shown)]
    return TextRow(words, typical.baseline, typical.size, _with_signs_apart(phrases))


def _is_justified(phrases: list[Phrase]) -> bool:
    """Whether this is a line of prose, stretched to the margin by spaces that are all alike."""
    gaps = [after.left - before.right for before, after in pairwise(phrases)]
    small = sum(phrase.text[0].islower() for phrase in phrases)
    return len(gaps) > 2 and small > len(phrases) / 2 and max(gaps) < 1.25 * min(gaps)


def _without_leader(word: Word) -> Word | None:
    """Dots lead the eye from a label to its figure."""
    text = _LEADER.sub("", word.text)
    if text == word.text:
        return word
    right = min(word.right, word.left + 0.5 * word.size * len(text))
    return Word(text, word.left, right, word.baseline, word.size, word.is_bold) if text else None


def _are_apart(before: Word, after: Word, size: float, walls: list[float]) -> bool:
    gap = (after.left - before.right) / size
    if walls and any(before.right - 1 < wall < after.left + 1 for wall in walls):
        return True
    if gap < FIGURE_GAP or belong_together(before, after):
        return False
    if gap > CELL_GAP:
        return True
    return all(_FIGURE.fullmatch(word.text) and word.text[-1] not in "-–," for word in (before, after))


def belong_together(before: Word, after: Word) -> bool:
    """Whether these are a figure and its symbol, however far apart they are set."""
    if before.text in _SIGNS:
        return _FIGURE.fullmatch(after.text) is not None
    return after.text in ("%", ")", ")%") and _FIGURE.fullmatch(before.text) is not None


def _with_signs_apart(phrases: list[Phrase]) -> list[Phrase]:
    """Accountants set "$" at the left edge of its column, close to the figure before it."""
    parted = []
    for phrase in phrases:
        words = phrase.words
        cuts = [
            number
            for number in range(1, len(words) - 1)
            if words[number].text in _SIGNS
            and (_FIGURE.fullmatch(words[number - 1].text) or number == len(words) - 2)
        ]
        parted += [Phrase(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])] if cuts else [phrase]
    return parted


def joined(texts: Iterable[str]) -> str:
    """The lines of a cell. In a narrow column, a hyphen before a small letter only breaks a word."""
    text = run_together(texts)
    if LINE_END_HYPHEN in text:
        text = re.sub(rf"(?<=[^\W\d]){LINE_END_HYPHEN} (?=[a-z])", "", text)
        text = re.sub(rf"{LINE_END_HYPHEN} ?", "-", text)
    return _SPACE_AT_A_SIGN.sub("", text) if " " in text else text


def area_of(rows: Sequence[TextRow]) -> Area:
    top, bottom = rows[0].baseline - rows[0].size, rows[-1].baseline + 0.3 * rows[-1].size
    return Area(min(row.left for row in rows), top, max(row.right for row in rows), bottom)


def rules_between(upper: TextRow, lower: TextRow, rules: Iterable[Rule]) -> list[Rule]:
    return [rule for rule in rules if upper.middle < rule.at < lower.middle]
