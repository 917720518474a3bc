"""Tells the numbers that a pleading, a bill or a transcript has beside its lines from those of a list."""

import re
from collections.abc import Sequence
from itertools import pairwise

LEAST_NUMBERS, LEAST_WITH_BLANKS = 3, 10
WORDS_OF_A_FULL_LINE = 5
_NUMBERED = re.compile(r"[ \t]*(\d{1,4})(?:[ \t]+(.*)|$)")


def are_line_numbers(numbers: Sequence[int], texts: Sequence[str]) -> bool:
    """Whether numbers count lines: they rise evenly, and stand in mid-sentence or at blank lines."""
    steps = {after - before for before, after in pairwise(numbers) if after != 1}
    if len(numbers) < LEAST_NUMBERS or len(steps) != 1 or not steps <= {1, 5, 10}:
        return False
    has_blanks = len(numbers) >= LEAST_WITH_BLANKS and numbers[0] == 1 and texts.count("") > 1
    return _runs_on(texts) or (has_blanks and any(len(each.split()) > 3 for each in texts))


def without_line_numbers(text: str) -> str:
    """Strip the line numbers from plain text in which at least half of the lines have one."""
    lines = text.split("\n")
    found = {at: match for at, line in enumerate(lines) if (match := _NUMBERED.fullmatch(line))}
    numbers, texts = [int(each[1]) for each in found.values()], [each[2] or "" for each in found.values()]
    if 2 * len(found) < sum(bool(line.strip()) for line in lines) or not are_line_numbers(numbers, texts):
        return text
    # Such a text is often spaced double, and then only a number with no words ends a paragraph.
    between = {at for at, line in enumerate(lines) if not line.strip() and {at - 1, at + 1} <= found.keys()}
    return "\n".join(
        found[at][2] or "" if at in found else line for at, line in enumerate(lines) if at not in between
    )


def _runs_on(texts: Sequence[str]) -> bool:
    broken = sum(
        len(before.split()) >= WORDS_OF_A_FULL_LINE
        and not before.endswith((".", ";", ":"))
        and after[:1].islower()
        for before, after in pairwise(texts)
    )
    return broken >= max(2, sum(map(bool, texts)) / 6)
