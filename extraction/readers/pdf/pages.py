"""A PDF's pages, each with text that can be read: its own, or else what OCR finds in its picture."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import pypdfium2
from PIL.Image import Image

from ....core.errors import UnreadableError
from ....core.tables import PageBox
from ....providers.local.ocr import CERTAIN
from ....providers.local.ocr.words import Recognition
from ..blocks import Reading
from ..scan_readers import ScanReaders
from ..transcripts import with_transcripts
from .boxes import PageText, shown_box
from .opening import opened
from .scans import Need, drawn, need_of
from .text_layer import text_layer

MOST_PIXELS = 8_000_000
# Below this share of sure characters, what OCR gives is noise: a photograph, or a script that it lacks.
LEGIBLE = 0.5
STRAY_WORDS = 10  # OCR sees so many in a photograph
_INSTALL = 'Install Tesseract or the extra "evigraph[ocr]", leave EVIGRAPH_OCR on, and ingest with --force.'
NO_OCR = "{pages}: the picture was not read, as that needs OCR. " + _INSTALL
NO_OCR_FOR_FONT = "{pages}: not read, as a font gives gibberish, and so needs OCR. " + _INSTALL
_LANGUAGES = "If the language is not English, name it in EVIGRAPH_OCR_LANGUAGES."
ILLEGIBLE = "{pages}: OCR finds no legible text in the picture. " + _LANGUAGES
UNSURE = "{pages}: OCR is unsure of many words, so check what is quoted from there. " + _LANGUAGES
NOT_SEEN = "{pages}: Gemini did not read the picture. The next ingest tries again."


class Pages:
    def __init__(self, content: bytes, password: str | None, scan_readers: ScanReaders) -> None:
        self._content, self._password, self._scan_readers = content, password, scan_readers
        self.properties: dict[str, str] = {}
        self._layers: dict[int, tuple[bytes, bool]] = {}  # and whether the page keeps its own text
        self._recognised: set[int] = set()
        self._troubles: dict[str, list[int]] = defaultdict(list)

    def __iter__(self) -> Iterator[pypdfium2.PdfTextPage]:
        """Yield each page's characters, which are slow to load. A page closes when the next is asked for."""
        with opened(self._content, self._password) as document:
            document.init_forms()
            self.properties = document.get_metadata_dict()
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page:
                    characters = page.get_textpage()
                    self._look_at(page, number, characters.get_text_range(errors="replace"))
                    with self._with_layer(page, number) as readable:
                        yield readable.get_textpage() if number in self._layers else characters

    def completed(self, reading: Reading) -> Reading:
        """Add what models have read, marked as such, and a warning for each page that none could."""
        blocks = [
            replace(block, model_read=True) if block.page in self._recognised else block
            for block in reading.blocks
        ]
        blocks = with_transcripts(blocks, self._scan_readers.transcripts)
        warnings = [text.format(pages=_listed(numbers)) for text, numbers in self._troubles.items()]
        problems = {
            page: each.problem for page, each in self._scan_readers.transcripts.items() if each.problem
        }
        if problems:
            causes = " ".join(dict.fromkeys(problems.values()))
            warnings.append(f"{NOT_SEEN.format(pages=_listed(sorted(problems)))} {causes}")
        if warnings and not blocks:
            raise UnreadableError(f"It has no text layer. {' '.join(warnings)}")
        return replace(reading, blocks=blocks, warnings=reading.warnings + warnings, locate=self._locate)

    def _locate(self, texts: dict[int, list[list[str]]]) -> dict[int, list[list[PageBox]]]:
        boxes = {}
        with opened(self._content, self._password) as document:
            for number, wanted in texts.items():
                with closing(document[number - 1]) as page, self._with_layer(page, number) as readable:
                    boxes[number] = PageText(readable).boxes_of(wanted)
        return boxes

    def _look_at(self, page: pypdfium2.PdfPage, number: int, text: str) -> None:
        need = need_of(page, text)
        if need is Need.NONE:
            return
        transcript, ocr = self._scan_readers.transcripts.get(number), self._scan_readers.ocr
        if transcript and transcript.text:
            self._layers[number] = text_layer(page, Recognition(), 1), False
            return
        keeps_text = need is Need.SCAN
        found, scale = Recognition(), 1.0
        if ocr:
            picture, scale = drawn(page, MOST_PIXELS, is_grey=True)
            found = ocr.read(_without_text(picture, page) if keeps_text else picture)
            if not keeps_text and _agrees(found, text):
                return
            found = self._judged(found, number, has_text=keeps_text and bool(text.strip()))
        else:
            self._troubles[NO_OCR if keeps_text else NO_OCR_FOR_FONT].append(number)
        self._layers[number] = text_layer(page, found, scale), keeps_text

    def _judged(self, found: Recognition, number: int, has_text: bool) -> Recognition:
        if found.certainty < LEGIBLE:
            if len(found.words) > STRAY_WORDS or not has_text:
                self._troubles[ILLEGIBLE].append(number)
            return Recognition()
        if found.certainty < CERTAIN:
            self._troubles[UNSURE].append(number)
        self._recognised.add(number)
        return found

    @contextmanager
    def _with_layer(self, page: pypdfium2.PdfPage, number: int) -> Iterator[pypdfium2.PdfPage]:
        if number not in self._layers:
            yield page
            return
        layer, keeps_text = self._layers[number]
        with closing(pypdfium2.PdfDocument(layer)) as document:
            if keeps_text:
                with closing(document.page_as_xobject(0, page.pdf)) as form:
                    laid = form.as_pageobject()
                    laid.set_matrix(pypdfium2.PdfMatrix())
                    page.insert_obj(laid)
            yield page if keeps_text else document[0]


def _without_text(picture: Image, page: pypdfium2.PdfPage) -> Image:
    """Blank out the page's own text in its picture, so that OCR does not read it again."""
    with closing(page.get_textpage()) as characters:
        for index in range(characters.count_rects()):
            left, top, right, bottom = shown_box(page, characters.get_rect(index))
            width, height = picture.size
            corners = left * width - 3, top * height - 3, right * width + 3, bottom * height + 3
            picture.paste(255, tuple(map(round, corners)))  # pyright: ignore[reportArgumentType]
    return picture


def _agrees(found: Recognition, text: str) -> bool:
    """Then the text only looked like gibberish, as a list of codes does."""
    seen = re.findall(r"\w{3,}", " ".join(word.text for word in found.words))
    return sum(word in text for word in seen) > len(seen) / 2


def _listed(numbers: list[int]) -> str:
    """Name pages in the form "Pages 1-3, 7", with runs joined."""
    known = set(numbers)
    firsts = [number for number in numbers if number - 1 not in known]
    lasts = [number for number in numbers if number + 1 not in known]
    runs = [f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]
    return f"Page{'s' * (len(numbers) > 1)} {', '.join(runs)}"
