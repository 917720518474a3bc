"""The words by which a table says what it holds."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _DATA.items()}
_ELEMENT = re.compile(
    r"(?P<kind>Table|Figure|Fig\.|Chart)\s?(?P<number>(?:[A-Z]{1,2}[-.]?)?\d+(?:[-.–]\d+)*[a-z]?|[IVX]+\b)"
    r"(?=\s*$|\s*[:.|–—-]|\s+(?-i:[^a-z\s,]))",
    re.IGNORECASE,
)


@lru_cache(1024)  # each cell asks about its row and its column
def says(subject: str, text: str) -> bool:
    return _PATTERNS[subject].search(text) is not None


def element_of(caption: str) -> str | None:
    """Name a caption's element, such as Table 3. None for a sentence that only starts so."""
    found = _ELEMENT.match(caption)
    return found and f"{found['kind'].title().replace('Fig.', 'Figure')} {found['number']}"
