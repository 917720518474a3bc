"""PDF files."""

from ..blocks import Reading
from ..properties import author_blocks, day_of, real_title
from ..scan_readers import NO_SCAN_READERS, ScanReaders
from .layout import Layout, Page, read_page
from .pages import Pages


def read(content: bytes, password: str | None, scan_readers: ScanReaders = NO_SCAN_READERS) -> Reading:
    source = Pages(content, password, scan_readers)
    pages: list[Page] = []
    for characters in source:
        pages.append(read_page(characters, pages[-1] if pages else None))
    if not any(page.lines for page in pages):
        return source.completed(Reading([]))
    layout, properties = Layout(pages), source.properties
    reading = Reading(
        layout.blocks() + author_blocks(properties.get("Author")),
        title=layout.title() or real_title(properties.get("Title")),
        created=day_of(properties.get("CreationDate")),
    )
    return source.completed(reading)
