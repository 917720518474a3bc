"""Makes a reply that is a file to download."""

import re
from enum import StrEnum
from urllib.parse import quote

from fastapi import Response

from ...core import sheets

LONGEST_STEM = 80


class SheetFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    MARKDOWN = "markdown"


MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "markdown": "text/markdown",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(rows: sheets.Rows, format: SheetFormat, stem: str) -> Response:
    return file_reply(_content(rows, format), format, stem)


def file_reply(content: bytes | str, format: str, stem: str) -> Response:
    headers = attachment(stem, "md" if format == "markdown" else format)
    return Response(content, media_type=MEDIA_TYPES[format], headers=headers)


def attachment(stem: str, ending: str) -> dict[str, str]:
    """Make the header that names a download. `stem` may be anyone's text: only its words are kept."""
    name = "-".join(re.findall(r"\w+", stem))[:LONGEST_STEM].strip("-") or "download"
    plain = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
    exact = "" if plain == name else f"; filename*=UTF-8''{quote(name)}.{ending}"
    return {"Content-Disposition": f'attachment; filename="{plain}.{ending}"{exact}'}


def _content(rows: sheets.Rows, format: SheetFormat) -> bytes:
    if format is SheetFormat.XLSX:
        return sheets.xlsx_bytes(rows)
    if format is SheetFormat.MARKDOWN:
        return "".join(f"{line}\n" for line in sheets.markdown_lines(rows)).encode()
    return sheets.csv_bytes(rows)
