"""The numbers of automatic lists and clauses, which a file leaves to the program that shows it."""

import re
from dataclasses import dataclass, field

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
LARGEST_IN_LETTERS = 3999


@dataclass(frozen=True)
class Level:
    template: str = ""  # "%1.%2" shows the counts of the first two levels; a bullet has none
    style: str = "1"  # as HTML names them: 1, a, A, i or I; or 01
    start: int = 1
    is_legal: bool = False  # shows the levels above it in digits too: "1.01" under "Article I"
    restarts: bool = True  # after an item of a higher level


@dataclass
class Counter:
    """Counts the items of one list. Depths count from 0."""

    counts: dict[int, int] = field(default_factory=dict)

    def label(self, levels: dict[int, Level], depth: int, start: int | None = None) -> str:
        """Count one more item, and give its number as shown. With `start`, the count begins anew there."""
        own = levels.get(depth, Level())
        for above in range(depth):
            self.counts.setdefault(above, levels.get(above, Level()).start)
        self.counts[depth] = self.counts.get(depth, own.start - 1) + 1 if start is None else start
        self.counts = {
            at: count for at, count in self.counts.items() if at <= depth or not levels.get(at, own).restarts
        }

        def written(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            level = levels.get(at, Level())
            style = "1" if own.is_legal and level.style.isalpha() else level.style
            return numeral(self.counts.get(at, level.start), style)

        return re.sub(r"%(\d)", written, own.template)


def numeral(number: int, style: str) -> str:
    if style not in ("a", "A", "i", "I") or not 0 < number <= LARGEST_IN_LETTERS:
        return f"{number:02}" if style == "01" else str(number)
    text = _roman(number) if style in "iI" else chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    return text.upper() if style.isupper() else text


def _roman(number: int) -> str:
    text = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        text += letters * times
    return text
