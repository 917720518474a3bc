"""Commands that run Cypher: saved reports, and queries of one's own."""

import csv
import re
import sys
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Json, Parameters, Workspace, open_workspace, parse_parameters
from .questions import note_if_empty
from .terminal import cell, show, show_json, show_rows, text

if TYPE_CHECKING:
    from ...graph.reports.definition import Report

app = typer.Typer()


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False)]


@app.command()
def report(
    name: Annotated[str | None, typer.Argument(help="Without one, the reports are listed.")] = None,
    parameters: Parameters = None,
    format: FormatOption = Format.TABLE,
    cypher: Annotated[bool, typer.Option("--cypher", help="Print the query, for Neo4j Browser.")] = False,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """List the saved reports, or run one."""
    with open_workspace(workspace) as graph:
        if name is None:
            for each in graph.reports():
                (show_json if json else _show_definition)(each)
        elif cypher:
            query = graph.report_cypher(name, **parse_parameters(parameters))
            show_json({"cypher": query}) if json else print(query)
        else:
            rows = graph.report(name, **parse_parameters(parameters))
            _write(rows, Format.JSON if json else format)
            if not rows:
                note_if_empty(graph)


@app.command()
def query(
    cypher: Annotated[str, typer.Argument(help="$workspace is bound.")],
    parameters: Parameters = None,
    format: FormatOption = Format.TABLE,
    workspace: Workspace = None,
    json: Json = False,
) -> None:
    """Run read-only Cypher."""
    with open_workspace(workspace) as graph:
        _write(graph.iter_query(cypher, parse_parameters(parameters)), Format.JSON if json else format)


def _show_definition(report: "Report") -> None:
    show(report.name, "bold")
    show(report.description, indent=2)
    for parameter in report.parameters:
        needed = " (required)" if parameter.default is None else ""
        show(text(f"-p {parameter.name}=…  ", "cyan") + text(parameter.help + needed), indent=2)
    show()


def _write(rows: Iterable[dict[str, Any]], format: Format) -> None:
    if format is Format.TABLE:
        return show_rows(list(rows))
    for number, row in enumerate(rows):
        if format is Format.JSON:
            show_json(row)
        elif format is Format.CSV:
            lines = [row.keys(), row.values()] if number == 0 else [row.values()]
            csv.writer(sys.stdout).writerows(map(_spreadsheet_cell, line) for line in lines)
        else:
            if number == 0:
                print(_markdown_row(row), "|" + " --- |" * len(row), sep="\n")
            print(_markdown_row(row.values()))
    return None


def _spreadsheet_cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, int | float):
        return value
    written = text(value).plain
    return f"'{written}" if written.lstrip().startswith(("=", "+", "-", "@")) else written


def _markdown_row(values: Iterable[Any]) -> str:
    cells = [
        re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", " ".join(text(cell(value)).plain.split())) for value in values
    ]
    return f"| {' | '.join(cells)} |"
