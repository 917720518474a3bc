"""The law that governs a contract."""

from itertools import takewhile

from ..entities.lexicon import is_generic
from .wording import LAW_PATTERNS, NOT_IN_A_PLACE, PATTERNS, PLACES_BY_ADJECTIVE


def find_law(sentences: list[str]) -> tuple[str, str] | None:
    legal = [sentence for sentence in sentences if "law" in sentence.lower()]
    for cue in ("surely_governs", "governs"):
        for sentence in legal:
            if PATTERNS[cue].search(sentence) and (place := _place(" ".join(sentence.split()))):
                return place, sentence
    return None


def _place(text: str) -> str | None:
    for pattern in LAW_PATTERNS:
        for match in pattern.finditer(text):
            if PATTERNS["not_the_law"].search(text[: match.start()][-80:]):
                continue
            name = _tidied(match["place"])
            if name and not is_generic(name):
                return PLACES_BY_ADJECTIVE.get(name, name)
    return None


def _tidied(written: str) -> str:
    parts = list(takewhile(lambda word: word.lower() not in NOT_IN_A_PLACE, written.split()))
    if written.isupper() and len(written) > 3:
        parts = [word.lower() if word in ("OF", "AND") else word.capitalize() for word in parts]
    name = " ".join(parts)
    return name if name.endswith(" and Wales") else name.partition(" and ")[0].removesuffix(" and")
