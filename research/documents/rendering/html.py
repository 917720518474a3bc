"""The report as one HTML file, which runs no script and loads nothing."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from ..report import ResearchReport
from .outline import sections, subtitle, where

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def as_html(report: ResearchReport, cover: str | None = None) -> str:
    """`cover` is a data URL."""
    places = [where(citation, report) for citation in report.citations]
    template = _TEMPLATES.get_template("report.html")
    return template.render(
        report=report, subtitle=subtitle(report), sections=sections(report), places=places, cover=cover
    )
