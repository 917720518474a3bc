"""Rows as a file to download."""

import io
from enum import StrEnum
from typing import Any

from fastapi import Response

from ...core import sheets


class SheetFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    MARKDOWN = "markdown"


MEDIA_TYPES = {
    SheetFormat.CSV: "text/csv",
    SheetFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    SheetFormat.MARKDOWN: "text/markdown",
}
# For a route's `responses`.
A_SHEET: dict[int | str, dict[str, Any]] = {200: {"content": {type: {} for type in MEDIA_TYPES.values()}}}


def download(rows: sheets.Rows, format: SheetFormat, stem: str) -> Response:
    """`stem` goes into a header, so it is never a user's text."""
    ending = "md" if format is SheetFormat.MARKDOWN else format
    headers = {"Content-Disposition": f'attachment; filename="{stem}.{ending}"'}
    return Response(_content(rows, format), media_type=MEDIA_TYPES[format], headers=headers)


def _content(rows: sheets.Rows, format: SheetFormat) -> bytes:
    if format is SheetFormat.XLSX:
        return sheets.xlsx_bytes(rows)
    if format is SheetFormat.MARKDOWN:
        return "".join(f"{line}\n" for line in sheets.markdown_lines(rows)).encode()
    text = io.StringIO()
    sheets.write_csv(text, rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark
