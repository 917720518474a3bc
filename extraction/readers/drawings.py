"""The text, tables, charts and diagrams that Word and PowerPoint both store as DrawingML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from ...core.tables import Grid, GridCell
from .blocks import Block
from .equations import linear
from .lines import paragraph_blocks, squeezed
from .number_formats import written
from .numbering import numeral
from .office import Package, attribute, count_of, local_name, whole_number
from .runs import Run, in_font, look_of, private_in_font, text_of_runs
from .tables import grid_blocks

NUMBER_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def drawn_text(element: Element) -> list[str]:
    """List the paragraphs within a drawing, each after its number if it has one."""
    texts, counts = [], {}  # by depth, the scheme of the list there, and its count
    for paragraph in element.iterfind(".//{*}p"):
        text = text_of_runs(_runs(paragraph))
        if text.strip():
            text = f"{_label(paragraph, counts)} {text}".lstrip()
        texts.append(text)
    return texts


def graphic_blocks(graphic: Element, package: Package, targets: dict[str | None, str]) -> Iterator[Block]:
    """Read a table, chart or diagram. `targets` are the relationships of the part that holds it."""
    for child in graphic:
        if local_name(child) == "tbl":
            yield from _table(child)
        elif local_name(child) == "chart":
            for part in package.part(targets.get(attribute(child, "id"))):
                yield from _chart(part)
        elif local_name(child) == "relIds":
            for part in package.part(targets.get(attribute(child, "dm"))):
                yield from (block for text in drawn_text(part) for block in paragraph_blocks(text))


def _label(paragraph: Element, counts: dict[int, tuple[str, int]]) -> str:
    """Number a paragraph of a list."""
    # A list counts on until a paragraph of its depth is numbered otherwise, or a higher one comes.
    depth, numbered = (
        whole_number(attribute(paragraph.find("{*}pPr"), "lvl"), 0),
        paragraph.find("*/{*}buAutoNum"),
    )
    before, count = counts.get(depth, ("", 0))
    for deeper in [each for each in counts if each >= depth]:
        del counts[deeper]
    if numbered is None:
        return ""
    scheme, start = numbered.get("type", ""), count_of(numbered, "startAt")
    counts[depth] = f"{scheme} {start}", count + 1 if before == f"{scheme} {start}" else start
    text = numeral(counts[depth][1], NUMBER_STYLES.get(scheme[:7], "1"))
    return f"({text})" if scheme.endswith("Both") else f"{text})" if "Paren" in scheme else f"{text}."


def _runs(parent: Element) -> Iterator[Run]:
    for element in parent:
        name = local_name(element)
        if name in ("r", "fld"):
            stated = element.find("{*}rPr")
            rise = re.sub(r"[^\d-]", "", attribute(stated, "baseline") or "").strip("0")
            look = look_of(
                (attribute(stated, "strike") or "noStrike") != "noStrike", -1 if "-" in rise else len(rise)
            )
            latin, symbols = (
                attribute(element.find(f"*/{{*}}{each}"), "typeface") for each in ("latin", "sym")
            )
            yield Run(in_font(private_in_font(element.findtext("{*}t") or "", symbols), latin), look)
        elif name in ("br", "oMath"):
            yield Run("\n" if name == "br" else f" {linear(element)} ")
        elif name != "Fallback":
            yield from _runs(element)


def _table(table: Element) -> list[Block]:
    cells = [
        GridCell(row, col, " ".join(drawn_text(cell)), count_of(cell, "rowSpan"), count_of(cell, "gridSpan"))
        for row, cells in enumerate(table.findall("{*}tr"))
        for col, cell in enumerate(cells.findall("{*}tc"))
        if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
    ]
    return grid_blocks(Grid(tuple(cells)))


def _chart(part: Element) -> list[Block]:
    """Read a chart as the table of the figures behind it, which the file holds exactly."""
    titles = [text for title in part.findall("{*}chart/{*}title") for text in drawn_text(title)]
    rows: dict[tuple[str, str], int] = {}
    cells = []
    for col, series in enumerate(part.iterfind(".//{*}ser"), start=1):
        labels = _points(series, "cat") or _points(series, "xVal")
        cells.append(GridCell(0, col, " ".join(_points(series, "tx").values()) or "Value"))
        for index, value in (_points(series, "val") or _points(series, "yVal")).items():
            cells.append(GridCell(rows.setdefault((index, labels.get(index, "")), len(rows) + 1), col, value))
    cells += [GridCell(row, 0, label) for (_, label), row in rows.items()]
    return grid_blocks(Grid(tuple(cells), 1, squeezed(" ".join(titles)) or None))


def _points(series: Element, name: str) -> dict[str, str]:
    format = series.findtext(f"{{*}}{name}//{{*}}formatCode")
    points: dict[str, str] = {}
    for point in series.iterfind(f"{{*}}{name}//{{*}}pt"):
        text = point.findtext("{*}v") or ""
        points.setdefault(point.get("idx", ""), text if format is None else _number(text, format))
    return points


def _number(text: str, format: str) -> str:
    try:
        return written(from_excel(float(text)) if is_date_format(format) else float(text), format)
    except (ValueError, OverflowError):
        return text
