"""Finds the relations that a document states."""

from ...core.extraction import Statement
from ..entities.names import Names
from ..profile import Profile
from ..sentences import Sentence


def find_statements(sentences: list[Sentence], profile: Profile, names: Names) -> list[Statement]:
    return []
