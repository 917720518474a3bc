"""Gemini's part of reading. It runs in threads of the main process, so that no worker waits for it."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ..core.documents import PARTLY_GEMINI, ReadDocument
from ..core.extraction import Draft, Extraction
from ..core.ids import document_id
from ..providers.cache import ModelCache, Owner
from ..providers.llm.client import CALLS_AT_A_TIME, Client
from .sources.source import Failure
from .store import Store

T = TypeVar("T")
R = TypeVar("R")
DOCUMENTS_AHEAD = 4 * CALLS_AT_A_TIME


def enriched(
    results: Generator[ReadDocument | Failure | None], client: Client
) -> Iterator[ReadDocument | Failure | None]:
    """Ends early if Gemini's run is stopped. What was paid for by then still comes through."""
    return _overlapping(partial(_enrich, client), results, client)


def enriched_previews(results: Generator[Draft | Failure], client: Client) -> Iterator[Extraction | Failure]:
    """Reads the cache, but stores nothing: no document would own it."""
    from ..extraction.gemini.reading import enrich

    def read(draft: Draft) -> Extraction:
        result = enrich(draft, client, ModelCache(client.settings.home))
        if result.passages_failed:
            client.raise_if_stopped()
        return result.extraction

    with client:
        yield from filter(None, _overlapping(read, results, client))
        client.raise_if_stopped()


def _enrich(client: Client, document: ReadDocument) -> ReadDocument | None:
    from ..extraction.gemini.reading import enrich

    settings = client.settings
    id = document_id(settings.workspace, document.key)
    cache = ModelCache(settings.home, Owner(settings.workspace, id, document.sha256))
    result = enrich(Draft(document.extraction, document.sentences), client, cache)
    if client.stopped_by and result.passages_failed and not result.passages_read:
        return None
    Store(settings.home, settings.workspace).keep_extraction(id, document.sha256, result.extraction)
    extractor = PARTLY_GEMINI if result.passages_failed else document.extractor
    return replace(document, extraction=result.extraction, extractor=extractor)


def _overlapping(
    work: Callable[[T], R], results: Generator[T | Failure | None], client: Client
) -> Iterator[R | Failure | None]:
    """Work on several results at once, and yield them in order. A None, which marks time, is handed on."""
    threads = ThreadPoolExecutor(CALLS_AT_A_TIME, thread_name_prefix="document")
    under_way: deque[Future[R | Failure]] = deque()

    def unless_failed(result: T | Failure) -> R | Failure:
        return result if isinstance(result, Failure) else work(result)

    try:
        with closing(results):
            for result in results:
                if result is None:
                    yield None
                else:
                    under_way.append(threads.submit(unless_failed, result))
                while under_way and (under_way[0].done() or len(under_way) >= DOCUMENTS_AHEAD):
                    yield under_way.popleft().result()
                if client.stopped_by:
                    break
        while under_way:
            yield under_way.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
