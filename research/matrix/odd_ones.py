"""Marks the cells that stand out in their column."""

from collections import Counter
from dataclasses import replace
from statistics import median

from ...core.names import name_key
from .results import Cell

FEWEST_ROWS = 4
# The share of a column that must agree, for the rest to be odd.
MOST = 0.7
# How many times the middle value a figure must be, or how small a part of it.
FAR = 4
DAYS_A_MONTH = 30


def with_odd_ones(column: list[Cell]) -> list[Cell]:
    reasons = _by_presence(column) | _by_size(column) | _by_value(column)
    return [replace(cell, odd=reasons.get(cell.document_id)) for cell in column]


def _by_presence(column: list[Cell]) -> dict[str, str]:
    found = [cell for cell in column if cell.answer]
    if len(column) >= FEWEST_ROWS and len(found) >= MOST * len(column):
        return {
            cell.document_id: f"Found in {len(found)} of {len(column)}" for cell in column if not cell.answer
        }
    if len(column) >= FEWEST_ROWS and len(found) <= max(1, len(column) / 10):
        return {cell.document_id: f"Found in only {len(found)} of {len(column)}" for cell in found}
    return {}


def _by_value(column: list[Cell]) -> dict[str, str]:
    valued = [cell for cell in column if cell.value is not None]
    if len(valued) < FEWEST_ROWS:
        return {}
    [(usual, count)] = Counter(map(comparable, valued)).most_common(1)
    if count < MOST * len(valued):
        return {}
    example = next(cell for cell in valued if comparable(cell) == usual)
    said = (
        {True: "Yes", False: "No"}[bool(example.value)] if example.value_type == "yes/no" else example.answer
    )
    return {
        cell.document_id: f"{count} of {len(valued)} say: {said}"
        for cell in valued
        if comparable(cell) != usual
    }


def _by_size(column: list[Cell]) -> dict[str, str]:
    """Find the outliers among the durations, or the amounts in the usual currency."""
    sizes = {
        cell.document_id: comparable(cell) for cell in column if cell.value_type in ("amount", "duration")
    }
    unit, _ = next(iter(Counter(unit for _, unit in sizes.values()).most_common(1)), (None, 0))
    alike = {id: float(size) for id, (size, own) in sizes.items() if own == unit}
    if len(alike) < FEWEST_ROWS:
        return {}
    middle = median(alike.values())
    far = {id: size for id, size in alike.items() if size > FAR * middle or FAR * size < middle}
    return {id: f"Far {'above' if size > middle else 'below'} the others" for id, size in far.items()}


def comparable(cell: Cell) -> tuple[str | float, str | None]:
    if isinstance(cell.value, str) or cell.value is None:
        return name_key(cell.value or ""), None
    return (cell.value * DAYS_A_MONTH, "days") if cell.unit == "months" else (cell.value, cell.unit)
