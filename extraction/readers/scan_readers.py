"""What is at hand for reading pictures, and which pages need it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...core.pages import Transcript

if TYPE_CHECKING:
    from ...providers.local.ocr import Ocr


@dataclass(frozen=True)
class ScanReaders:
    ocr: "Ocr | None" = None
    transcripts: Mapping[int, Transcript] = field(default_factory=dict)  # by page


NO_SCAN_READERS = ScanReaders()


@dataclass(frozen=True)
class Survey:
    """A file's pages, counted from 1, and which of them need reading as pictures."""

    pages: int = 0
    scans: tuple[int, ...] = ()  # also those whose text is gibberish
    illustrated: tuple[int, ...] = ()  # other pages, which may hold a chart
    characters: int = 0  # on the pages that are no scans
