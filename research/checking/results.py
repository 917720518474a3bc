"""What a check gives back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from ...graph.exploration.evidence import Evidence

Verdict = Literal["agrees", "contradicts", "mixed", "unknown"]


class Stance(StrEnum):
    AGREES = "agrees"
    CONTRADICTS = "contradicts"


@dataclass(frozen=True)
class Witness(Evidence):
    """A quote for or against the claim."""

    stance: Stance
    confidence: float
    explanation: str | None  # the values that were compared
    superseded_by: list[str]
    counts: bool  # false of a copy, and of a replaced document whose successor speaks too


@dataclass(frozen=True)
class CheckedClaim:
    claim: str
    verdict: Verdict
    citations: list[Witness]
    method: Literal["code", "code+nli", "gemini"]
    warnings: tuple[str, ...] = ()
