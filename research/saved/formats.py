"""Picks the format, for research of either kind."""

from enum import StrEnum

from ...core.choices import choose
from ...core.errors import ConflictError
from ..documents.rendering import markdown as documents_markdown
from ..panel.rendering import markdown as panel_markdown
from ..panel.store import PANEL
from .archive import REPORT, Research


class ReportFormat(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


def rendered(research: Research, format: str, cover: str | None = None) -> str:
    """`cover` is a data URL, for the top of the HTML."""
    chosen = choose(ReportFormat, format, "format")
    require_report(research)
    if chosen is ReportFormat.HTML:
        return _as_html(research, cover)
    if research.panel:
        if chosen is ReportFormat.JSON:
            return PANEL.dump_json(research.panel, indent=2).decode() + "\n"
        return panel_markdown.as_markdown(research.panel)
    assert research.report
    if chosen is ReportFormat.JSON:
        return REPORT.dump_json(research.report, indent=2).decode() + "\n"
    return documents_markdown.as_markdown(research.report)


def require_report(research: Research) -> None:
    if research.state != "completed":
        raise ConflictError(
            f"The research has no report: it is {research.state}. {research.error or ''}".strip()
        )


def _as_html(research: Research, cover: str | None) -> str:
    from ..documents.rendering import html as documents_html
    from ..panel.rendering import html as panel_html

    if research.panel:
        return panel_html.as_html(research.panel, cover)
    assert research.report
    return documents_html.as_html(research.report, cover)
