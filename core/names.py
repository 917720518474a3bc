"""Names without their dressing, as extraction, resolution and search all compare them."""

import re

from .text import WORD_LISTS, word_list, words

HONORIFICS = word_list(WORD_LISTS / "honorifics.txt")
DEGREES = word_list(WORD_LISTS / "degrees.txt")
LEGAL_FORMS = word_list(WORD_LISTS / "legal_forms.txt")

# The kinds of body within an organisation. A seat on one is no employment.
BODIES = frozenset({"board", "committee", "subcommittee", "council", "panel", "team", "department"})
ADDRESS = re.compile(r"(?<![\w.+'=-])\w[\w.+'=-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")

_POSSESSIVE = re.compile(r"['’]s$")
_DOTTED_LETTERS = re.compile(r"\b(?:[A-Za-z][./]){1,4}[A-Za-z]\b")


def name_words(name: str) -> list[str]:
    """Split a name into words, without case, accents, punctuation, a leading "the" or a possessive."""
    plain = _POSSESSIVE.sub("", name.strip()).replace("&", " and ")
    plain = _DOTTED_LETTERS.sub(lambda letters: re.sub(r"[./]", "", letters[0]), plain)
    # C, C++ and C# are three things.
    plain = re.sub(r"(?<=\w)#(?!\w)", " sharp", plain.replace("++", " plusplus"))
    found = words(plain)
    return found[1:] if found[:1] == ["the"] and len(found) > 1 else found


def name_key(name: str) -> str:
    """Equal for spellings that differ in nothing but their looks. A name of symbols alone is its own key."""
    return " ".join(name_words(name)) or name.strip()


def person_words(name: str) -> list[str]:
    """Split a person's name into words, without titles and degrees. Each initial is a word."""
    found = words(_POSSESSIVE.sub("", re.sub(r"\bPh\.\s?D\b", "PhD", name.strip())))
    while len(found) > 1 and found[0] in HONORIFICS:
        found = found[1:]
    while len(found) > 1 and found[-1] in DEGREES:
        found = found[:-1]
    return found


def is_body(name: str) -> bool:
    """Whether it names a body, such as Audit Committee, Board of Trustees or Pay Working Group."""
    found = name_words(name)
    head = found[: found.index("of")] if "of" in found else found
    is_group = found[-2:] in (["working", "group"], ["steering", "group"])
    return is_group or not BODIES.isdisjoint([*head[-1:], *found[-1:]])


def split_legal_form(name: str) -> tuple[list[str], list[str]]:
    """The words of a company's name proper, and those of its legal form."""
    found = name_words(name)
    end = len(found)
    while end > 1 and (found[end - 1] in LEGAL_FORMS or (found[end - 1] == "and" and end < len(found))):
        end -= 1
    return found[:end], [word for word in found[end:] if word != "and"]
