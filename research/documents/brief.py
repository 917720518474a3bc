"""What a research is asked to do."""

from dataclasses import dataclass
from enum import StrEnum


class Scope(StrEnum):
    """How deep a research goes. Each adds to the one before."""

    QUICK = "quick"
    MODERATE = "moderate"
    DEEP = "deep"
    COMPREHENSIVE = "comprehensive"

    def includes(self, other: "Scope") -> bool:
        return list(Scope).index(self) >= list(Scope).index(other)

    @property
    def findings_a_document(self) -> int:
        return {Scope.QUICK: 4, Scope.MODERATE: 6, Scope.DEEP: 8, Scope.COMPREHENSIVE: 10}[self]


class Thinking(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Brief:
    instruction: str
    scope: Scope = Scope.MODERATE
    thinking: Thinking = Thinking.HIGH
