"""The report as Markdown. What the documents say is escaped, so that it stays text."""

import re
from collections.abc import Iterator

from ....core.sheets import markdown_text
from ..report import Chart, ResearchReport, Statement
from .outline import Section, sections, subtitle, where

LONGEST_BAR = 30
# At the start of an item these would begin a heading, a list or a block of code.
_BLOCK_MARK = re.compile(r"^(\d*)([#+~=.)-])(?!\d)")


def as_markdown(report: ResearchReport) -> str:
    blocks = [f"# {markdown_text(report.instruction)}", subtitle(report)]
    blocks += [block for section in sections(report) for block in _blocks(section) if block]
    quotes = [
        f"{number}. {_text(where(each, report))}" + (f": “{markdown_text(each.quote)}”" if each.quote else "")
        for number, each in enumerate(report.citations, start=1)
    ]
    return "\n\n".join([*blocks, *(["## Citations", "\n".join(quotes)] if quotes else [])]) + "\n"


def _blocks(section: Section) -> Iterator[str]:
    yield f"{'#' * section.level} {markdown_text(section.title)}"
    yield from map(_chart, section.charts)
    if section.rows:
        lines = [map(markdown_text, section.columns), ["---"] * len(section.columns)]
        lines += [map(_cited, row) for row in section.rows]
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    yield "\n".join(
        f"- {_cited(item.statement)}" + "".join(f"\n  - {_cited(each)}" for each in item.details)
        for item in section.items
    )
    yield _text(section.note)


def _cited(statement: Statement) -> str:
    return f"{_text(statement.text)} {''.join(f'[{number}]' for number in statement.citations)}".strip()


def _text(text: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\\2", markdown_text(text))


def _chart(chart: Chart) -> str:
    """An indented block, which no text inside it can end."""
    largest, width = max(map(abs, chart.values)) or 1, max(map(len, chart.labels))
    bars = [("█" if value > 0 else "░") * round(LONGEST_BAR * abs(value) / largest) for value in chart.values]
    rows = zip(chart.labels, bars, chart.written, strict=True)
    lines = [" ".join(chart.title.split()), *(f"{label:{width}}  {bar} {text}" for label, bar, text in rows)]
    return "\n".join(f"    {line}" for line in lines)
