"""The words that tell a name's type, and those that name nothing."""

import re
import tomllib
from pathlib import Path

from ...core.extraction import EntityType
from ...core.text import STOP_WORDS, stem, word_list, words

_HERE = Path(__file__).parent
_DATA = tomllib.loads((_HERE / "lexicon.toml").read_text(encoding="utf-8"))


def _types_by_word(table: str) -> dict[str, EntityType]:
    return {word: EntityType(type) for type, listed in _DATA[table].items() for word in listed.split()}


CONNECTORS = frozenset(_DATA["connectors"].split())
NOT_A_SERIES = frozenset(_DATA["not_a_series"].split())
WRITTEN_LEGAL_FORMS = frozenset(_DATA["legal_forms"].split())
OFFICES = frozenset(_DATA["offices"].split())
ROLES = frozenset(_DATA["roles"].split())
ROLE_MAILBOXES = frozenset(_DATA["role_mailboxes"].split())
FILE_ENDINGS: list[str] = _DATA["file_endings"].split()
BIBLIOGRAPHY_HEADING = re.compile(_DATA["bibliography_headings"])
NOT_AN_AUTHOR = re.compile(_DATA["not_an_author"])
BEFORE_A_PERSON = re.compile(_DATA["before_a_person"])
AFTER_A_PERSON = re.compile(_DATA["after_a_person"])
AFTER_A_PLACE = re.compile(_DATA["after_a_place"])
LICENCE_HEADING = re.compile(_DATA["licence_heading"])
STREET = re.compile(_DATA["street"])
CURRENCY_NAME = re.compile(_DATA["currency_name"])
FORM_OF_STATE = re.compile(_DATA["form_of_state"])
SITES = frozenset(_DATA["sites"].split())
SOFTWARE_WORDS = frozenset(_DATA["software_words"].split())
VAGUE_HEADS = frozenset(_DATA["vague_heads"].split())
VAGUE_MODIFIERS = frozenset(_DATA["vague_modifiers"].split())
TYPE_CUES = {EntityType(type): re.compile(pattern) for type, pattern in _DATA["cues"].items()}
HEADS = _types_by_word("heads")
DESCRIPTORS = _types_by_word("descriptors")
COLUMNS = {EntityType(type): re.compile(pattern) for type, pattern in _DATA["columns"].items()}
_GENERIC_STEMS = frozenset(stem(word) for word in word_list(_HERE / "words" / "generic.txt"))
_NAMES_LIKE_WORDS = frozenset({"US", "U.S.", "U.S", "WHO"})


def is_generic(text: str) -> bool:
    """Whether the words name nothing in particular, as with the Company, Net Sales or Item 2."""
    if text in _NAMES_LIKE_WORDS:
        return False
    if text.count(".") >= 2 and text.isupper() and len(text) <= 8 and " " not in text:
        text = text.replace(".", "")
    return all(_is_generic_word(word) for word in words(text))


def head_type(name: str) -> EntityType | None:
    """ORGANIZATION for "Bank of Japan" and for "Harbour Bank"."""
    parts = words(name)
    if len(parts) < 2:
        return None
    link = next((i for i, word in enumerate(parts) if i and word in ("of", "for", "on")), len(parts))
    return HEADS.get(parts[link - 1]) or HEADS.get(parts[-1])


def _is_generic_word(word: str) -> bool:
    if word.isascii() and (len(word) == 1 or word.isdigit() or re.fullmatch(r"\d+[a-l]", word)):
        return True
    return word in STOP_WORDS or stem(word) in _GENERIC_STEMS
