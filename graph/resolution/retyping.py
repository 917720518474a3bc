"""Finds the entity for a name whose type a model only guessed: "Kestrel" for Project Kestrel."""

from collections.abc import Iterator

from ...core.extraction import Doubt, EntityType
from .cores import by
from .identities import Identity
from .spellings import Spelling

# Between guesses that are equally sure. A model says "organisation" of any name that it does not know.
PREFERRED_TYPES = (
    *(EntityType.PROJECT, EntityType.PRODUCT, EntityType.PERSON, EntityType.ORGANIZATION),
    *(EntityType.DOCUMENT, EntityType.LOCATION, EntityType.CONCEPT),
)


def retypings(groups: list[list[Spelling]]) -> Iterator[tuple[Identity, Identity]]:
    """Pairs of a guessed name and its host. Each group is the spellings of one entity, of one type."""
    filed = [(key, group) for group in groups for key in _keys(group)]
    for key, found in sorted(by(filed, lambda pair: pair[0]).items()):
        rivals = sorted((group for _, group in found), key=lambda group: _standing(group, key))
        host, *others = rivals
        guesses = [group for group in others if _is_guess(group, key) and group[0].type is not host[0].type]
        # With a Project Kestrel and a Kestrel Ltd, nothing tells which is meant.
        is_contested = any(not _is_guess(group, key) or group[0].type is host[0].type for group in others)
        if not is_contested:
            yield from ((guess[0].identity, host[0].identity) for guess in guesses)


def _keys(group: list[Spelling]) -> set[str]:
    """List a group's keys, without a bare family name, which would draw a place or company after it."""
    if group[0].type is EntityType.PERSON and any(len(each.name.words) > 1 for each in group):
        group = [each for each in group if len(each.name.words) > 1]
    return {each.letters for each in group if each.letters}


def _is_guess(group: list[Spelling], key: str) -> bool:
    """Whether the group's type is doubtful, and it has no fuller name by which that is known."""
    return all(each.doubt is not Doubt.NONE and each.name.letters == key for each in group)


def _standing(group: list[Spelling], key: str) -> tuple[bool, Doubt, int, Identity]:
    doubt = min(each.doubt for each in group)
    return _is_guess(group, key), doubt, PREFERRED_TYPES.index(group[0].type), group[0].identity
