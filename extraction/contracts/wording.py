"""The wording of a contract's clauses, read from wording.toml."""

import re
import tomllib
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
_LAW = _DATA["law"]

NUMBERS: dict[str, int] = _DATA["numbers"]
_WORD = rf"(?:{'|'.join(NUMBERS)})\b"
# "three (3) years", "36-month", "one hundred and twenty days", "3 (three) years", "second anniversary"
LENGTH = rf"""\b(?:{_WORD}(?:[\ -](?:hundred(?:\ and)?|{_WORD})){{0,3}}
    |(?<![.,])\d{{1,4}}(?:\.\d)?(?:st|nd|rd|th)?)
    \)?(?:\ ?\([\w\ -]{{1,30}}\))?\]?[\ -]
    (?:(?:calendar|business|working|consecutive|full|additional|further)\ )?
    (?:year|month|week|day|anniversary)s?\b"""


def _clause(pattern: str) -> re.Pattern[str]:
    whole = pattern.replace("THIS", f"(?:{_DATA['this']})").replace("LENGTH", f"(?:{LENGTH})")
    return re.compile(whole, re.IGNORECASE | re.VERBOSE)


PATTERNS = {name: _clause(pattern) for name, pattern in (_DATA["patterns"] | {"length": "LENGTH"}).items()}
LAW_PATTERNS = [
    re.compile(_LAW[name].replace("PLACE", _LAW["place"]), re.VERBOSE)
    for name in ("law_of", "law_after", "law_named")
]
NOT_IN_A_PLACE = frozenset(_LAW["not_in_a_place"].split())
PLACES_BY_ADJECTIVE: dict[str, str] = _LAW["adjectives"]
