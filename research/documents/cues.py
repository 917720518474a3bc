"""The wordings in cues.toml."""

import re
import tomllib
from pathlib import Path

from ...core.text import stems

_FILE = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _FILE[table].items()}


TASK_WORDS = stems(_FILE["task_words"])
JOBS = _patterns("jobs")
PAPER = _patterns("paper")
METHODOLOGY = _patterns("methodology")
SENTENCES = _patterns("sentences")
