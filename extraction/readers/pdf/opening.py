"""Opens a PDF, or says why it cannot be opened."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import pypdfium2
from pypdfium2 import raw

from ....core.errors import UnreadableError

MOST_PAGES = 5000


@contextmanager
def opened(content: bytes, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with closing(_document(content, password)) as document:
            check_page_count(len(document))
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            advice = "That is not its password." if password else "Give it with --password."
            raise UnreadableError(f"The PDF has a password. {advice}") from None
        raise UnreadableError("It is not a PDF, or it is damaged.") from None


def _document(content: bytes, password: str | None) -> pypdfium2.PdfDocument:
    """Open a PDF, first without the password."""
    # A file that only forbids copying needs no password, and refuses the one meant for another file.
    with suppress(pypdfium2.PdfiumError):
        return pypdfium2.PdfDocument(content)
    return pypdfium2.PdfDocument(content, password)


def check_page_count(count: int) -> None:
    if count > MOST_PAGES:
        raise UnreadableError(f"It has {count:,} pages, and the limit is {MOST_PAGES:,}. Split it.")
