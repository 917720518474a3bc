"""The patterns of wording.toml."""

import re
import tomllib
from pathlib import Path

_WORDING = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

TODO = re.compile(_WORDING["gaps"]["todo"])
PLACEHOLDER = re.compile(_WORDING["gaps"]["placeholder"])
EDITION = re.compile(_WORDING["titles"]["edition"])
ONE_OFF = re.compile(_WORDING["titles"]["one_off"])
ENGLISH_MARKERS = frozenset(_WORDING["english"]["markers"])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], most: int = 3) -> str:
    """Join names in the form "A, B, C and 4 more", with at most `most` of them."""
    shown = names if len(names) <= most else [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
