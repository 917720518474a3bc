"""Web pages saved as one file, which is also what Confluence exports as a Word file."""

import re

from ...core.errors import UnreadableError
from .blocks import Reading
from .html import read_page
from .mime import parse, text_of

_HEADER = re.compile(rb"(?im)^Content-Type:\s*multipart/related")


def is_mhtml(content: bytes) -> bool:
    return _HEADER.search(content, 0, 4000) is not None


def read(content: bytes, password: str | None) -> Reading:
    parts = list(parse(content).walk())
    pages = [part for part in parts if part.get_content_type() == "text/html"]
    if not pages:
        raise UnreadableError("It is not a saved web page: it has no HTML in it.")
    try:
        # Excel saves a frame first, and then a page for each sheet.
        texts = [text for text in map(text_of, pages) if "<frameset" not in text.lower()]
        is_workbook = len(texts) < len(pages)
        page = "".join(texts if is_workbook else texts[:1])
        sheets = "".join(text_of(part) for part in parts if part.get_content_type() == "text/css")
    except LookupError as error:
        raise UnreadableError(f"Its text has an {error}.") from None
    return read_page(f"{page}<style>{sheets}</style>")
