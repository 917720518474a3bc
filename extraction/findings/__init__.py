"""Finds the claims that are worth keeping."""

from ...core.extraction import Finding
from ..entities.names import Names
from ..profile import Profile
from ..sentences import Sentence


def find_findings(sentences: list[Sentence], profile: Profile, names: Names) -> list[Finding]:
    return []
