"""Reads a list of authors, in the forms that citation styles give it."""

import re

from ...core.works import OTHERS, PARTICLES
from .cues import YEAR

_UPPER = "A-ZÀ-ÖØ-ÞĆČĐŁŚŠŽ"
_PARTICLE = rf"(?i:{'|'.join(sorted(PARTICLES))})\s"
FAMILY = rf"(?:{_PARTICLE}){{0,2}}[{_UPPER}][^\W\d_]*(?:['’-][^\W\d_]+)*"
_INITIALS = rf"[{_UPPER}]\.(?:[\s-]?[{_UPPER}]\.){{0,3}}"
_AND = r"(?:[,;]\s(?:and\s|&\s|\.\.\.\s|…\s)?|\sand\s|\s&\s)"
_ET_AL = r",?\s?\bet\.?\sal\b\.?"
_INVERTED = rf"({FAMILY}(?:\s{FAMILY})?),\s?({_INITIALS})"
_PACKED = rf"({FAMILY}(?:\s{FAMILY})?)\s([{_UPPER}]{{1,3}})\b"
_ABBREVIATED = rf"{_INITIALS}\s?{FAMILY}(?:\s{FAMILY})?"


def _list_of(name: str, end: str) -> re.Pattern[str]:
    return re.compile(rf"(?>{name})(?:{_AND}(?>{name}))*(?:{_ET_AL})?{end}")


# "Ruiz, A., Li, W.", "Ruiz A, Li W." and "A. Ruiz, W. Li,"
_INVERTED_LIST = _list_of(_INVERTED, r"[:,]?(?=\s)")
_PACKED_LIST = _list_of(_PACKED, r"(?:[.:]|(?<=\.)|(?=\s\())(?=\s(?!\w\.))")
_ABBREVIATED_LIST = _list_of(_ABBREVIATED, r"(?:[.,:]|(?<=\.))(?=\s)")
# A full stop that ends more than an initial.
STOP = re.compile(rf"(?<![\s.-][{_UPPER}])(?<!^[{_UPPER}])(?<!\b[JS]r)(?<!\bSt)\.\s")


def length_of_list(text: str) -> int:
    """How much of the start of an entry is its authors, where no year or quotation mark shows that."""
    stop = STOP.search(text)
    in_full = stop.end() if stop and is_list_of_names(text[: stop.start()]) else 0
    for pattern in (_INVERTED_LIST, _ABBREVIATED_LIST):
        if found := pattern.match(text):
            return found.end()
    packed = _PACKED_LIST.match(text)
    # "Ana B. Ruiz and Wei Li." starts as "Ruiz AB." does.
    is_middle_initial = packed and in_full and "," not in packed[0] and len(packed[2]) == 1
    is_packed = not is_middle_initial or re.search(
        rf"{YEAR}[^.;]{{0,8}};\s?\d", text
    )  # as journals of medicine cite
    return packed.end() if packed and is_packed else in_full


def is_list_of_names(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in {"and", "et", "al", *PARTICLES}]
    if not words or any(map(str.isdigit, text)) or words[0] == "In":
        return False
    return sum(word[0].isupper() for word in words) >= 0.7 * len(words)


def read_authors(text: str) -> tuple[str, ...]:
    """Split a list of authors, and put the given names of each first."""
    text, cuts = re.subn(rf"{_ET_AL}|\s\((?i:eds?)\.?\)", "", " ".join(text.split()).strip(" ,:"))
    if _INVERTED_LIST.match(f"{text.rstrip('.')}. "):
        names = [f"{given} {family}" for family, given in re.findall(_INVERTED, f"{text.rstrip('.')}.")]
    else:
        names = _in_order([part for part in re.split(_AND, text.rstrip(".")) if part])
    return (*names, OTHERS) if cuts and names else tuple(names)


def _in_order(parts: list[str]) -> list[str]:
    packed = [re.fullmatch(_PACKED, part) for part in parts]
    if all(packed):
        return [f"{'. '.join(name[2])}. {name[1]}" for name in packed if name]
    names: list[str] = []
    for part in parts:
        if names and re.fullmatch(r"[JS]r\.?|I{2,3}", part):
            names[-1] += f" {part}"
        elif names and re.fullmatch(FAMILY, names[-1]):  # "Ruiz, Ana, and Wei Li"
            names[-1] = f"{part} {names[-1]}"
        else:
            names.append(part)
    return names
