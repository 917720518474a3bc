"""A document on its way into the graph."""

from collections.abc import Sequence
from dataclasses import dataclass

from .extraction import Extraction, Passage, Quotable
from .text import shortened

# The extractor of a document that Gemini failed on in places. No setting equals it, so it is read again.
PARTLY_GEMINI = "gemini-partial"
# The extractor of a document that has its passages, and as yet no names or findings. It is read again too.
UNFINISHED = "unfinished"
# How the warning on a document with secrets begins.
MASKED = "What look like passwords or keys are masked with *:"


@dataclass(frozen=True)
class ReadDocument:
    key: str  # its resolved path, or `<parent key>#<record>`
    name: str
    parent: str | None  # the key of the file that holds this record
    sha256: str
    extractor: str
    extractor_version: int
    embedding_model: str
    extraction: Extraction
    embeddings: Sequence[Sequence[float]]  # one for each passage
    sentences: tuple[Quotable, ...] = ()  # for Gemini, where it is to read them
    multilingual_embeddings: Sequence[Sequence[float]] = ()  # if the workspace has other languages already


def has_masks(warnings: Sequence[str]) -> bool:
    return any(each.startswith(MASKED) for each in warnings)


def was_sent_to_gemini(extractor: str) -> bool:
    return extractor in ("gemini", PARTLY_GEMINI)


def in_context(title: str, passage: Passage) -> str:
    """Put the title and section before a passage, which alone often does not say what it is about."""
    return with_headings(title, passage.section, passage.text)


def with_headings(title: str, section: str | None, text: str) -> str:
    headings = dict.fromkeys(shortened(heading, 120) for heading in (title, section) if heading)
    return ". ".join([*(each for each in headings if not text.startswith(f"{each}\n")), text])
