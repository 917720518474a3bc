"""Reads the words in a picture of a page, however the page lay on the scanner."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType

import numpy as np
from PIL import Image
from pydantic import TypeAdapter

from ....core.settings import Settings
from ...cache import ModelCache
from . import rapid, tesseract
from .words import Recognition

# Shares of the characters that the engine is sure of. A page upside down, or in an unknown script, has few.
CERTAIN = 0.8
SAMPLE_PIXELS = 900
EDGE = 30  # of 255 shades, within two pixels
SLANTS = sorted(np.arange(-6, 6.1, 0.2).round(1).tolist(), key=abs)
_RECOGNITION = TypeAdapter(Recognition)


@dataclass(frozen=True)
class Ocr:
    engines: tuple[ModuleType, ...]  # each reads what those before it were unsure of
    languages: str
    cache: ModelCache

    def read(self, picture: Image.Image) -> Recognition:
        """Read a picture in shades of grey, or take the result from the cache."""
        model = " ".join(["ocr", *(engine.__name__ for engine in self.engines), self.languages])
        content = f"{picture.size} {hashlib.sha256(picture.tobytes()).hexdigest()}"
        [stored] = self.cache.outputs(
            model, [content], lambda _: [_RECOGNITION.dump_json(self._read(picture))]
        )
        return _RECOGNITION.validate_json(stored)

    def _read(self, picture: Image.Image) -> Recognition:
        if not _edges(picture)[0].size:
            return Recognition()
        attempts: list[Recognition] = []
        for engine in self.engines:
            for quarters in self._likely_turns(engine, picture):
                attempts.append(self._attempt(engine, picture, quarters))
                if attempts[-1].certainty >= CERTAIN:
                    return attempts[-1]
                if engine is rapid and not attempts[-1].words:  # it finds lines of any direction
                    break
        return max(attempts, key=lambda each: each.sure_characters)

    def _likely_turns(self, engine: ModuleType, picture: Image.Image) -> Iterator[int]:
        """Upright, and if that fails, the way in which a piece of the page reads best."""
        yield 0
        sample = _fullest_square(picture)
        if best := max(range(4), key=lambda turn: self._attempt(engine, sample, turn).sure_characters):
            yield best

    def _attempt(self, engine: ModuleType, picture: Image.Image, quarters: int) -> Recognition:
        angle = 90 * quarters + _slant(picture.rotate(90 * quarters, expand=True))
        level = picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
        words = tuple(engine.read(level, self.languages))
        return Recognition(words, angle, (level.width / 2, level.height / 2))


def find_ocr(settings: Settings, cache: ModelCache) -> Ocr | None:
    """Find the OCR engines that are installed and wanted, if there are any."""
    wanted = {"auto": (tesseract, rapid), "tesseract": (tesseract,), "rapidocr": (rapid,), "off": ()}
    engines = tuple(engine for engine in wanted[settings.ocr] if engine.is_installed())
    return Ocr(engines, settings.ocr_languages, cache) if engines else None


def _edges(picture: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns where ink begins or ends. Unlike ink itself, a black margin has few."""
    pixels = np.asarray(picture, dtype=np.int16)
    rows, columns = np.nonzero(np.abs(pixels[:, 2:] - pixels[:, :-2]) > EDGE)
    step = len(rows) // 50_000 + 1
    return rows[::step], columns[::step]


def _slant(picture: Image.Image) -> float:
    """Measure the slant in degrees: the angle at which the ink gathers in the fewest rows."""
    rows, columns = _edges(picture)

    def sharpness(angle: float) -> int:
        levelled = rows - columns * np.tan(np.radians(angle)) + picture.width
        return int(np.square(np.bincount(levelled.astype(int) // 3)).sum())

    return max(SLANTS, key=sharpness)


def _fullest_square(picture: Image.Image) -> Image.Image:
    def start(places: np.ndarray, length: int) -> int:
        starts = range(0, max(1, length - SAMPLE_PIXELS), 50)
        return max(starts, key=lambda at: np.count_nonzero((places >= at) & (places < at + SAMPLE_PIXELS)))

    rows, columns = _edges(picture)
    top = start(rows, picture.height)
    left = start(columns[(rows >= top) & (rows < top + SAMPLE_PIXELS)], picture.width)
    right, bottom = min(left + SAMPLE_PIXELS, picture.width), min(top + SAMPLE_PIXELS, picture.height)
    return picture.crop((left, top, right, bottom))
