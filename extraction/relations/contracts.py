"""A contract's parties."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core.extraction import EntityType, Relation
from ...core.names import split_legal_form
from ..entities.names import Names, Occurrence
from .edges import Edge, Line
from .signatures import party_officers, role_of, signature_lines
from .wording import PATTERNS

PREAMBLE_SENTENCES = 30
_PARTIES = (EntityType.ORGANIZATION, EntityType.PERSON)
_OPENS_A_PARTY = re.compile(
    r"(?i)(?:^|\b(?:between|among|and|by|with):?|[;)],?|^\(?\w[.)])"
    r"\s*(?:\(\w{1,3}\)\s*)?(?:the |mr\. |ms\. |dr\. )?$"
)


def contract_edges(lines: list[Line], names: Names) -> Iterator[Edge]:
    parties = _preamble_parties(lines[:PREAMBLE_SENTENCES])
    if len(parties) < 2:
        parties = _other_parties(lines, names, parties)
    for party, line in parties.items():
        yield Edge(party, Relation.SIGNED, None, line.sentence, 0.9)
    yield from party_officers(lines, parties)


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
    """Find parties that are numbered or have defined terms, or stand in a letter's address and signatures."""
    parties = dict(known)
    edges = [*lines[:12], *signature_lines(lines)]
    defined = [
        (line, o)
        for line in lines[:PREAMBLE_SENTENCES]
        for o in line.occurrences
        if o.mention in names.terms.values()
    ]
    listed = [
        (line, o)
        for line in lines[:PREAMBLE_SENTENCES]
        for o in line.of_type(EntityType.ORGANIZATION)
        if _is_formal(line, o) and re.fullmatch(r"\(\w\)\s*", line.before(o))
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
        if not role_of(line, name, edges[position + 1 : position + 4])
    ]
    for line, name in [*listed, *defined, *addressed, *formal, *signing]:
        if len(parties) < 2:
            parties.setdefault(name.mention, line)
    # A third party is one that has a signature of its own.
    for line, below in pairwise(signature_lines(lines)):
        for name in line.of_type(EntityType.ORGANIZATION):
            is_alone = name.span.text.rstrip(".") == line.sentence.text.rstrip(".")
            if is_alone and _is_formal(line, name) and below.sentence.text.startswith("By:"):
                parties.setdefault(name.mention, line)
    return parties
