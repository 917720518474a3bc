"""The report. Wherever it cites, it gives the numbers of its `citations`, which count from 1."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from ...core.extraction import Tier
from ..rendering.outline import Chart, Statement


@dataclass(frozen=True)
class Citation:
    """What a model read from a chart has a page and an element, and no quote."""

    document: str
    document_id: str
    page: int | None
    section: str | None
    element: str | None
    quote: str | None
    model_read: bool = False
    is_withdrawn: bool = False  # its words have gone from the workspace, and so from here


@dataclass(frozen=True)
class Source:
    """A document, and its map."""

    document: str
    document_id: str
    sha256: str
    title: str
    date: datetime.date | None
    kind: str
    authors: list[str]
    pages: int | None
    tables: int
    figures: int
    sections: list[str] = field(default_factory=list)
    summary: list[Statement] = field(default_factory=list)
    methodology: list[Statement] = field(default_factory=list)
    is_removed: bool = False  # from the workspace since
    is_withdrawn: bool = False  # in whole or in part, along with what rested on that


@dataclass(frozen=True)
class ReportedFinding:
    """A report's finding.

    `id` is that of its `Finding` node. A gap, and what only Gemini found for this report, have none.
    """

    id: str | None
    claim: str
    tier: Tier
    citations: list[int]
    reasoning: str
    data: dict[str, str] = field(default_factory=dict)
    supporting: list[int] = field(default_factory=list)
    contradicting: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Contradiction:
    explanation: str
    sides: list[Statement]
    implication: str
    is_change: bool  # between a document and the one that replaces it
    closer_look: list[Statement] = field(default_factory=list)


@dataclass(frozen=True)
class Exhibit:
    """A table that fits the job. The summary, the open questions and the recommendations draw on it."""

    kind: Literal["trends", "papers", "positioning", "risks", "requirements", "changes", "inventory"]
    title: str
    columns: list[str]
    rows: list[list[Statement]]
    note: str = ""
    charts: list[Chart] = field(default_factory=list)
    headlines: list[Statement] = field(default_factory=list)
    questions: list[Statement] = field(default_factory=list)
    advice: list[Statement] = field(default_factory=list)


@dataclass(frozen=True)
class Links:
    agreements: list[Statement] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    extensions: list[Statement] = field(default_factory=list)
    qualifications: list[Statement] = field(default_factory=list)
    chains: list[list[Statement]] = field(default_factory=list)


@dataclass(frozen=True)
class Synthesis:
    summary: list[Statement]
    themes: list[Statement] = field(default_factory=list)
    critique: list[Statement] = field(default_factory=list)
    open_questions: list[Statement] = field(default_factory=list)
    recommendations: list[Statement] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class ResearchReport(Links, Synthesis):
    """A report on documents.

    `notes` say what failed, what was left out, and which parts would need a model.
    """

    instruction: str
    scope: str
    method: Literal["local", "gemini", "endpoint"]
    sources: list[Source]
    findings: list[ReportedFinding]
    exhibits: list[Exhibit]
    citations: list[Citation]
    notes: list[str]
