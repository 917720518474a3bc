"""The text, tables, charts and diagrams that Word and PowerPoint both store as DrawingML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from ...core.tables import Grid, GridCell
from .blocks import Block
from .lines import paragraph_blocks, squeezed
from .office import Package, attribute, count_of, local_name
from .sheets import written
from .tables import grid_blocks


def drawn_text(element: Element) -> list[str]:
    """Each paragraph within it."""
    return [
        "".join("\n" if local_name(each) == "br" else each.text or "" for each in _runs(paragraph))
        for paragraph in element.iterfind(".//{*}p")
    ]


def graphic_blocks(graphic: Element, package: Package, targets: dict[str | None, str]) -> Iterator[Block]:
    """`targets` are the relationships of the part that holds the graphic."""
    for child in graphic:
        if local_name(child) == "tbl":
            yield from _table(child)
        elif local_name(child) == "chart":
            for part in package.part(targets.get(attribute(child, "id"))):
                yield from _chart(part)
        elif local_name(child) == "relIds":
            for part in package.part(targets.get(attribute(child, "dm"))):
                yield from (block for text in drawn_text(part) for block in paragraph_blocks(text))


def _runs(paragraph: Element) -> Iterator[Element]:
    return (each for each in paragraph.iter() if local_name(each) in ("t", "br"))


def _table(table: Element) -> list[Block]:
    cells = [
        GridCell(row, col, " ".join(drawn_text(cell)), count_of(cell, "rowSpan"), count_of(cell, "gridSpan"))
        for row, cells in enumerate(table.findall("{*}tr"))
        for col, cell in enumerate(cells.findall("{*}tc"))
        if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
    ]
    return grid_blocks(Grid(tuple(cells)))


def _chart(part: Element) -> list[Block]:
    """As the table of the figures behind it, which the file holds exactly."""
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
