"""The work that is done for one document before any transaction begins. It runs in a worker process."""

import json
from pathlib import Path

from .. import extraction
from ..core.documents import PARTLY_GEMINI, UNFINISHED, ReadDocument, in_context
from ..core.errors import UnreadableError
from ..core.extraction import Draft
from ..core.ids import document_id
from ..core.settings import Settings
from ..core.sketches import Sketch, sketch
from ..extraction import readers
from ..extraction.readers.blocks import Reading, Role
from ..extraction.readers.scan_readers import NO_SCAN_READERS, ScanReaders, Survey
from ..providers.cache import ModelCache, Owner
from .allowance import allow
from .models import fetch_for_text
from .sources.source import Source, checksum
from .store import Store

# More would not fit in one transaction with the server's default heap.
MOST_PASSAGES = 20_000
LONGEST_TEXT = MOST_PASSAGES * 900


def extract_only(source: Source, settings: Settings, password: str | None) -> Draft:
    """Leaves nothing behind in the home."""
    return _extract(source, source.content(), settings, password, ModelCache(settings.home))


def read_only(source: Source, settings: Settings, password: str | None) -> Reading:
    """Read a source's blocks, with nothing extracted from them and nothing left behind in the home."""
    from ..providers.local.ocr import find_ocr

    return _read(
        source, source.content(), password, ScanReaders(find_ocr(settings, ModelCache(settings.home)), {})
    )


def extent(source: Source, password: str | None) -> Survey:
    """How much there is to read, found without OCR."""
    if readers.has_pictures(source.name) and not source.is_record:
        content = source.content()
        allow(size=len(content), pictures=True)
        return readers.survey(source.name, content, password)
    return Survey(
        characters=sum(len(block.text) for block in _read(source, source.content(), password).blocks)
    )


def sketch_of(source: Source, password: str | None) -> Sketch:
    """Sketch a source's text, without OCR."""
    return sketch(block.text for block in _read(source, source.content(), password).blocks)


def prepare(source: Source, settings: Settings, password: str | None, finish: bool = True) -> ReadDocument:
    """Read, extract and embed a document. Without `finish`, no names or findings are extracted."""
    from ..providers.local.ranking import embed_cached, multilingual_embedder

    content = source.content()
    id, sha256 = document_id(settings.workspace, source.key), checksum(content)
    store = Store(settings.home, settings.workspace)
    store.begin(id, sha256, source.key, source.origin if isinstance(source.origin, Path) else None)
    cache = ModelCache(settings.home, Owner(settings.workspace, id, sha256))
    drafted = _extract(source, content, settings, password, cache, finish)
    extracted = drafted.extraction
    texts = [in_context(extracted.title, each) for each in extracted.passages]
    vectors, encoder = embed_cached(settings, cache, texts), multilingual_embedder(settings)
    multilingual = embed_cached(settings, cache, texts, encoder) if encoder else []
    store.keep(id, sha256, content, extracted)
    has_unseen_pages = any(each.problem for each in source.transcripts.values())
    extractor = PARTLY_GEMINI if has_unseen_pages else settings.extractor
    return ReadDocument(
        key=source.key,
        name=source.name,
        parent=source.parent,
        sha256=sha256,
        extractor=extractor if finish else UNFINISHED,
        extractor_version=extraction.VERSION if finish else 0,
        embedding_model=settings.embedding_model,
        extraction=extracted,
        embeddings=[vector.tolist() for vector in vectors],
        multilingual_embeddings=[vector.tolist() for vector in multilingual],
        sentences=drafted.sentences if settings.uses_gemini else (),
    )


def _extract(
    source: Source,
    content: bytes,
    settings: Settings,
    password: str | None,
    cache: ModelCache,
    finish: bool = True,
) -> Draft:
    from ..extraction.masking import masked
    from ..extraction.pipeline import draft, text_only
    from ..providers.local.ocr import find_ocr

    scan_readers = ScanReaders(find_ocr(settings, cache), source.transcripts)
    reading = masked(_read(source, content, password, scan_readers))
    if finish:
        fetch_for_text(settings, [block.text for block in reading.blocks if block.role is not Role.CODE])
    drafted = draft(source.name, reading, settings, cache) if finish else text_only(source.name, reading)
    if (passages := len(drafted.extraction.passages)) > MOST_PASSAGES:
        raise UnreadableError(f"It has {passages:,} passages, and the limit is {MOST_PASSAGES:,}. Split it.")
    return drafted


def _read(
    source: Source, content: bytes, password: str | None, scan_readers: ScanReaders = NO_SCAN_READERS
) -> Reading:
    if source.is_record:
        reading = readers.read_record(**json.loads(content))
    else:
        allow(size=len(content), pictures=(pictures := readers.has_pictures(source.name)))
        survey = readers.survey(source.name, content, password)
        allow(size=len(content), pages=survey.pages, scans=len(survey.scans), pictures=pictures)
        reading = readers.read(source.name, content, password, scan_readers)
    length = sum(len(block.text) for block in reading.blocks)
    if length > LONGEST_TEXT:
        raise UnreadableError(
            f"Its text has {length:,} characters, and the limit is {LONGEST_TEXT:,}. Split it."
        )
    allow(characters=length)
    return reading
