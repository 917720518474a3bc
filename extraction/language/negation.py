"""Whether a text denies what it speaks of."""

from .patterns import CUES


def denials(text: str) -> int:
    return len(CUES["negation"].findall(text))


def is_negated(text: str) -> bool:
    """Whether it is negated. Two denials cancel out."""
    return denials(text) % 2 == 1


def without_negation(text: str) -> str:
    return CUES.without("negation", text)
