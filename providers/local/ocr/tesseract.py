"""Tesseract, where it is installed. It is several times as fast as RapidOCR, and has more scripts."""

import io
import os
import shutil
import subprocess
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from PIL.Image import Image

from ....core.errors import UnreadableError
from .words import Word, is_level

SURE = 70  # per cent
SECONDS_A_PAGE = 300


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def read(picture: Image, languages: str) -> list[Word]:
    file = io.BytesIO()
    picture.save(file, "PPM")
    command = ["tesseract", "stdin", "stdout", "-l", languages, "-c", "tessedit_create_hocr=1"]
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=file.getvalue(), capture_output=True, env=one_thread, timeout=SECONDS_A_PAGE
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"Tesseract did not read a page within {SECONDS_A_PAGE} s.") from None
    # With one language of several missing, it would go on with the others.
    if b"Failed loading language" in done.stderr:
        raise UnreadableError(
            f"Tesseract lacks a language of {languages}. Install it, or change EVIGRAPH_OCR_LANGUAGES."
        )
    if done.returncode:
        raise UnreadableError(f"Tesseract failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
    lines = fromstring(done.stdout).iterfind(".//{*}span[@class='ocrx_word']/..")
    return [word for line in lines for word in _words(line)]


def _words(line: Element) -> Iterator[Word]:
    stated = _properties(line)
    left, _, right, bottom = stated["bbox"]
    slope, offset = stated.get("baseline", (0, 0))
    baseline = bottom + offset + slope * (right - left) / 2
    for word in line:
        text, found = "".join(word.itertext()).strip(), _properties(word)
        left, top, right, bottom = found["bbox"]
        if text:
            is_sure = found["x_wconf"][0] >= SURE and is_level(text, right - left, bottom - top)
            yield Word(text, left, right, baseline, stated["x_size"][0], is_sure)


def _properties(element: Element) -> dict[str, list[float]]:
    """Parse hOCR's properties, such as: bbox 1 2 3 4; x_wconf 96."""
    entries = (entry.split() for entry in element.get("title", "").split(";"))
    return {name: list(map(float, numbers)) for name, *numbers in entries}
