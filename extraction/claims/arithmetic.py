"""Does a writer's sums again."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from ..language.values import Value

# With more figures to choose from, almost any result could be reached by chance.
MOST_OPERANDS = 12


def is_worked_out(result: Value, given: Sequence[Value]) -> bool:
    """Whether it is the total of the figures, or the sum, difference, share or change of two of them."""
    figures = [value for value in given if not (value.is_date or value.is_bound)]
    if result.is_date or result.is_bound or len(figures) > MOST_OPERANDS:
        return False
    return any(result.low <= round(each, 9) <= result.high for each in _results(result.unit, figures))


def _results(unit: str | None, figures: list[Value]) -> Iterator[float]:
    if len(alike := [value.middle for value in figures if value.unit == unit]) > 1:
        yield from (sum(alike), sum(alike) / len(alike))
    for first, second in permutations(figures, 2):
        if first.unit == second.unit == unit:
            yield from (first.middle + second.middle, first.middle - second.middle)
        if first.unit == second.unit and unit == "%" and second.middle:
            yield from (100 * first.middle / second.middle, abs(100 * first.middle / second.middle - 100))
        if first.unit == unit and second.unit is None:
            yield first.middle * second.middle
