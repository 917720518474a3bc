"""Words that stand for a name: "we", "the Supplier", and "she" or "it" where only one thing can be meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from ...core.extraction import EntityType
from ..readers.blocks import Block, Role
from ..sentences import Sentence
from .candidates import span_at
from .names import Occurrence

_WE = frozenset({"we", "our", "us"})
_I = frozenset({"i", "me", "my"})
_HE_OR_SHE = frozenset({"he", "she", "his", "her", "him"})
_THINGS = (EntityType.ORGANIZATION, EntityType.PROJECT, EntityType.PRODUCT, EntityType.LOCATION)
_NOUNS = {"project": EntityType.PROJECT, "programme": EntityType.PROJECT, "company": EntityType.ORGANIZATION}


@dataclass(frozen=True)
class Referents:
    """Indexes of mentions."""

    types: list[EntityType]
    terms: dict[str, int]  # "Supplier"
    owner: int | None
    subject: int | None
    sender: int | None
    speakers: dict[Block, int]


def with_stand_ins(
    occurrences: dict[Sentence, list[Occurrence]], referents: Referents
) -> dict[Sentence, list[Occurrence]]:
    terms = "|".join(re.escape(term) for term in sorted(referents.terms, key=len, reverse=True))
    pattern = re.compile(rf"(?<![\w\"“])(?:[Tt]he )?({terms})\b(?! [A-Z][a-z])") if terms else None
    completed: dict[Sentence, list[Occurrence]] = {}
    earlier: list[Occurrence] = []
    topics: dict[EntityType, int] = {}
    for sentence, named in occurrences.items():
        found = list(named)
        if sentence.block.role is Role.PARAGRAPH:
            for match in pattern.finditer(sentence.text) if pattern else ():
                _add(found, Occurrence(span_at(sentence, *match.span()), referents.terms[match[1]], True))
            for stand_in in _pronouns(sentence, found, earlier, topics, referents):
                _add(found, stand_in)
        completed[sentence] = earlier = sorted(found, key=lambda occurrence: occurrence.span.start)
        _note_topics(topics, sentence, earlier, referents)
    return completed


def _add(found: list[Occurrence], new: Occurrence) -> None:
    if not any(other.span.start < new.span.end and new.span.start < other.span.end for other in found):
        found.append(new)


def _note_topics(
    topics: dict[EntityType, int], sentence: Sentence, found: list[Occurrence], referents: Referents
) -> None:
    """Note what "the project" and "the company" now mean: the one last named, and the last subject."""
    projects = {o.mention for o in found if referents.types[o.mention] is EntityType.PROJECT}
    if len(projects) == 1:
        topics[EntityType.PROJECT] = projects.pop()
    elif projects:
        topics.pop(EntityType.PROJECT, None)
    companies = [o for o in found if referents.types[o.mention] is EntityType.ORGANIZATION]
    if companies and (_is_subject(companies[0]) or sentence.block.role is Role.HEADING):
        topics[EntityType.ORGANIZATION] = companies[0].mention
    elif companies:
        topics.pop(EntityType.ORGANIZATION, None)


def _pronouns(
    sentence: Sentence,
    found: list[Occurrence],
    earlier: list[Occurrence],
    topics: dict[EntityType, int],
    referents: Referents,
) -> Iterator[Occurrence]:
    for token in sentence.span:
        word, start, meant = token.lower_, token.i, None
        if word in _WE and token.text != "US":
            meant = referents.owner
        elif word in _I and token.pos_ == "PRON":
            meant = referents.speakers.get(sentence.block, referents.sender)
        elif word in _HE_OR_SHE:
            meant = _person(token, found, earlier, referents)
        elif word in ("it", "its") and token.i == sentence.span.start:
            meant = _thing(token, earlier, referents)
        elif word in _NOUNS and token.i > sentence.span.start and token.nbor(-1).lower_ in ("the", "this"):
            start, meant = token.i - 1, _described(token, topics, referents)
        if meant is not None:
            yield Occurrence(token.doc[start : token.i + 1], meant, is_stand_in=True)


def _described(noun: Token, topics: dict[EntityType, int], referents: Referents) -> int | None:
    type = _NOUNS[noun.lower_]
    if type is EntityType.ORGANIZATION and noun.is_title:
        return referents.owner
    if noun.dep_ == "compound" and noun.head.lower_ not in ("budget", "deadline"):
        return None
    if referents.subject is not None and referents.types[referents.subject] is type:
        return referents.subject
    return topics.get(type, referents.owner if type is EntityType.ORGANIZATION else None)


def _person(
    pronoun: Token, found: list[Occurrence], earlier: list[Occurrence], referents: Referents
) -> int | None:
    before = [o for o in found if o.span.end <= pronoun.i]
    for near in (before, earlier):
        people = [o for o in near if referents.types[o.mention] is EntityType.PERSON]
        agents = {o.mention for o in people if _is_subject(o)}
        fitting = agents or {o.mention for o in people}
        if referents.subject in fitting:
            return referents.subject
        if fitting:
            return fitting.pop() if len(fitting) == 1 else None
    is_biography = referents.subject is not None and referents.types[referents.subject] is EntityType.PERSON
    return referents.subject if is_biography else None


def _thing(pronoun: Token, earlier: list[Occurrence], referents: Referents) -> int | None:
    # "It is clear that ..." refers to nothing.
    if pronoun.head.lemma_ in ("be", "seem") and any(
        c.dep_ in ("ccomp", "xcomp") for c in pronoun.head.children
    ):
        return None
    for occurrence in earlier:
        is_thing = referents.types[occurrence.mention] in _THINGS or occurrence.mention == referents.subject
        if (
            is_thing
            and _is_subject(occurrence)
            and referents.types[occurrence.mention] is not EntityType.PERSON
        ):
            return occurrence.mention
    return None


def _is_subject(occurrence: Occurrence) -> bool:
    return occurrence.span.root.dep_.startswith("nsubj")
