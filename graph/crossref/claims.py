"""What the judge is given, and what it returns."""

import datetime
from dataclasses import dataclass
from typing import Literal

from ...core.extraction import Gist, Kind, Tier

LinkType = Literal["AGREES", "CONTRADICTS", "EXTENDS", "QUALIFIES"]


@dataclass(frozen=True)
class Claim:
    """A finding, with what a judge needs to know of its document."""

    id: str
    text: str
    quote: str
    tier: Tier
    gist: Gist
    subject: str | None  # the name of the entity that it is about
    document: str
    sha256: str
    kind: Kind
    date: datetime.date | None
    passage: int  # its position in the document
    title: str = ""
    section: str | None = None
    extractor: str = "local"
    twin: str | None = None


@dataclass(frozen=True)
class Link:
    later: str
    type: LinkType
    earlier: str
    confidence: float
    explanation: str
    method: str
