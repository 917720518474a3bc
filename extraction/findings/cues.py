"""The patterns of cues.toml, compiled."""

import re
import tomllib
from pathlib import Path


def whole_words(*choices: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)", re.IGNORECASE)


def _compiled(cue: str | list[str]) -> re.Pattern[str]:
    return re.compile(cue, re.IGNORECASE) if isinstance(cue, str) else whole_words(*cue)


def load_cues(path: Path) -> dict[str, re.Pattern[str]]:
    return {name: _compiled(cue) for name, cue in tomllib.loads(path.read_text(encoding="utf-8")).items()}


CUES = load_cues(Path(__file__).with_name("cues.toml"))


def has(cue: str, text: str) -> bool:
    return CUES[cue].search(text) is not None


def just_before(cue: str, text: str, position: int) -> re.Match[str] | None:
    """For the cues that end in `$`."""
    return CUES[cue].search(text, max(0, position - 40), position)


def blanked(text: str, start: int, end: int) -> str:
    """Words that have been understood are blanked out, so that the offsets of the rest still hold."""
    return text[:start] + " " * (end - start) + text[end:]


def without(cue: str, text: str) -> str:
    return CUES[cue].sub(lambda match: " " * len(match[0]), text)
