"""Shows what would be ingested, without a database."""

import datetime
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from ..core import progress
from ..core.contracts import contract_view
from ..core.extraction import Citation, Extraction
from ..core.pages import boxes_between
from ..core.settings import Settings
from ..core.tables import Table
from ..providers.llm.access import is_allowed
from ..providers.llm.client import Client
from .allowance import Limits
from .enrichment import enriched_previews
from .jobs import extract_only
from .models import fetch_for_extraction
from .pool import run_all
from .sources.gathering import gather, warn_of_unsupported
from .sources.source import Failure, Source
from .sources.spool import Spool
from .transcription import transcribed

logger = logging.getLogger(__name__)

Fields = dict[str, Any]


@dataclass(frozen=True)
class Preview:
    """An extraction with names in place of positions, for people and programs to read."""

    name: str
    error: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    kind: str | None = None
    warnings: list[str] = field(default_factory=list)
    passages: list[Fields] = field(default_factory=list)
    mentions: list[Fields] = field(default_factory=list)
    relations: list[Fields] = field(default_factory=list)
    findings: list[Fields] = field(default_factory=list)
    tables: list[Fields] = field(default_factory=list)
    contract: Fields | None = None


def preview(
    paths: Sequence[str | Path],
    settings: Settings,
    password: str | None,
    yes: bool = False,
    max_cost: float | None = None,
) -> Iterator[Preview]:
    """Extract these files in order. `yes` lets them go to Google, but agrees to nothing further."""
    client = _gemini_for(settings, yes, max_cost)
    with Spool(settings.home) as spool:
        found = gather(paths, settings, spool)
        warn_of_unsupported(found)
        yield from _previews(found.documents, settings, password, client)


def _previews(
    found: list[Source | Failure], settings: Settings, password: str | None, client: Client | None
) -> Iterator[Preview]:
    sources = [each for each in found if isinstance(each, Source)]
    if sources:
        fetch_for_extraction(settings)
    job = partial(extract_only, settings=settings, password=password)
    sources = transcribed(sources, client, password, is_kept=False)
    drafts = run_all(job, sources, settings.workers, in_order=True, limits=Limits.of(settings))
    local = (each if isinstance(each, Failure) else each.extraction for each in drafts)
    results = enriched_previews(drafts, client) if client else local
    with progress.task("Reading", len(found)) as task:
        for each in found:
            result = next(results) if isinstance(each, Source) else each
            task.advance()
            yield (
                Preview(each.name, result.error) if isinstance(result, Failure) else _shown(each.name, result)
            )


def _gemini_for(settings: Settings, yes: bool, max_cost: float | None) -> Client | None:
    if settings.extractor != "gemini":
        return None
    client = Client(settings, max_cost)
    if yes or is_allowed(settings):
        return client
    logger.warning(
        "This is the local pass alone. With --yes, the text goes to Google, and Gemini reads it too."
    )
    return None


def _shown(name: str, extraction: Extraction) -> Preview:
    def named(end: int | None) -> str:
        return name if end is None else extraction.mentions[end].name

    def quoted(citation: Citation) -> Fields:
        passage = extraction.passages[citation.passage]
        boxes = boxes_between(passage.boxes, citation.start, citation.end)
        return {
            "quote": citation.quote,
            "page": passage.page,
            "boxes": boxes,
            "model_read": passage.model_read,
        }

    shown = Preview(
        name,
        title=extraction.title,
        date=extraction.date,
        kind=extraction.kind.value,
        warnings=list(extraction.warnings),
        passages=[
            {"text": each.text, "page": each.page, "section": each.section, "model_read": each.model_read}
            for each in extraction.passages
        ],
        mentions=[
            {"text": text, "type": each.type.value} for each in extraction.mentions for text in each.spellings
        ],
        relations=[
            {
                "head": named(each.head),
                "type": each.type.value,
                "tail": named(each.tail),
                "label": each.label,
                "confidence": each.confidence,
                **{name: value for name, value in vars(each.tenure).items() if value},
                **quoted(each.citations[0]),
            }
            for each in extraction.statements
        ],
        findings=[
            {"claim": each.claim, "tier": each.tier.value, "salience": each.salience, **quoted(each.citation)}
            | (vars(each.outcome) if each.outcome else {})
            for each in extraction.findings
        ],
        tables=[_shown_table(each, extraction) for each in extraction.tables],
    )
    quotes = {each.name: quoted(each.citation) for each in extraction.provisions}
    contract = extraction.contract and contract_view(extraction.contract, quotes, shown.relations)
    return replace(shown, contract=contract)


def _shown_table(table: Table, extraction: Extraction) -> Fields:
    cells = [
        cell.shown() | {"entities": [extraction.mentions[number].name for number in cell.mentions]}
        for cell in table.cells
    ]
    return vars(table) | {"cells": cells}
