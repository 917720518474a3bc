"""One reader for each format. A format's library is imported when its first file is read."""

from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from ...core.errors import UnreadableError
from .blocks import Block, Reading
from .cleaning import one_line, printable

# A reader's module and function, and the endings that it reads.
_FORMATS = {
    ("pdf", "read_pdf"): ".pdf",
    ("word", "read_word"): ".docx .docm",
    ("sheets", "read_workbook"): ".xlsx .xlsm .xlsb .xls .ods",
    ("sheets", "read_delimited"): ".csv .tsv",
    ("html", "read_html"): ".html .htm .xhtml",
    ("markdown", "read_markdown"): ".md .markdown",
    ("rst", "read_rst"): ".rst",
    ("mail", "read_mail"): ".eml",
    ("text", "read_text"): ".txt .text",
    ("text", "read_code"): ".c .cpp .cs .go .h .java .js .kt .php .py .rb .rs .sh .sql .swift .ts",
}
_READERS = {suffix: reader for reader, suffixes in _FORMATS.items() for suffix in suffixes.split()}

SUFFIXES = frozenset(_READERS)


def read(name: str, content: bytes, password: str | None = None) -> Reading:
    """Pick the reader by the name's ending. Raises UnreadableError with the cause."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        kind = f"Files ending in {suffix}" if suffix else "Files without an ending"
        raise UnreadableError(f"{kind} are not supported. Save it as PDF, DOCX, XLSX, HTML or text.")
    if not content:
        raise UnreadableError("It is empty. Check that it was saved or copied completely.")
    module, function = _READERS[suffix]
    reader = getattr(import_module(f".{module}", __name__), function)
    try:
        reading = reader(content, password) if suffix == ".pdf" else reader(content)
    except UnreadableError:
        raise
    except Exception as error:  # each library fails on damaged files in ways of its own
        raise UnreadableError(
            f"It is damaged, or not a {suffix} file ({one_line(str(error))}). Open it and save it again."
        ) from error
    return _finished(reading)


def read_record(title: str | None, text: str) -> Reading:
    """One line of a JSON Lines file."""
    from .text import text_blocks

    title = one_line(title or "") or None
    return _finished(Reading(text_blocks(text) or [Block(title or "")], title))


def _finished(reading: Reading) -> Reading:
    # A row was cleaned before its cells were placed, so its offsets hold.
    blocks = [replace(block, text=printable(block.text)) for block in reading.blocks]
    blocks = [block for block in blocks if block.text.strip()]
    if not blocks:
        raise UnreadableError("It holds no text. If its content is a picture, run OCR on it first.")
    return replace(reading, blocks=blocks, title=one_line(reading.title or "") or None)
