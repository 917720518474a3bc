"""One reader for each format."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from ...core.errors import UnreadableError
from .blocks import Reading, Role
from .lines import text_blocks

# Each module has `read(content, password) -> Reading`, and is imported when first needed.
READERS = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".xlsx": "spreadsheet",
    ".xlsm": "spreadsheet",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".rst": "rst",
    ".txt": "text",
    ".eml": "mail",
}
SUFFIXES = frozenset(READERS)
# Neo4j cannot store half a surrogate pair. Each is replaced by one character, so cells keep their offsets.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read(name: str, content: bytes, password: str | None = None) -> Reading:
    """Pick the reader by the name's ending. Raises UnreadableError with the cause."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in READERS:
        kind = f"{suffix} files" if suffix else "Files without an ending"
        raise UnreadableError(f"{kind} cannot be read. Save it as one of {', '.join(sorted(SUFFIXES))}.")
    if not content:
        raise UnreadableError("It is empty.")
    return _storable(import_module(f".{READERS[suffix]}", __name__).read(content, password))


def read_record(title: str | None, text: str) -> Reading:
    """One line of a JSON Lines file."""
    return _storable(Reading(text_blocks(text), (title or "").strip() or None))


def _storable(reading: Reading) -> Reading:
    blocks = [replace(block, text=_UNSTORABLE.sub("\ufffd", block.text)) for block in reading.blocks]
    if not any(block.text.strip() for block in blocks if block.role is not Role.FURNITURE):
        raise UnreadableError("It holds no text.")
    return replace(reading, blocks=blocks, title=reading.title and _UNSTORABLE.sub("\ufffd", reading.title))
