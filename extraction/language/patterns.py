"""Compiles a file of cues: regular expressions by name, of which a list is a choice between whole words."""

import re
import tomllib
from pathlib import Path

# How far before a figure or a date the words that qualify it may begin.
REACH = 40


class Cues(dict[str, re.Pattern[str]]):
    """Named patterns from a TOML file, which are matched without regard to case."""

    def __init__(self, path: Path) -> None:
        listed = tomllib.loads(path.read_text(encoding="utf-8"))
        for name, cue in listed.items():
            self[name] = re.compile(cue, re.IGNORECASE) if isinstance(cue, str) else whole_words(*cue)

    def has(self, cue: str, text: str) -> bool:
        return self[cue].search(text) is not None

    def just_before(self, cue: str, text: str, position: int) -> re.Match[str] | None:
        """Search for a cue that ends in `$` just before this position."""
        return self[cue].search(text, max(0, position - REACH), position)

    def without(self, cue: str, text: str) -> str:
        return self[cue].sub(lambda match: " " * len(match[0]), text)


def whole_words(*choices: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)", re.IGNORECASE)


def blanked(text: str, start: int, end: int) -> str:
    """Words that have been understood are blanked out, so that the offsets of the rest still hold."""
    return text[:start] + " " * (end - start) + text[end:]


CUES = Cues(Path(__file__).with_name("cues.toml"))
