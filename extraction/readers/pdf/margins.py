"""Takes the numbers of a page's lines out of its margins."""

from ..line_numbers import LEAST_NUMBERS, are_line_numbers
from .lines import Line, Word


def without_line_numbers(lines: list[Line]) -> list[Line]:
    for side in (1, -1):
        if numbers := _line_numbers(lines, side):
            rests = (tuple(word for word in line.words if word not in numbers) for line in lines)
            lines = [Line(words) for words in rests if words]
    return lines


def _line_numbers(lines: list[Line], side: int) -> set[Word]:
    """Find the line numbers in a margin. `side` is 1 for the left, and -1 for the right."""
    ends = [line.words[0 if side > 0 else -1] for line in lines]
    numbers = [word for word in ends if word.text.isdecimal() and len(word.text) < 5]
    if len(numbers) < LEAST_NUMBERS:
        return set()
    outermost = min(numbers, key=lambda word: side * word.left)
    numbers = sorted(
        (word for word in numbers if abs(word.left - outermost.left) < 1.5 * word.size),
        key=lambda word: word.baseline,
    )
    if len(numbers) < LEAST_NUMBERS:
        return set()
    beside = [
        [line for line in lines if abs(line.baseline - word.baseline) < 0.5 * word.size] for word in numbers
    ]
    rests = [
        [word for line in level for word in line.words if word is not number]
        for number, level in zip(numbers, beside, strict=True)
    ]
    # A table's rows may be numbered too, and their cells may wrap.
    is_tabular = sum(len(Line(tuple(words)).parts) > 1 for words in rests if words) > len(rests) / 2
    texts = [" ".join(word.text for word in words) for words in rests]
    is_numbering = not is_tabular and are_line_numbers([int(word.text) for word in numbers], texts)
    return set(numbers) if is_numbering else set()
