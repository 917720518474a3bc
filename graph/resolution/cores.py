"""Finds the identities that are the same outright, before short forms and decisions come in."""

from collections.abc import Callable, Hashable, Iterable
from itertools import combinations
from typing import TypeVar

from .groups import Groups
from .identities import Identity, may_be_one
from .matching import match
from .names import Name

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
Core = list[Identity]  # the fullest first


def by(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    grouped: dict[Key, list[T]] = {}
    for item in items:
        grouped.setdefault(key(item), []).append(item)
    return grouped


def alike(identities: list[Identity]) -> list[list[Identity]]:
    """Group identities whose names are the same. They are given, and returned, with the fullest first."""
    bearers = by(identities, lambda identity: identity.name)
    blocks = Groups(bearers)
    for names in by(bearers, lambda name: (name.type, name.block)).values():
        blocks.join_each(names)
    for names in by(bearers, lambda name: (name.type, name.outline or name)).values():
        blocks.join_each(names)
    same = [names for block in blocks.all() for names in _same_names(block)]
    return [[identity for name in names for identity in bearers[name]] for names in same]


def _same_names(block: list[Name]) -> list[list[Name]]:
    """Group the same names. A name must match every member, so near matches form no chain."""
    clusters: list[list[Name]] = []
    for name in sorted(block, key=lambda name: Identity(name).fullness):
        fitting = [each for each in clusters if all(match(name, other).decision == "same" for other in each)]
        if len(fitting) == 1:
            fitting[0].append(name)
        else:
            clusters.append([name])
    return clusters


def by_bearer(identities: list[Identity]) -> list[Core]:
    """Parts namesakes. Those of which nothing more is known could be either, and come last, by themselves."""
    marked = [identity for identity in identities if identity.is_told_apart]
    bearers = Groups(identities)
    for sharing in by_address(identities).values():
        bearers.join_each(sharing)
    for a, b in combinations(marked, 2):
        if not bearers.are_one([a, b]) and may_be_one(a, b):
            bearers.join(a, b)
    groups = [sorted(group, key=lambda identity: identity.fullness) for group in bearers.all()]
    cores = [group for group in groups if is_told_apart(group)]
    if len(cores) < 2:
        return [identities]
    placed = {identity for core in cores for identity in core}
    plain = [identity for identity in identities if identity not in placed]
    return [*cores, plain] if plain else cores


def is_told_apart(core: Core) -> bool:
    return any(identity.is_told_apart for identity in core)


def by_address(identities: list[Identity]) -> dict[str, list[Identity]]:
    """Group identities by address, unless it is shared, as a mailing list's or a help desk's is."""
    pairs = [(address, identity) for identity in identities for address in identity.addresses]
    users = {key: [each for _, each in found] for key, found in by(pairs, lambda pair: pair[0]).items()}
    return {address: found for address, found in users.items() if _is_personal(address, found)}


def _is_personal(address: str, users: list[Identity]) -> bool:
    """Whether an address is one person's. If it is made from a name, another may differ in part."""
    names = {identity.name for identity in users if not identity.name.is_address}
    mailbox = address.partition("@")[0]
    is_made_of_a_name = any(len(word) > 2 and word in mailbox for name in names for word in name.words)
    return all(
        match(a, b).decision != "different" or (is_made_of_a_name and not set(a.words).isdisjoint(b.words))
        for a, b in combinations(sorted(names), 2)
    )
