"""Picks the format."""

from enum import StrEnum

from ....core.choices import choose
from ....core.errors import ConflictError
from ..archive import REPORT, Research
from .markdown import as_markdown


class ReportFormat(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"


def rendered(research: Research, format: str) -> str:
    chosen = choose(ReportFormat, format, "format")
    if research.report is None:
        raise ConflictError(
            f"The research has no report: it is {research.state}. {research.error or ''}".strip()
        )
    if chosen is ReportFormat.JSON:
        return REPORT.dump_json(research.report, indent=2).decode() + "\n"
    if chosen is ReportFormat.MARKDOWN:
        return as_markdown(research.report)
    from .html import as_html

    return as_html(research.report)
