"""A checked draft as HTML, Markdown or JSON."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from jinja2 import Environment, FileSystemLoader

from ...core.errors import UsageError
from ...core.sheets import markdown_text
from .results import CheckedClaim, Witness

Format = Literal["html", "markdown", "json"]
QUOTES_SHOWN = 3
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def marked_up(name: str, checked: list[CheckedClaim], format: str) -> str:
    if format == "json":
        return (
            json.dumps([asdict(each) for each in checked], ensure_ascii=False, indent=2, default=str) + "\n"
        )
    if format == "markdown":
        return _markdown(name, checked)
    if format == "html":
        template = _TEMPLATES.get_template("draft.html")
        return template.render(name=name, checked=checked, tally=tally(checked), shown=shown, source=source)
    raise UsageError(f"There is no format {format}. The formats are html, markdown and json.")


def tally(checked: list[CheckedClaim]) -> str:
    """ "3 supported, 1 contradicted"."""
    return ", ".join(
        f"{count:,} {standing}" for standing, count in Counter(each.standing for each in checked).items()
    )


def shown(checked: CheckedClaim) -> list[Witness]:
    """The first few quotes, with both sides among them."""
    firsts = {each.stance: each for each in reversed(checked.citations)}.values()
    return [*firsts, *(each for each in checked.citations if each not in firsts)][:QUOTES_SHOWN]


def source(witness: Witness) -> str:
    """ "Against: leave.pdf, p. 2 (25 days against 30 days)"."""
    side = "For" if witness.stance == "agrees" else "Against"
    page = f", p. {witness.page}" if witness.page else ""
    replaced = f"replaced by {', '.join(witness.superseded_by)}" if witness.superseded_by else None
    remarks = "; ".join(filter(None, [witness.explanation, replaced]))
    return f"{side}: {witness.document}{page}" + (f" ({remarks})" if remarks else "")


def _markdown(name: str, checked: list[CheckedClaim]) -> str:
    lines = [f"# Check of {markdown_text(name)}", "", f"{tally(checked)}.", ""]
    for number, each in enumerate(checked, start=1):
        lines.append(f"{number}. **{each.standing.capitalize()}:** {markdown_text(each.claim)}")
        lines += [f"    - {markdown_text(source(one))}: “{markdown_text(one.quote)}”" for one in shown(each)]
    return "\n".join(lines) + "\n"
