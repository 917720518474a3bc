"""The patterns of `cues.toml`."""

import re
import tomllib
from pathlib import Path

_DATA = tomllib.loads((Path(__file__).parent / "cues.toml").read_text(encoding="utf-8"))
CUES = {name: re.compile(pattern, re.VERBOSE) for name, pattern in _DATA.items()}
YEAR = r"(?:1[6-9]|20)\d\d"
