"""Gemini File Search as the source of a chain search's seeds."""

import logging
from dataclasses import replace

from rapidfuzz import fuzz

from ...core.errors import ProviderError
from ...providers.llm.client import Client
from ...providers.llm.failures import GoneError
from ...providers.llm.messages import Excerpt, Request
from ...providers.llm.store_register import StoreRegister
from .index import Index

logger = logging.getLogger(__name__)
SECONDS_OF_PATIENCE = 20
LEAST_LIKENESS = 90


class FileSearchIndex(Index):
    """An index that also asks Google, once, for the question itself. Hops go through our own graph."""

    _has_asked = False

    def _by_meaning(self, text: str) -> dict[str, float]:
        own = super()._by_meaning(text)
        if self._has_asked:
            return own
        self._has_asked = True
        found = self.passages(id for excerpt in self._excerpts(text) for id in self._passages_of(excerpt))
        return {each.id: self.cosine(text, each) for each in found} | own

    def _excerpts(self, text: str) -> tuple[Excerpt, ...]:
        store = StoreRegister(self.settings.home, self.graph.workspace).store()
        try:
            if store is None:
                raise ProviderError("The workspace has no store yet. Run `evigraph ingest` again.")
            with Client(self.settings, patience=SECONDS_OF_PATIENCE) as client:
                request = replace(Request.of("retrieve", None, {"query": text}), store=store)
                return client.generate(request).excerpts
        except ProviderError as error:
            if isinstance(error, GoneError):  # the next ingest makes a new one
                StoreRegister(self.settings.home, self.graph.workspace).remove_store()
            logger.warning("This was searched without Gemini File Search. %s", error)
            return ()

    def _passages_of(self, excerpt: Excerpt) -> list[str]:
        """Google cuts a text in its own places. What matches none of our passages is left out."""
        if not excerpt.text or (self.documents is not None and excerpt.document not in self.documents):
            return []
        rows = self.graph.read("documents/texts", id=excerpt.document)
        return [
            row["id"]
            for row in rows
            if fuzz.partial_ratio(row["text"], excerpt.text, score_cutoff=LEAST_LIKENESS)
        ]
