"""PDF files with a text layer."""

from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from ....core.errors import UnreadableError
from ..blocks import Reading
from ..properties import author_blocks, day_of, real_title
from .layout import Layout, read_page

MOST_PAGES = 5000


def read(content: bytes, password: str | None) -> Reading:
    try:
        with closing(pypdfium2.PdfDocument(content, password)) as document:
            return _read(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            advice = "That is not its password." if password else "Give it with --password."
            raise UnreadableError(f"The PDF has a password. {advice}") from None
        raise UnreadableError("It is not a PDF, or it is damaged.") from None


def _read(document: pypdfium2.PdfDocument) -> Reading:
    if len(document) > MOST_PAGES:
        raise UnreadableError(f"It has {len(document):,} pages, and the limit is {MOST_PAGES:,}. Split it.")
    pages, scans = [], []
    for index in range(len(document)):
        with closing(document[index]) as page:
            pages.append(read_page(page))
            if not pages[-1].lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                scans.append(str(index + 1))
    if not any(page.lines for page in pages):
        raise UnreadableError("The PDF has no text layer. If it is a scan, run it through OCR first.")
    layout, properties = Layout(pages), document.get_metadata_dict()
    warning = f"These pages are pictures without text, and were not read: {', '.join(scans)}."
    return Reading(
        layout.blocks() + author_blocks(properties.get("Author")),
        title=layout.title() or real_title(properties.get("Title")),
        created=day_of(properties.get("CreationDate")),
        warnings=[warning] if scans else [],
    )
