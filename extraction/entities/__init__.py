"""Finds the things that a document names."""

from collections.abc import Callable, Sequence

from ...providers.local.tagger import Tag
from ..profile import Profile
from ..sentences import Sentence
from .names import Names

Tagger = Callable[[Sequence[str]], list[list[Tag]]]


def find_names(sentences: list[Sentence], profile: Profile, tagger: Tagger | None) -> Names:
    return Names([], {sentence: [] for sentence in sentences})
