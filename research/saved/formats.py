"""Writes saved research of either kind as Markdown, HTML or JSON."""

from enum import StrEnum

from ...core.choices import choose
from ...core.errors import ConflictError
from ..documents.outline import report_outline
from ..panel.outline import panel_outline
from ..panel.store import PANEL
from ..rendering.html import as_html
from ..rendering.markdown import as_markdown
from .archive import REPORT, Research


class ReportFormat(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


def rendered(research: Research, format: str, cover: str | None = None) -> str:
    """Write the report in a format. `cover` is the data URL of a picture for the top of the HTML."""
    chosen = choose(ReportFormat, format, "format")
    require_report(research)
    if research.panel:
        outline, json = panel_outline(research.panel), PANEL.dump_json(research.panel, indent=2)
    else:
        assert research.report
        outline, json = report_outline(research.report), REPORT.dump_json(research.report, indent=2)
    if chosen is ReportFormat.JSON:
        return json.decode() + "\n"
    return as_html(outline, cover) if chosen is ReportFormat.HTML else as_markdown(outline)


def require_report(research: Research) -> None:
    if research.state != "completed":
        raise ConflictError(
            f"The research has no report: it is {research.state}. {research.error or ''}".strip()
        )
