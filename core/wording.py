"""Puts counts and lists into English, for messages."""

from collections.abc import Sequence


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """Write a number with its noun: 1 file, 1,200 files."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def listed(names: Sequence[str], most: int | None = None) -> str:
    """Join names with commas and an "and". Past `most`, the rest are counted: A, B, C and 4 more."""
    shown = names if most is None or len(names) <= most else [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
