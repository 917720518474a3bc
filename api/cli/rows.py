"""Prints or saves rows in the format that was asked for."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ...core import sheets
from ...core.errors import UsageError
from .terminal import note, show_rows, to_json


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    XLSX = "xlsx"


FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="The default is a table, or by the ending of --out."),
]
Out = Annotated[Path | None, typer.Option("--out", "-o", dir_okay=False, help="Write to this file.")]
ENDINGS = {
    ".csv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".md": Format.MARKDOWN,
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
}


def choose_format(format: Format | None, out: Path | None, json: bool) -> Format:
    chosen = Format.JSON if json else format or (ENDINGS.get(out.suffix.lower()) if out else Format.TABLE)
    if chosen is None or (out and chosen is Format.TABLE):
        raise UsageError(f"Give --out one of the endings {', '.join(ENDINGS)}, or name its --format.")
    if chosen is Format.XLSX and not out and sys.stdout.isatty():
        raise UsageError("A workbook cannot be shown here. Add --out FILE.xlsx.")
    return chosen


def write_rows(rows: Iterable[dict[str, Any]], format: Format, out: Path | None, title: str = "Rows") -> None:
    if format is Format.TABLE:
        return show_rows(list(rows))
    if out:
        rows = list(rows)  # a query that fails must not empty an earlier file
    if format is Format.XLSX:
        content = sheets.xlsx_bytes(_with_header(rows), title)
        out.write_bytes(content) if out else sys.stdout.buffer.write(content)
    else:
        _write_text(rows, format, out)
    return note(f"Wrote {out}.") if out else None


def _write_text(rows: Iterable[dict[str, Any]], format: Format, out: Path | None) -> None:
    encoding = "utf-8-sig" if format is Format.CSV else "utf-8"  # Excel needs the mark
    with out.open("w", encoding=encoding, newline="") if out else nullcontext(sys.stdout) as file:
        if format is Format.CSV:
            sheets.write_csv(file, _with_header(rows))
            return
        for line in (
            map(to_json, rows) if format is Format.JSON else sheets.markdown_lines(_with_header(rows))
        ):
            print(line, file=file, flush=True)


def _with_header(rows: Iterable[dict[str, Any]]) -> Iterator[list[Any]]:
    for number, row in enumerate(rows):
        if number == 0:
            yield list(row)
        yield list(row.values())
