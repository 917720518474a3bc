"""What a check gives back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from ...extraction.claims import judge
from ...graph.exploration.evidence import Evidence

Verdict = Literal["agrees", "contradicts", "mixed", "unknown"]


class Stance(StrEnum):
    AGREES = "agrees"
    CONTRADICTS = "contradicts"


@dataclass(frozen=True)
class Opinion:
    """What the judge, or a language model, makes of one source."""

    stance: Stance | None
    confidence: float
    explanation: str | None = None

    @classmethod
    def of(cls, judgement: judge.Judgement) -> "Opinion":
        if judgement.verdict is judge.Verdict.UNKNOWN:
            return cls(None, judgement.confidence)
        joint = "fits" if judgement.verdict is judge.Verdict.AGREES else "against"
        explanation = "; ".join(f"{each.after} {joint} {each.before}" for each in judgement.differences)
        return cls(Stance(judgement.verdict.value), judgement.confidence, explanation or None)


@dataclass(frozen=True)
class ClaimCitation(Evidence):
    """A quote for or against the claim."""

    stance: Stance
    confidence: float
    explanation: str | None  # the values that were compared
    superseded_by: list[str]
    counts: bool  # false of a copy, and of a replaced document


@dataclass(frozen=True)
class CheckedClaim:
    claim: str
    verdict: Verdict
    citations: list[ClaimCitation]
    method: Literal["code", "code+nli", "gemini", "endpoint"]
    warnings: tuple[str, ...] = ()
    is_out_of_date: bool = False  # only replaced documents bear it out

    @property
    def standing(self) -> str:
        """The verdict, in the words of a marked-up draft."""
        plain = {
            "agrees": "supported",
            "contradicts": "contradicted",
            "mixed": "disputed",
            "unknown": "not found",
        }
        return "out of date" if self.is_out_of_date else plain[self.verdict]
