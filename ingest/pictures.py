"""A page of a stored PDF or scan, as a picture.

A process of its own draws it: PDFium is not thread-safe, and a file can make it crash or hang.
"""

import io
import os
import subprocess
import sys
import threading
from pathlib import Path

LONGEST_SIDE = 1800
SECONDS_TO_DRAW = 20
_turns = threading.BoundedSemaphore(os.cpu_count() or 1)


def page_picture(file: Path, page: int) -> bytes | None:
    """Draw a page as WebP. None if it cannot be drawn, as with a PDF that has a password."""
    command = [sys.executable, "-P", "-m", __name__, str(file), str(page)]
    try:
        with _turns:
            return subprocess.run(command, capture_output=True, timeout=SECONDS_TO_DRAW, check=True).stdout
    except subprocess.SubprocessError:
        return None


def _draw(file: Path, number: int) -> bytes:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError:
        from ..extraction.readers.image import as_pdf

        document = pypdfium2.PdfDocument(as_pdf(file.read_bytes()))
    document.init_forms()
    page, picture = document[number - 1], io.BytesIO()
    bitmap = page.render(LONGEST_SIDE / max(page.get_size()))  # pyright: ignore[reportArgumentType]
    bitmap.to_pil().save(picture, "WEBP", quality=80, method=0)
    return picture.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(_draw(Path(sys.argv[1]), int(sys.argv[2])))
