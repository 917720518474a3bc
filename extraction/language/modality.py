"""Whether a clause affirms, denies, requires or permits, and how sure it is."""

from dataclasses import dataclass
from typing import Literal

from ...core.extraction import Kind
from .negation import is_negated, without_negation
from .patterns import CUES

RULE_BOOKS = (Kind.CONTRACT, Kind.POLICY, Kind.PROCESS)


@dataclass(frozen=True)
class Stance:
    """What a statement requires or allows. "Must not" is a negated must, and "need not" a negated may."""

    modality: Literal["must", "may"] | None
    negated: bool
    is_hedged: bool = False

    @property
    def name(self) -> str:
        names = {
            "must": ("required", "forbidden"),
            "may": ("allowed", "optional"),
            None: ("affirmed", "denied"),
        }
        return names[self.modality][self.negated]

    def rules_out(self, other: "Stance") -> bool:
        """Whether both cannot hold of one thing. What is done says nothing of what ought to be."""
        if (self.modality is None) != (other.modality is None) or self.negated == other.negated:
            return False
        return not self.modality == other.modality == "may"


def stance_of(text: str, kind: Kind = Kind.POLICY) -> Stance:
    """Read a statement's stance. In a rule book "may" gives leave, and elsewhere only to people."""
    if CUES.has("exempt", text):
        return Stance("may", True)
    negated, is_possible = is_negated(text), CUES.has("possible", text)
    if CUES.has("forbidden", text):
        return Stance("may", False) if negated else Stance("must", True)
    if CUES.has("required", text):
        return Stance("must", negated, CUES.has("hedge", text) or is_possible)
    is_about_rules = kind in RULE_BOOKS or (kind is not Kind.FILING and CUES.has("agent", text.strip()))
    if (is_possible and is_about_rules) or CUES.has("permitted", text):
        return Stance("must", True) if negated else Stance("may", False)
    return Stance(None, negated, CUES.has("hedge", text) or (is_possible and " may " in text))


def states_a_rule(text: str) -> bool:
    return stance_of(text).modality is not None or CUES.has("advised", text)


def is_forecast(text: str) -> bool:
    """Whether it is a forecast. "As expected" and "above forecast" look back, and state a fact."""
    return CUES.has("forecast", CUES.without("looking_back", text))


def is_supposed(text: str) -> bool:
    """Whether it is only proposed, or holds only on an assumption."""
    return CUES.has("supposed", text)


def without_forecast(text: str) -> str:
    return CUES.without("forecast", text)


def without_stance(text: str) -> str:
    for cue in ("exempt", "forbidden", "required", "permitted", "possible"):
        text = CUES.without(cue, text)
    return without_negation(text)
