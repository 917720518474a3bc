"""Scans, faxes, photographs and screenshots, each read as a PDF of its pictures."""

import io
import warnings
from contextlib import closing

import pypdfium2
from PIL import Image, ImageOps, ImageSequence

from ...core.errors import UnreadableError
from . import pdf
from .blocks import Reading
from .pdf.opening import check_page_count
from .scan_readers import NO_SCAN_READERS, ScanReaders

FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")
MOST_PIXELS = 150_000_000
LONGEST_SIDE_KEPT = 8000
POINTS_A_PIXEL = 0.5


def read(content: bytes, password: str | None, scan_readers: ScanReaders = NO_SCAN_READERS) -> Reading:
    return pdf.read(as_pdf(content), None, scan_readers)


def as_pdf(content: bytes) -> bytes:
    too_large = f"It has over {MOST_PIXELS // 10**6} million pixels, which is the limit. Scale it down."
    with closing(pypdfium2.PdfDocument.new()) as document, warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(io.BytesIO(content), formats=FORMATS)
            # The further frames of any other format are an animation, or a preview.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            check_page_count(count)
            for _, frame in zip(range(count), ImageSequence.Iterator(image), strict=False):
                if frame.width * frame.height > MOST_PIXELS:
                    raise UnreadableError(too_large)
                _add_page(document, _as_shown(frame))
        except Image.DecompressionBombError:
            raise UnreadableError(too_large) from None
        except (OSError, SyntaxError, ValueError, EOFError):
            raise UnreadableError("It is not an image, or it is damaged.") from None
        file = io.BytesIO()
        document.save(file)
    return file.getvalue()


def _as_shown(frame: Image.Image) -> Image.Image:
    across, down = frame.info.get("dpi", (1, 1))
    picture = ImageOps.exif_transpose(frame)
    if picture.mode.startswith("I;16"):
        picture = picture.point(lambda shade: shade / 256)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    picture = picture.convert("L" if Image.getmodebase(picture.mode) == "L" else "RGB")
    if 1.5 * down < across < 2.5 * down:  # a fax has half as many rows to an inch as columns
        picture = picture.resize((picture.width, round(picture.height * across / down)))
    picture.thumbnail((LONGEST_SIDE_KEPT, LONGEST_SIDE_KEPT))
    return picture


def _add_page(document: pypdfium2.PdfDocument, picture: Image.Image) -> None:
    width, height = picture.width * POINTS_A_PIXEL, picture.height * POINTS_A_PIXEL
    image = pypdfium2.PdfImage.new(document)
    image.set_bitmap(pypdfium2.PdfBitmap.from_pil(picture))
    image.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
    with closing(document.new_page(width, height)) as page:
        page.insert_obj(image)
        page.gen_content()
