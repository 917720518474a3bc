"""The commands that print a matrix, or write it to a file."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from ...core.text import shortened
from ...research.matrix.export import checked_format
from ...research.matrix.results import NOT_FOUND, Cell, Matrix
from ..methods.matrices import Matrices
from .commands import command
from .displays import rows, says, show_each
from .options import Json
from .terminal import note, show, text
from .terminal import out as console

Out = Annotated[
    Path | None, typer.Option("--out", "-o", dir_okay=False, help="An .xlsx, .csv or .html file.")
]
NARROWEST_COLUMN = 22
LONGEST_ANSWER = 90

says(Matrices.delete_matrix, "Deleted {name}.", "name", deleted=True)


@command("matrix")
def matrix(graph: Matrices, out: Out = None, json: Json = False, **arguments: Any) -> None:
    _give(graph, graph.matrix, arguments, out, json)


@command("matrices save")
def save(graph: Matrices, out: Out = None, json: Json = False, **arguments: Any) -> None:
    _give(graph, graph.save_matrix, arguments, out, json)


@command("matrices show")
def show_saved(graph: Matrices, out: Out = None, json: Json = False, **arguments: Any) -> None:
    _give(graph, graph.saved_matrix, arguments, out, json)


@rows(Matrices.matrices, if_empty="No matrix is saved. `evigraph matrices save` keeps one.")
def _saved_row(saved: Any) -> dict[str, Any]:
    return vars(saved)


@rows(Matrices.review_cell)
def _cell_row(cell: Cell) -> dict[str, Any]:
    return {
        "document": cell.path,
        "question": cell.column,
        "answer": cell.answer or NOT_FOUND,
        "review": cell.review,
    }


def _give(graph: Matrices, make: Any, arguments: dict[str, Any], out: Path | None, json: bool) -> None:
    format = out and checked_format(out.suffix.removeprefix("."))  # before the long work
    found: Matrix = make(**arguments)
    for warning in found.warnings:
        note(warning)
    if found.waiting:
        note(f"{found.waiting} rows are still to be filled. Run this again.")
    if out and format:
        out.write_bytes(graph.export_matrix(found, format))
        note(f"Wrote {out}.")
    if json:
        show_each(found.cells, json, show)
    elif not out:
        _show(found)


def _show(matrix: Matrix) -> None:
    """As many columns at a time as the terminal has room for, and then the odd ones out."""
    if not matrix.cells:
        return show("No document fits.")
    at_a_time = max(1, console.width // NARROWEST_COLUMN - 1)
    longest_name = max(len(name) for name in ("Document", *(row[0].path for row in matrix.rows)))
    for start in range(0, len(matrix.columns), at_a_time):
        table = Table(box=box.HORIZONTALS, show_lines=True, pad_edge=False, header_style="bold")
        table.add_column("Document", overflow="fold", width=min(longest_name, console.width // 3))
        for column in matrix.columns[start : start + at_a_time]:
            table.add_column(text(column[0].column), overflow="fold")
        for row in matrix.rows:
            table.add_row(text(row[0].path), *map(_shown, row[start : start + at_a_time]))
        console.print(table)
    for cell in (cell for column in matrix.columns for cell in column if cell.odd):
        show(f"* {cell.column}, {cell.path}: {shortened(cell.answer or NOT_FOUND)} ({cell.odd})", "yellow")
    return show("For the quotes, add --out matrix.xlsx or --json.", "dim")


def _shown(cell: Cell) -> Text:
    marks = " *" * bool(cell.odd) + " ✓" * bool(cell.review)
    style = "yellow" if cell.odd else "" if cell.answer else "dim"
    return text(shortened(cell.answer or NOT_FOUND, LONGEST_ANSWER) + marks, style)
