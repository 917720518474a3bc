"""Builds the PDF, DOCX and XLSX examples from their text. The same text gives the same bytes.

A source is named after its output, plus `.txt`. Each line is a paragraph, a `#` heading, a `|` table row,
or `---` for a page break.
"""

import datetime
import io
import re
import zipfile
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

import docx
import openpyxl
from openpyxl.styles import Font
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Table

SOURCES = Path(__file__).parent / "make_examples_sources"
DOCUMENTS = Path(__file__).parents[1] / "examples" / "documents"
CREATED = datetime.datetime(2025, 2, 10, 9, 0)
PAGE_BREAK = "---"

Rows = list[list[str]]
Part = str | Rows


def parts_of(source: Path) -> list[Part]:
    parts: list[Part] = []
    lines = source.read_text(encoding="utf-8").splitlines()
    for is_table, run in groupby(lines, key=lambda line: line.startswith("|")):
        if is_table:
            parts.append([[cell.strip() for cell in line.strip("|").split("|")] for line in run])
        else:
            parts.extend(run)
    return parts


def heading_level(line: str) -> int:
    return len(line) - len(line.lstrip("#"))


def make_pdf(title: str, parts: list[Part]) -> bytes:
    output = io.BytesIO()
    template = SimpleDocTemplate(output, pagesize=A4, title=title, author="", invariant=True)
    template.build([flowable(part) for part in parts])
    return output.getvalue()


def flowable(part: Part) -> Flowable:
    if isinstance(part, list):
        style = [("GRID", (0, 0), (-1, -1), 0.5, "grey"), ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")]
        return Table(part, colWidths=160, style=style, hAlign="LEFT", spaceBefore=10)
    if part == PAGE_BREAK:
        return PageBreak()
    name = ("BodyText", "Heading1", "Heading2")[heading_level(part)]
    return Paragraph(escape(part.lstrip("# ")), getSampleStyleSheet()[name])


def make_docx(title: str, parts: list[Part]) -> bytes:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title, "", ""
    properties.created = CREATED
    for part in parts:
        if isinstance(part, list):
            table = document.add_table(rows=0, cols=len(part[0]), style="Light Grid Accent 1")
            for row in part:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif level := heading_level(part):
            document.add_heading(part.lstrip("# "), level - 1)
        else:
            document.add_paragraph(part)
    output = io.BytesIO()
    document.save(output)
    return without_timestamps(output)


def make_xlsx(title: str, parts: list[Part]) -> bytes:
    workbook = openpyxl.Workbook()
    workbook.properties.title, workbook.properties.creator = title, None
    workbook.properties.created = CREATED
    sheet = workbook.worksheets[0]
    sheet.title = title
    for row in parts[1]:
        sheet.append(row)
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = 26
    output = io.BytesIO()
    workbook.save(output)
    return without_timestamps(output)


def without_timestamps(archive: io.BytesIO) -> bytes:
    """Both libraries write the time of saving into the archive."""
    output = io.BytesIO()
    stamp = f"{CREATED.isoformat()}Z".encode()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            content = re.sub(rb"(<dcterms:modified[^>]*>)[^<]*", rb"\g<1>" + stamp, old.read(name))
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def main() -> None:
    makers = {".pdf": make_pdf, ".docx": make_docx, ".xlsx": make_xlsx}
    for source in sorted(SOURCES.glob("*.txt")):
        target = DOCUMENTS / source.stem
        parts = parts_of(source)
        title = str(parts[0]).lstrip("# ")
        target.write_bytes(makers[target.suffix](title, parts))
        print(target.name)


if __name__ == "__main__":
    main()
