"""Commands that list, show and export tables."""

import codecs
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from ...core.errors import UsageError
from ...core.tables import TableFormat
from ...graph.tables.export import written_rows
from ...graph.tables.reading import TableDetails, TableSummary
from ..methods.tables import Tables
from .commands import command
from .displays import shows
from .terminal import note, out, place, show, text

ID_SHOWN = 8
SUFFIXES = {f".{format}": format for format in TableFormat} | {".md": TableFormat.MARKDOWN}


@shows(Tables.tables, if_empty="No table fits.")
def _show_list(tables: list[TableSummary]) -> None:
    for table in tables:
        where = f"  {place(table.document, table.page)} ({table.kind})"
        show(text(table.id[:ID_SHOWN], "cyan") + text(where))
        show(table.description, "dim", indent=ID_SHOWN + 2)


@shows(Tables.table)
def _show_table(details: TableDetails) -> None:
    show(details.description, "bold")
    show(f"{place(details.document, details.page)} ({details.kind})\n", "dim")
    headers, *body = written_rows(details)
    worded = {
        cell.col for cell in details.cells if cell.row >= details.header_rows and cell.text[0].isalpha()
    }
    grid = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headers))
    for col, header in enumerate(headers):
        grid.add_column(text(header), overflow="fold", justify="left" if col in worded else "right")
    for row in body:
        grid.add_row(*map(text, row))
    out.print(grid)


@command("tables export")
def export_table(
    graph: Tables,
    id: str,
    as_written: bool,
    format: Annotated[
        TableFormat | None, typer.Option(case_sensitive=False, help="By default as --out ends, or else csv.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--out", "-o", dir_okay=False, help="By default it is printed.")
    ] = None,
) -> None:
    format = format or (SUFFIXES.get(file.suffix.lower()) if file else TableFormat.CSV)
    if format is None:
        raise UsageError(f"Give --out one of the endings {', '.join(SUFFIXES)}, or name its --format.")
    if format is TableFormat.XLSX and file is None:
        raise UsageError("A workbook cannot be printed. Name a file with --out.")
    content = graph.export_table(id, format, as_written=as_written)
    if file:
        file.write_bytes(content)
        note(f"Wrote {file}.")
    else:
        sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))
