"""What a comparison gives back."""

from dataclasses import dataclass, field
from typing import Literal

from ...extraction.claims.differences import Difference
from ...graph.exploration.evidence import Evidence

ChangeType = Literal["added", "removed", "reworded", "figure"]


@dataclass(frozen=True)
class Change:
    """A difference between two documents.

    `old` and `new` are quotes, and their evidence says where they stand.
    """

    change: ChangeType
    old: str | None
    new: str | None
    section: str | None
    explanation: str | None  # "€140 → €165"
    materiality: float  # from 0 to 1
    old_evidence: Evidence | None
    new_evidence: Evidence | None
    differences: list[Difference] = field(
        default_factory=list
    )  # the words that differ, where it has both sides
