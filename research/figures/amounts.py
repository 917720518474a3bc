"""Writes a figure as its document would: "$81,797 million"."""

import math

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}
_SCALES = ((1e9, " billion"), (1e6, " million"), (1e3, " thousand"))


def written(value: float, unit: str | None, step: float) -> str:
    """Write a figure for people. `step` is the value of the last digit that the document gives."""
    scale, word = next(((size, word) for size, word in _SCALES if value and step >= size), (1.0, ""))
    decimals = min(6, max(0, -math.floor(math.log10(step / scale) + 1e-9))) if step else 0
    number = f"{abs(value) / scale:,.{decimals}f}{word}"
    sign = "−" if value < 0 else ""
    if unit in _SIGNS:
        return f"{sign}{_SIGNS[unit]}{number}"
    if unit and unit.isupper():
        return f"{sign}{unit} {number}"
    return f"{sign}{number}{'%' if unit == '%' else f' {unit}' if unit else ''}"


def percent_change(old: float, new: float, unit: str | None) -> float | None:
    """Compute the change in per cent. None across zero, and for a percentage, which moves by points."""
    return None if unit == "%" or old * new <= 0 else round(100 * (new - old) / old, 2)
