"""Proposes the pairs of entities that may be one. Only names that share a telling key are compared."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from anyascii import anyascii

from ...core.extraction import EntityType
from .matching import Match, match_written
from .names import SMALL_WORDS, Name, is_acronym, normalise
from .things import DESCRIPTORS

# A key that more entities share, such as a common given name, tells nothing.
MOST_ENTITIES_OF_A_KEY = 30


@dataclass(frozen=True)
class Named:
    id: str
    type: EntityType
    text: str
    mentions: int

    @cached_property
    def name(self) -> Name:
        return normalise(self.text, self.type)


@dataclass(frozen=True)
class Proposal:
    first: Named  # the fuller name
    second: Named
    match: Match


def propose(entities: list[Named]) -> list[Proposal]:
    """Propose pairs for review: the most alike first, and among those the most often named."""
    sharing: dict[tuple[str, ...], list[Named]] = {}
    for entity in sorted(entities, key=_fullness):
        for key in set(_keys(entity)):
            sharing.setdefault(key, []).append(entity)
    pairs = {
        pair
        for group in sharing.values()
        if len(group) <= MOST_ENTITIES_OF_A_KEY
        for pair in combinations(group, 2)
    }
    found = [Proposal(a, b, match) for a, b in pairs if (match := _doubt(a, b))]
    return sorted(found, key=_urgency)


def _fullness(entity: Named) -> tuple[int, bool, int, str]:
    return -len(entity.name.letters), entity.type is EntityType.CONCEPT, -entity.mentions, entity.id


def _urgency(proposal: Proposal) -> tuple[float, int, str, str]:
    first, second = proposal.first, proposal.second
    return -proposal.match.score, -min(first.mentions, second.mentions), first.id, second.id


def _keys(entity: Named) -> Iterator[tuple[str, ...]]:
    name = entity.name if entity.name.letters.isascii() else normalise(anyascii(entity.text), entity.type)
    yield ("letters", name.letters)
    yield (name.type, "ends", name.letters[:4], name.letters[-3:])
    if name.type is EntityType.DOCUMENT:
        return
    telling = [word for word in name.words if word not in SMALL_WORDS and word not in DESCRIPTORS]
    for word in telling[:1] + telling[-1:]:
        yield (name.type, "word", word)
    yield (name.type, "start", *name.words[:2])
    if name.initials:
        yield (name.type, "initials", name.initials.key)
    if name.type is EntityType.PERSON:
        yield (name.type, "initials", " ".join([name.words[0], name.words[-1]]))
    elif is_acronym(entity.text):
        yield (name.type, "initials", name.letters)
    if name.type is not EntityType.PERSON and len(name.words) == 2:
        yield (name.type, "initials", "".join(word[0] for word in [*name.words, name.suffix] if word))


def _doubt(a: Named, b: Named) -> Match | None:
    if a.type is not b.type:
        is_same = a.name.letters == b.name.letters
        return Match("review", 100.0, "the same name, with another type") if is_same else None
    found = match_written(a.text, b.text, a.type)
    if found.decision != "same":
        return found if found.decision == "review" else None
    if a.name == b.name and a.type is EntityType.PERSON:
        return Match("review", found.score, "namesakes, who are not known to work at the same company")
    if a.name == b.name:
        return Match("review", found.score, "the same title, with another year, author or identifier")
    return Match("review", found.score, f"{found.reason}, but it may be someone or something else")
