"""A checked draft as HTML, Markdown or JSON."""

import json
from collections import Counter
from dataclasses import asdict
from typing import Literal

from ...core.errors import UsageError
from ..rendering.html import as_html
from ..rendering.markdown import as_markdown
from ..rendering.outline import Item, Outline, Section, Statement, Tone
from .results import CheckedClaim, ClaimCitation

Format = Literal["html", "markdown", "json"]
QUOTES_SHOWN = 3
TONES: dict[str, Tone] = {
    "supported": "good",
    "contradicted": "bad",
    "disputed": "warn",
    "out of date": "warn",
}


def marked_up(name: str, checked: list[CheckedClaim], format: str) -> str:
    if format == "json":
        return (
            json.dumps([asdict(each) for each in checked], ensure_ascii=False, indent=2, default=str) + "\n"
        )
    if format in ("markdown", "html"):
        statements = Section("Statements", items=[_item(each) for each in checked])
        outline = Outline(f"Check of {name}", f"{tally(checked)}.", [statements])
        return as_html(outline) if format == "html" else as_markdown(outline)
    raise UsageError(f"There is no format {format}. The formats are html, markdown and json.")


def tally(checked: list[CheckedClaim]) -> str:
    """Count the verdicts, in the form "3 supported, 1 contradicted", by standing."""
    return ", ".join(
        f"{count:,} {standing}" for standing, count in Counter(each.standing for each in checked).items()
    )


def shown(checked: CheckedClaim) -> list[ClaimCitation]:
    """The first few quotes, with both sides among them."""
    firsts = {each.stance: each for each in reversed(checked.citations)}.values()
    return [*firsts, *(each for each in checked.citations if each not in firsts)][:QUOTES_SHOWN]


def source(citation: ClaimCitation) -> str:
    """Describe a quote's source, as in: Against: leave.pdf, p. 2 (25 days against 30 days)."""
    side = "For" if citation.stance == "agrees" else "Against"
    page = f", p. {citation.page}" if citation.page else ""
    replaced = f"replaced by {', '.join(citation.superseded_by)}" if citation.superseded_by else None
    remarks = "; ".join(filter(None, [citation.explanation, replaced]))
    return f"{side}: {citation.document}{page}" + (f" ({remarks})" if remarks else "")


def _item(checked: CheckedClaim) -> Item:
    quotes = [Item(Statement(f"{source(each)}: “{each.quote}”")) for each in shown(checked)]
    return Item(
        Statement(checked.claim), quotes, checked.standing.capitalize(), TONES.get(checked.standing, "")
    )
