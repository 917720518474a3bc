"""Finds entities by a name as people type it: without its accents, or with its words in another order."""

import re
import unicodedata
from dataclasses import dataclass

from ...core.names import name_words
from ...core.text import unaccented
from ..database import Graph, Row
from .evidence import Node, node

# Unicode does not take these apart into a letter and a mark.
_BARRED = {"o": "[oø]", "l": "[lł]", "d": "[dđ]", "i": "[iı]"}


@dataclass(frozen=True)
class Candidate:
    """An entity that a name may mean, with what tells it from its namesakes."""

    entity: Node
    aliases: list[str]
    employers: list[str]


def name_patterns(typed: str) -> list[str]:
    """Make a Java regular expression for each word, which fits a name in NFKD with a word that starts so."""
    parts = re.split(r"[\s,]+", unicodedata.normalize("NFKD", unaccented(typed)).lower())
    spelled = ("".join(map(_letter, part.rstrip("."))) for part in parts)
    # An empty list would fit every name.
    return [rf"(?isu).*(?<![\p{{L}}\p{{M}}\d]){word}.*" for word in spelled if word] or [""]


def candidates(graph: Graph, typed: str) -> list[Candidate]:
    """The entities that have each of these words in one of their spellings, the most salient first."""
    rows = graph.read("exploration/entities_by_name", name=typed, patterns=name_patterns(typed))
    return [candidate(row) for row in rows]


def called(found: list[Candidate], typed: str) -> list[Candidate]:
    """Keep those with just this name, else with this spelling, else with these words in any form."""
    wanted, parts = typed.casefold(), sorted(name_words(typed))
    return (
        [each for each in found if each.entity.name.casefold() == wanted]
        or [each for each in found if wanted in map(str.casefold, each.aliases)]
        or [each for each in found if parts and parts in (sorted(name_words(name)) for name in each.aliases)]
    )


def respelled(graph: Graph, typed: str) -> str:
    """The name as the documents write it, for a query that compares it letter by letter."""
    found = candidates(graph, typed) if typed else []
    if not found or any(typed.lower() in alias.lower() for each in found for alias in each.aliases):
        return typed
    if whole := called(found, typed):
        return whole[0].entity.name
    plain = unaccented(typed).casefold()
    written = (
        alias[start : start + len(typed)]
        for each in found
        for alias in each.aliases
        for start in range(len(alias))
    )
    part = next((part for part in written if unaccented(part).casefold() == plain), None)
    return part or (found[0].entity.name if len(found) == 1 else typed)


def candidate(row: Row) -> Candidate:
    return Candidate(node(row["entity"]), row["entity"]["aliases"], row["employers"])


def _letter(letter: str) -> str:
    return _BARRED.get(letter, rf"\x{{{ord(letter):x}}}") + r"\p{M}*"
