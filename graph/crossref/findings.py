"""A finding as cross-reference sees it, and the link that it makes between two."""

import datetime
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from ...core.extraction import Fact, Kind, Tier
from ..database import Row
from ..versions.members import Member

LinkType = Literal["AGREES", "CONTRADICTS", "EXTENDS", "QUALIFIES"]
_FACT = TypeAdapter(Fact)


@dataclass(frozen=True)
class StatedFinding:
    id: str
    text: str
    quote: str
    tier: Tier
    fact: Fact
    subject: (
        str | None
    )  # as its own document names it: the entity's name may come from one that is later removed
    document: Member
    passage: int  # its position in the document
    section: str | None = None

    @classmethod
    def of(cls, row: Row, document: Member) -> "StatedFinding":
        """Build one from a row with the stored `finding`, and its `quote`, `passage` and `section`."""
        finding = row["finding"]
        fact = _FACT.validate_python({"measure": "", **finding})
        said = finding["id"], finding["claim"], row["quote"], Tier(finding["tier"])
        return cls(*said, fact, finding.get("subject"), document, row["passage"], row["section"])

    @property
    def date(self) -> datetime.date | None:
        return self.document.date

    @property
    def kind(self) -> Kind:
        return self.document.kind


Pair = tuple[StatedFinding, StatedFinding]  # the later, and the earlier


@dataclass(frozen=True)
class Link:
    later: str
    type: LinkType
    earlier: str
    confidence: float
    explanation: str
    method: str
