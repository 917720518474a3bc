"""The field names and the wording that tell what a document is."""

import re
import tomllib
from pathlib import Path

from ...core.extraction import Kind

_DATA = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))

FIELD_NAMES: dict[str, list[str]] = _DATA["fields"]
KIND_WORDS = {Kind(kind): re.compile(rf"(?i)\b(?:{words})\b") for kind, words in _DATA["kinds"].items()}
PATTERNS = {name: re.compile(pattern) for name, pattern in _DATA["patterns"].items()}
