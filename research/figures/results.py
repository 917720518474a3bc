"""What a request for figures gives back."""

import datetime
from dataclasses import dataclass, field

from ...graph.exploration.evidence import Evidence


@dataclass(frozen=True)
class Restated:
    """What an earlier document gave for the same figure."""

    value: float
    written: str
    evidence: Evidence


@dataclass(frozen=True)
class Figure:
    period: str  # "Q3 FY2023"
    period_end: datetime.date
    value: float  # in full: 81,797 "in millions" is 81797000000, and 41% is 41
    written: str  # "$81,797 million"
    evidence: list[Evidence]
    computed: str | None = None  # how, if no document states it
    restated: list[Restated] = field(default_factory=list)
    change: float | None = None  # from the figure before it in the series
    change_percent: float | None = None
    year_change: float | None = None  # from a year earlier
    year_change_percent: float | None = None


@dataclass(frozen=True)
class Series:
    subject: str | None
    measure: str  # in a document's words
    unit: str | None  # a currency, "%", or None for a count
    duration_months: int  # 0 for a point in time
    figures: list[Figure]


@dataclass(frozen=True)
class Measure:
    """Something that the documents give figures for."""

    subject: str | None
    measure: str
    unit: str | None
    documents: int
    figures: int
