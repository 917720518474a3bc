"""The patterns of cues.toml, compiled."""

from pathlib import Path

from ..language.patterns import Cues

CUES = Cues(Path(__file__).with_name("cues.toml"))
has, just_before, without = CUES.has, CUES.just_before, CUES.without
