"""A contract's parties, and the officers who sign for a party or a filer."""

import re
from collections.abc import Iterator

from ...core.extraction import EntityType, Relation
from ...core.names import split_legal_form
from ..entities.names import Names, Occurrence
from .edges import Edge, Line
from .wording import PATTERNS, ROLE

PREAMBLE_SENTENCES = 30
_PARTIES = (EntityType.ORGANIZATION, EntityType.PERSON)
_OPENS_A_PARTY = re.compile(
    r"(?i)(?:^|\b(?:between|among|and|by|with):?|[;)],?|^\(?\w[.)])"
    r"\s*(?:\(\w{1,3}\)\s*)?(?:the |mr\. |ms\. |dr\. )?$"
)
_ROLE = re.compile(ROLE + r"(?=\s*$|[,.;\n|]| [A-Z]\w+:)")


def contract_edges(lines: list[Line], names: Names) -> Iterator[Edge]:
    parties = _preamble_parties(lines[:PREAMBLE_SENTENCES])
    if len(parties) < 2:
        parties = _other_parties(lines, names, parties)
    for party, line in parties.items():
        yield Edge(party, Relation.SIGNED, None, line.sentence, 0.9)
    yield from _officers(lines, parties)


def _preamble_parties(lines: list[Line]) -> dict[int, Line]:
    """The names that follow "between", in that sentence or in the list beneath it."""
    for position, line in enumerate(lines):
        cue = PATTERNS["preamble"].search(line.sentence.text)
        if not cue or PATTERNS["other_contract"].search(line.sentence.text, 0, cue.start()):
            continue
        parties: dict[int, Line] = {}
        for listing in lines[position : position + 5]:
            for name in listing.of_type(*_PARTIES):
                is_after_cue = listing is not line or len(line.before(name)) >= cue.end()
                if is_after_cue and _is_party(listing, name):
                    parties.setdefault(name.mention, listing)
            if len(parties) >= 2 and listing.sentence.text.endswith("."):
                break
        if parties:
            return parties
    return {}


def _is_party(line: Line, name: Occurrence) -> bool:
    mention = line.names.mentions[name.mention]
    before = line.before(name)
    if name.is_stand_in or before.count("(") > before.count(")"):
        return False
    is_next_in_list = before.endswith(", ") and _is_formal(line, name) and "among" in before
    if not (is_next_in_list or _OPENS_A_PARTY.search(before[-30:])):
        return False
    is_defined = name.mention in line.names.terms.values() or re.match(r",? (?:an? |\()", line.after(name))
    return (
        bool(is_defined)
        or _is_formal(line, name)
        or (mention.type is EntityType.PERSON and " " in mention.name)
    )


def _is_formal(line: Line, name: Occurrence) -> bool:
    return bool(split_legal_form(line.names.mentions[name.mention].name)[1])


def _other_parties(lines: list[Line], names: Names, known: dict[int, Line]) -> dict[int, Line]:
    """A letter has no preamble: its parties have defined terms, or stand in its address and signatures."""
    parties = dict(known)
    edges = [*lines[:12], *_signature_lines(lines)]
    defined = [
        (line, o)
        for line in lines[:PREAMBLE_SENTENCES]
        for o in line.occurrences
        if o.mention in names.terms.values()
    ]
    formal = [
        (line, o) for line in edges for o in line.of_type(EntityType.ORGANIZATION) if _is_formal(line, o)
    ]
    addressed = [
        (line, o)
        for line in lines[:15]
        for o in line.of_type(EntityType.PERSON)
        if re.match(r"Dear\b", line.before(o))
    ]
    signing = [
        (line, name)
        for position, line in enumerate(edges)
        for name in line.of_type(EntityType.PERSON)
        if "/s/" in line.before(name) and "By" not in line.before(name)
        if not _role(line, name, edges[position + 1 : position + 4])
    ]
    for line, name in [*defined, *addressed, *formal, *signing]:
        if len(parties) < 2:
            parties.setdefault(name.mention, line)
    return parties


def _signature_lines(lines: list[Line]) -> list[Line]:
    marks = [i for i, line in enumerate(lines) if PATTERNS["signature"].search(line.sentence.text)]
    near = {position for mark in marks for position in range(max(0, mark - 2), min(len(lines), mark + 3))}
    return [lines[position] for position in sorted(near) if len(lines[position].sentence.span) <= 60]


def _officers(lines: list[Line], parties: dict[int, Line]) -> Iterator[Edge]:
    """A person who is named beneath exactly one party, in the block of signatures."""
    block = _signature_lines(lines)
    above: list[int] = []
    has_signed = False
    for position, line in enumerate(block):
        for name in line.of_type(*_PARTIES):
            if name.mention in parties and not name.is_stand_in and _signs(line):
                above = [name.mention] if has_signed else [*above, name.mention]
                has_signed = False
            elif line.type_of(name) is EntityType.PERSON and name.mention not in parties:
                has_signed = True
                is_company = (
                    len(set(above)) == 1 and line.names.mentions[above[0]].type is EntityType.ORGANIZATION
                )
                if is_company and (role := _role(line, name, block[position + 1 : position + 3])):
                    yield Edge(name.mention, Relation.WORKS_AT, above[0], line.sentence, 0.8, role)


def _signs(line: Line) -> bool:
    """As against the last sentence of the text, which may name both parties."""
    return (
        len({name.mention for name in line.of_type(EntityType.ORGANIZATION)}) == 1
        or "." not in line.sentence.text[-1:]
    )


def filer_officers(lines: list[Line], filer: int) -> Iterator[Edge]:
    """Whoever signs a filing does so for the filer."""
    block = _signature_lines(lines)
    for position, line in enumerate(block):
        for name in line.of_type(EntityType.PERSON):
            if role := _role(line, name, block[position + 1 : position + 3]):
                yield Edge(name.mention, Relation.WORKS_AT, filer, line.sentence, 0.85, role)


def _role(line: Line, name: Occurrence, following: list[Line]) -> str | None:
    for text in (line.after(name), *(other.sentence.text for other in following)):
        if role := _ROLE.match(re.sub(r"(?i)^[\s,(]*(?:(?:title|its|position):?\s*)?", "", text)):
            return role[0]
    return None
