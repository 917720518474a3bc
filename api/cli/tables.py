"""Commands that list, show and export tables."""

import codecs
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from ...core.errors import UsageError
from ...core.tables import TableFormat
from .options import Json, Workspace, open_workspace
from .terminal import note, out, place, show, show_json, text

app = typer.Typer()
tables_app = typer.Typer(help="The tables of the documents.", no_args_is_help=True)
app.add_typer(tables_app, name="tables")

ROWS_SHOWN = 50
ID_SHOWN = 8
SUFFIXES = {f".{format}": format for format in TableFormat} | {".md": TableFormat.MARKDOWN}
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="Its id, as `tables list` shows it.")]


@tables_app.command("list")
def list_tables(
    words: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="A part of its title or rows.")
    ] = None,
    kind: Annotated[str | None, typer.Option(help="financial, schedule, comparison or other.")] = None,
    document: Annotated[str | None, typer.Option(help="Only those of this document.")] = None,
    entity: Annotated[str | None, typer.Option(help="Only those that name this entity.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="By default 50, and all with --json.")] = None,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the tables, by document and in reading order."""
    from ...graph.paging import MOST_ROWS

    most = limit or (None if json else ROWS_SHOWN)
    with open_workspace(workspace) as graph:
        find = partial(graph.tables, words, kind=kind, document=document, entity=entity, limit=MOST_ROWS)
        page = find()
        found = list(page)
        while page.items and len(found) < min(page.total, most or page.total):
            page = find(offset=len(found))
            found += page
    for table in found[:most]:
        if json:
            show_json(table)
        else:
            show(
                text(table.id[:ID_SHOWN], "cyan")
                + text(f"  {place(table.document, table.page)} ({table.kind})")
            )
            show(table.description, "dim", indent=ID_SHOWN + 2)
    if not found and not json:
        show("No table fits.")
    if most and page.total > most:
        note(f"The first {most:,} of {page.total:,}. --limit gives more.")


@tables_app.command("show")
def show_table(table: TableId, workspace: Workspace = None, json: Json = False) -> None:
    """Show a table as it is written. With --json, each cell has its type, value and entities."""
    from ...graph.tables.export import written_rows

    with open_workspace(workspace) as graph:
        details = graph.table(table)
    if json:
        return show_json(details)
    show(details.caption or details.section or details.description, "bold")
    show(f"{place(details.document, details.page)} ({details.kind})\n", "dim")
    headers, *rows = written_rows(details)
    worded = {
        cell.col for cell in details.cells if cell.row >= details.header_rows and cell.text[0].isalpha()
    }
    grid = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headers))
    for col, header in enumerate(headers):
        grid.add_column(text(header), overflow="fold", justify="left" if col in worded else "right")
    for row in rows:
        grid.add_row(*map(text, row))
    return out.print(grid)


@tables_app.command("export")
def export_table(
    table: TableId,
    format: Annotated[
        TableFormat | None, typer.Option(case_sensitive=False, help="By default as --out ends, or else csv.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--out", "-o", dir_okay=False, help="By default it is printed.")
    ] = None,
    as_written: Annotated[
        bool, typer.Option("--as-written", help="The cells' text, not their values.")
    ] = False,
    workspace: Workspace = None,
) -> None:
    """Export a table as JSON, CSV, XLSX or Markdown."""
    format = format or (SUFFIXES.get(file.suffix.lower()) if file else TableFormat.CSV)
    if format is None:
        raise UsageError(f"Give --out one of the endings {', '.join(SUFFIXES)}, or name its --format.")
    if format is TableFormat.XLSX and file is None:
        raise UsageError("A workbook cannot be printed. Name a file with --out.")
    with open_workspace(workspace) as graph:
        content = graph.export_table(table, format, as_written=as_written)
    if file:
        file.write_bytes(content)
        note(f"Wrote {file}.")
    else:
        sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))
