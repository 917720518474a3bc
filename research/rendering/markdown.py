"""Writes an outline as Markdown. What documents and models say is escaped, so that it stays text."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from markdown_it import MarkdownIt

from ...core.sheets import markdown_text
from .outline import Chart, Item, Outline, Section, Statement

LONGEST_BAR = 30
# At the start of an item these would begin a heading, a list or a block of code.
_BLOCK_MARK = re.compile(r"^(\d*)([#+~=.)-])(?!\d)")
_HTML_OR_IMAGE = re.compile(r"\\*(<|(?<=!)\[)")


def as_markdown(outline: Outline) -> str:
    """Render the report, with the models' prose as written unless that would give HTML or an image.

    The whole is checked, as a fence or a link's definition in one model's text reaches into the next.
    """
    as_written = _document(outline, str)
    return _document(outline, _escaped) if _has_html_or_images(as_written) else as_written


def _document(outline: Outline, escape: Callable[[str], str]) -> str:
    question = outline.question and f"Question: {markdown_text(outline.question)}"
    blocks = [f"# {markdown_text(outline.title)}", question, _text(outline.subtitle)]
    blocks += [block for section in outline.sections for block in _blocks(section, escape(section.prose))]
    quotes = [
        f"{number}. {_text(each.place)}" + (f": “{markdown_text(each.quote)}”" if each.quote else "")
        for number, each in enumerate(outline.citations, start=1)
    ]
    blocks += ["## Citations", "\n".join(quotes)] if quotes else []
    return "\n\n".join(filter(None, blocks)) + "\n"


def _blocks(section: Section, prose: str) -> Iterator[str]:
    yield f"{'#' * section.level} {markdown_text(section.title)}"
    # One model's own answer is quoted, to set its headings apart from the report's.
    is_quoted = prose and section.level > 2
    yield "\n".join(f"> {line}".rstrip() for line in prose.split("\n")) if is_quoted else prose
    yield from map(_chart, section.charts)
    if section.rows:
        lines = [map(markdown_text, section.columns), ["---"] * len(section.columns)]
        lines += [map(_cited, row) for row in section.rows]
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    yield "\n".join(_list(section.items))
    yield "\n".join(
        f"- [{markdown_text(each.title)}]({quote(each.url, safe=':/?&=#%+,;@')})" for each in section.links
    )
    yield _text(section.note)


def _list(items: list[Item]) -> Iterator[str]:
    for item in items:
        label = item.label and f"**{markdown_text(item.label)}:** "
        yield f"- {label}{_cited(item.statement)}"
        yield from (f"  {line}" for line in _list(item.details))


def _cited(statement: Statement) -> str:
    return f"{_text(statement.text)} {''.join(f'[{number}]' for number in statement.citations)}".strip()


def _text(text: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\\2", markdown_text(text))


def _chart(chart: Chart) -> str:
    """Draw the bars in an indented block, which no text inside it can end."""
    largest, width = max(map(abs, chart.values)) or 1, max(map(len, chart.labels))
    bars = [("█" if value > 0 else "░") * round(LONGEST_BAR * abs(value) / largest) for value in chart.values]
    rows = zip(chart.labels, bars, chart.written, strict=True)
    lines = [" ".join(chart.title.split()), *(f"{label:{width}}  {bar} {text}" for label, bar, text in rows)]
    return "\n".join(f"    {line}" for line in lines)


def _has_html_or_images(text: str) -> bool:
    """Whether Markdown would give HTML or an image."""
    # A viewer would run HTML, and would fetch an image, whose address can carry what the model was shown.
    blocks = MarkdownIt().parse(text)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    return any(each.type in ("html_block", "html_inline", "image") for each in tokens)


def _escaped(text: str) -> str:
    return _HTML_OR_IMAGE.sub(r"\\\1", text)
