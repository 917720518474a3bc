"""Whether a clause affirms, denies, requires or permits."""

from dataclasses import dataclass
from typing import Literal

from ...core.extraction import Kind
from .cues import CUES, has, without

RULE_BOOKS = (Kind.CONTRACT, Kind.POLICY, Kind.PROCESS)


@dataclass(frozen=True)
class Stance:
    """ "Must not" is a negated "must", and "need not" a negated "may"."""

    modality: Literal["must", "may"] | None
    negated: bool
    is_hedged: bool = False


def stance_of(text: str, kind: Kind) -> Stance:
    if has("exempt", text):
        return Stance("may", True)
    negated = len(CUES["negation"].findall(text)) % 2 == 1
    if has("forbidden", text):
        return Stance("may", False) if negated else Stance("must", True)
    if has("required", text):
        return Stance("must", negated, has("hedge", text) or has("possible", text))
    is_possible = has("possible", text)
    gives_leave = (
        is_possible and kind is not Kind.FILING and (kind in RULE_BOOKS or has("agent", text.strip()))
    )
    if gives_leave or has("permitted", text):
        return Stance("must", True) if negated else Stance("may", False)
    return Stance(None, negated, has("hedge", text) or (is_possible and " may " in text))


def without_stance(text: str) -> str:
    for cue in ("exempt", "forbidden", "required", "permitted", "possible", "negation"):
        text = without(cue, text)
    return text
