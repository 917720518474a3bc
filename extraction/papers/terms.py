"""A paper's methods and symbols, which models trained on news take for companies and people."""

import re
from collections.abc import Callable
from dataclasses import replace

from ...core.extraction import CalendarDate, EntityType, Mention
from ...core.names import split_legal_form
from ..entities.names import Names, Occurrence
from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import CUES

Place = tuple[Sentence, Occurrence]
LONGEST_SYMBOL = 7
# A lower number is rather a page or a count.
EARLIEST_BARE_YEAR = 1500
_COINED = re.compile(r"(?<!\bM)[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Z]-[A-Z]|-[A-Z]{2}|[A-Za-z]\d")
_MISTAKEN_TYPES = (EntityType.ORGANIZATION, EntityType.PERSON, EntityType.PRODUCT, EntityType.DOCUMENT)


def places_of(names: Names) -> dict[int, list[Place]]:
    places: dict[int, list[Place]] = {}
    for sentence, found in names.occurrences.items():
        for each in found:
            if not each.is_stand_in:
                places.setdefault(each.mention, []).append((sentence, each))
    return places


def noise(names: Names, is_cited_author: Callable[[str], bool]) -> set[int]:
    """The mentions that are symbols, page numbers, tables' labels, or the bare names of cited authors."""
    ordinary = {
        token.text.title() for sentence in names.occurrences for token in sentence.span if token.is_lower
    }
    found = set()
    for number, places in places_of(names).items():
        mention = names.mentions[number]
        is_label = mention.type is EntityType.CONCEPT and mention.name in ordinary
        if is_label or _is_noise(mention, places, is_cited_author):
            found.add(number)
    return found


def _is_noise(mention: Mention, places: list[Place], is_cited_author: Callable[[str], bool]) -> bool:
    name = mention.name
    if isinstance(mention.value, CalendarDate):
        return name.isdecimal() and (int(name) < EARLIEST_BARE_YEAR or any(map(_is_an_edition, places)))
    if mention.value:
        return False
    if all(sentence.block.role is Role.ROW for sentence, _ in places):
        return True
    if " " in name or (name.isupper() and len(name) > 2):
        return False
    in_formula = any(CUES["formula"].search(sentence.text) for sentence, _ in places)
    is_symbol = len(name) <= LONGEST_SYMBOL and in_formula and not re.search("[A-Z]{3}", name)
    is_author = mention.type in (EntityType.PERSON, EntityType.CONCEPT) and is_cited_author(name)
    return is_symbol or is_author or (len(name) <= 2 and not name.isupper())


def _is_an_edition(place: Place) -> bool:
    """The year in the name of a conference or a data set."""
    span = place[1].span
    return any(_COINED.search(token.text) for token in span.doc[max(0, span.start - 4) : span.start])


def with_methods_as_concepts(names: Names) -> Names:
    mentions = list(names.mentions)
    for number, places in places_of(names).items():
        if mentions[number].type in _MISTAKEN_TYPES and _is_a_method(mentions[number], places):
            mentions[number] = replace(mentions[number], type=EntityType.CONCEPT)
    return replace(names, mentions=mentions)


def _is_a_method(mention: Mention, places: list[Place]) -> bool:
    name = mention.name
    if CUES["method"].fullmatch(name.split()[-1]) and mention.type is not EntityType.DOCUMENT:
        return True
    if " " in name and mention.type in (EntityType.PERSON, EntityType.DOCUMENT):
        return False
    if mention.type is EntityType.DOCUMENT:
        return name.isalpha()
    if CUES["institution"].search(name) or split_legal_form(name)[1]:
        return False
    following = [each.span.doc[each.span.end : each.span.end + 3].text for _, each in places]
    is_cited = any(re.match(r"\(\w+ (?:et|and)\b|\(\w+,|\[\d", text) for text in following)
    is_used = any(CUES["method"].search(text) for text in following)
    return bool(_COINED.search(name)) or (" " not in name and (is_cited or is_used))
