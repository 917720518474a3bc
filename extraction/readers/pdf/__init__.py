"""PDF, from its text layer."""

import re
from collections import Counter
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ....core.errors import UnreadableError
from ..blocks import Block, Reading, Role
from ..cleaning import one_line
from ..fields import author_property, property_date, trusted_title
from .columns import in_reading_order
from .furniture import furniture
from .lines import HYPHEN, Line, page_lines
from .paragraphs import Typography, page_blocks

MOST_PAGES = 5_000
_OCR_ADVICE = "Run OCR on the file, and ingest the result."
_WHOLE_WORD = re.compile(rf"(?<![\w{HYPHEN}])\w+(?:-\w+)?(?![\w{HYPHEN}])")
_PDFIUM = Lock()  # it is not thread-safe, even across documents


def read_pdf(content: bytes, password: str | None = None) -> Reading:
    with _PDFIUM:
        pages, properties = _load(content, password)
    if not any(pages):
        raise UnreadableError(f"It has no text layer, so it is probably a scan. {_OCR_ADVICE}")
    blocks = _blocks(pages)
    title = _title(blocks, trusted_title(properties.get("Title")))
    blocks += author_property(properties.get("Author"))
    empty = [number for number, lines in enumerate(pages, 1) if not lines]
    warnings = [f"Page {number} has no text layer: it is blank or a scan. {_OCR_ADVICE}" for number in empty]
    return Reading(blocks, title, property_date(properties.get("CreationDate")), warnings=warnings)


def _load(content: bytes, password: str | None) -> tuple[list[list[Line]], dict[str, str]]:
    try:
        document = pdfium.PdfDocument(content, password)
    except pdfium.PdfiumError as error:
        if error.err_code != raw.FPDF_ERR_PASSWORD:
            raise
        cause = "The password is wrong" if password else "It is protected by a password"
        raise UnreadableError(f"{cause}. Give the right one with --password.") from error
    with document:
        if len(document) > MOST_PAGES:
            raise UnreadableError(f"It has {len(document):,} pages; the limit is {MOST_PAGES:,}. Split it.")
        pages: list[list[Line]] = []
        for page in document:
            pages.append(in_reading_order(page_lines(page)))
            page.close()
        return pages, document.get_metadata_dict()


def _blocks(pages: list[list[Line]]) -> list[Block]:
    typography = _typography([line for lines in pages for line in lines])
    blocks: list[Block] = []
    for number, (lines, marginal) in enumerate(zip(pages, furniture(pages), strict=True), 1):
        if number == 1:  # a title may come back as the running head
            marginal = {index for index in marginal if lines[index].size not in typography.heading_sizes}
        body = [line for index, line in enumerate(lines) if index not in marginal]
        blocks += page_blocks(body, number, typography)
        blocks += [Block(one_line(lines[index].text), Role.FURNITURE, number) for index in sorted(marginal)]
    return blocks


def _typography(lines: list[Line]) -> Typography:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    larger = sorted((size for size in sizes if size > body_size * 1.15), reverse=True)
    text = " ".join(line.text for line in lines).lower().replace(f"{HYPHEN} ", HYPHEN)
    return Typography(body_size, larger, frozenset(_WHOLE_WORD.findall(text)))


def _title(blocks: list[Block], stated: str | None) -> str | None:
    """The title in the properties if the first page bears it out, or else that page's largest heading."""
    first_page = [block for block in blocks if block.page == 1]
    headings = [block for block in first_page[:15] if block.role is Role.HEADING]
    largest = min(headings, key=lambda block: block.level).text.rstrip("∗*† ") if headings else None
    is_borne_out = stated and any(stated.casefold() in block.text.casefold() for block in first_page)
    return stated if is_borne_out and stated not in (largest or "") else largest or stated
