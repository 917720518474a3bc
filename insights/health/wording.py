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
