"""Puts a question to a model about one whole document: as a PDF where it can be, else as our own text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from ....core.errors import UnreadableError
from ....extraction.readers import survey
from ....ingest.store import Store
from ....providers.cache import ModelCache, Owner
from ....providers.llm.client import Client
from ....providers.llm.failures import GoneError
from ....providers.llm.files import LARGEST_PDF, MOST_PAGES, Uploads
from ....providers.llm.messages import Attachment, Request
from ....providers.llm.structured import ask_for
from ...answers.evidence import CHARACTERS_A_WORD
from ..corpus import Corpus, Document

Shape = TypeVar("Shape", bound=BaseModel)
MOST_OUTPUT_TOKENS = 32_768


class Reader:
    def __init__(self, corpus: Corpus, document: Document, client: Client) -> None:
        self._corpus, self._document, self._client = corpus, document, client
        settings, sha256 = corpus.settings, document.source.sha256
        self._cache = ModelCache(settings.home, Owner(settings.workspace, document.id, sha256))
        self._file = Store(settings.home, settings.workspace).original(document.id, sha256)
        self.pages = 0 if settings.llm_base_url else self._pages_to_send()  # none if it is given as text

    def ask(
        self, purpose: str, shape: type[Shape], data: dict[str, Any], resolution: Literal["low", "high"]
    ) -> list[Shape]:
        """Ask the model about the document, with one reply for each part of it."""
        if self.pages:
            attachment = Attachment(self._document.source.sha256, self.pages, resolution)
            return [self._reply(replace(self._request(purpose, shape, data), attachment=attachment), shape)]
        return [
            self._reply(self._request(purpose, shape, data | {"document": part}), shape)
            for part in self._parts()
        ]

    def _request(self, purpose: str, shape: type[BaseModel], data: dict[str, Any]) -> Request:
        thinking = self._corpus.brief.thinking.value if purpose != "map" else "low"
        return replace(
            Request.of(purpose, shape, data), thinking=thinking, most_output_tokens=MOST_OUTPUT_TOKENS
        )

    def _reply(self, request: Request, shape: type[Shape]) -> Shape:
        key = request.cache_key(self._client.model)
        if cached := self._cache.get([key]):
            return shape.model_validate_json(cached[key])
        try:
            reply = ask_for(self._client, self._uploaded(request, is_gone=False), shape)
        except GoneError:
            reply = ask_for(self._client, self._uploaded(request, is_gone=True), shape)
        self._cache.put({key: reply.model_dump_json().encode()})
        return reply

    def _uploaded(self, request: Request, is_gone: bool) -> Request:
        if request.attachment is None:
            return request
        uri = Uploads(self._corpus.settings).uri(self._file, request.attachment.sha256, again=is_gone)
        return replace(request, attachment=replace(request.attachment, uri=uri))

    def _pages_to_send(self) -> int:
        """Google refuses a PDF that is too large, too long or locked."""
        try:
            content = self._file.read_bytes() if self._file.stat().st_size <= LARGEST_PDF else b""
            pages = survey("original.pdf", content).pages if content.startswith(b"%PDF") else 0
        except (OSError, UnreadableError):
            return 0
        return pages if pages <= MOST_PAGES else 0

    def _parts(self) -> Iterator[list[dict[str, Any]]]:
        most = self._corpus.settings.evidence_words * CHARACTERS_A_WORD
        part: list[dict[str, Any]] = []
        length = 0
        for passage in self._corpus.passages(self._document.id):
            if part and length + len(passage["text"]) > most:
                yield part
                part, length = [], 0
            part.append({"page": passage["page"], "text": passage["text"]})
            length += len(passage["text"])
        yield part
