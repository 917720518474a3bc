"""One reader for each format."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType

from ...core.errors import UnreadableError
from ..language.marks import with_notes_apart
from .blocks import Block, Reading, Role
from .lines import text_blocks
from .scan_readers import NO_SCAN_READERS, ScanReaders, Survey
from .tables import with_lead_ins
from .tickboxes import has_ticks, statements_apart, with_boxes_in_words

# Each module has `read(content, password) -> Reading`, and is imported when first needed.
_ENDINGS = tomllib.loads(Path(__file__).with_name("formats.toml").read_text(encoding="utf-8"))
READERS = {ending: reader for reader, endings in _ENDINGS.items() for ending in endings.split()}
# Most JSON is keys and configuration, so a file that nobody has named is read only if `is_export`.
SUFFIXES = frozenset(READERS) - {".json"}
HEAD_OF_AN_EXPORT = 65_536
# These take a `ScanReaders` too.
PICTURED = ("pdf", "image")
# Neo4j cannot store half a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Where text has no formatting, people strike it out with a stroke after each character.
_STROKED = re.compile("(?:.[\u0335\u0336])+ ?")


def read(
    name: str, content: bytes, password: str | None = None, scan_readers: ScanReaders = NO_SCAN_READERS
) -> Reading:
    """Pick the reader by the name's ending. Raises UnreadableError with the cause."""
    reader = _reader(name, content)
    try:
        reading = (
            reader.read(content, password, scan_readers)
            if has_pictures(name)
            else reader.read(content, password)
        )
    except RecursionError:
        raise UnreadableError("Its elements are nested hundreds deep.") from None
    return _storable(reading)


def is_export(file: Path) -> bool:
    """Whether it is the JSON export of a chat."""
    if file.suffix.lower() != ".json" or not file.is_file():
        return False
    from . import chats, json_data

    with file.open("rb") as stream:
        return chats.may_be_a_chat(head := stream.read(HEAD_OF_AN_EXPORT)) and json_data.is_export(
            head + stream.read()
        )


def has_pictures(name: str) -> bool:
    """Whether such a file has pages, which may be scans."""
    return READERS.get(PurePath(name).suffix.lower()) in PICTURED


def survey(name: str, content: bytes, password: str | None = None) -> Survey:
    """Count a file's pages and scans, without OCR or layout. Only PDFs and images have any."""
    if not has_pictures(name):
        return Survey()
    from .pdf.scans import survey_pages

    return survey_pages(as_pdf(name, content), password)


def as_pdf(name: str, content: bytes) -> bytes:
    """Give the PDF to whose pages a file's boxes refer. The file must be one that `has_pictures`."""
    reader = _reader(name, content)
    return reader.as_pdf(content) if hasattr(reader, "as_pdf") else content


def read_record(title: str | None, text: str) -> Reading:
    """Read one line of a JSON Lines file."""
    return _storable(Reading(text_blocks(text), (title or "").strip() or None))


def _reader(name: str, content: bytes) -> ModuleType:
    suffix = PurePath(name).suffix.lower()
    if suffix not in READERS:
        kind = f"{suffix} files" if suffix else "Files without an ending"
        raise UnreadableError(f"{kind} cannot be read. Save it as PDF, DOCX, XLSX or text.")
    if not content:
        raise UnreadableError("It is empty.")
    return import_module(f".{READERS[suffix]}", __name__)


def _storable(reading: Reading) -> Reading:
    is_form = has_ticks(reading.blocks)
    blocks = [each for block in with_lead_ins(reading.blocks) for each in _finished(block, is_form)]
    if not any(block.text.strip() for block in reading.blocks if block.role is not Role.FURNITURE):
        raise UnreadableError(" ".join(["It holds no text.", *reading.warnings]))
    return replace(reading, blocks=blocks, title=reading.title and _storable_text(reading.title))


def _finished(block: Block, is_form: bool) -> list[Block]:
    """Apply what holds in every format: note marks stand apart, and boxes are put in words."""
    if block.role is Role.CODE:
        return [_rewritten(block, _storable_text)]
    return statements_apart(
        _rewritten(block, lambda text: with_boxes_in_words(with_notes_apart(_storable_text(text)), is_form))
    )


def _rewritten(block: Block, rewrite: Callable[[str], str]) -> Block:
    text = rewrite(block.text)
    if text == block.text:
        return block

    def moved(offset: int) -> int:
        return len(rewrite(block.text[:offset]))

    cells = tuple(
        replace(cell, header=rewrite(cell.header), start=moved(cell.start), end=moved(cell.end))
        for cell in block.cells
    )
    return replace(block, text=text, cells=cells, group=rewrite(block.group))


def _storable_text(text: str) -> str:
    """Clean and normalise text. A Mac may save "ö" as two characters, which would make one name two."""
    text = _UNSTORABLE.sub("\ufffd", text)
    return text if text.isascii() else unicodedata.normalize("NFC", _unstruck(text))


def _unstruck(text: str) -> str:
    return _STROKED.sub("", text) if "\u0336" in text or "\u0335" in text else text
