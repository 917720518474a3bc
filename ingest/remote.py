"""Has documents read by Celery's workers. Storing and committing stay with this process."""

import threading
from collections.abc import Generator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..core.documents import ReadDocument
from ..core.errors import UnreadableError
from ..core.ids import document_id
from ..core.settings import Settings
from ..providers.tasks.files import clear_orphans
from ..providers.tasks.options import Queue, TaskOptions, WorkersLostError
from ..providers.tasks.running import run_task
from .allowance import Limits
from .jobs import prepare
from .models import fetch_for_ingestion
from .pool import run_all, ticking
from .sources.source import MEGABYTE, Failure, Source, checksum
from .store import Store

# More readers than this would wait for the workspace's one writer.
DOCUMENTS_AT_A_TIME = 64
# A file is in memory several times while it is sealed, so few large ones may be under way.
LARGE_FILE = 5 * MEGABYTE
_large_files = threading.Semaphore(8)


def read_on_workers(
    sources: Sequence[Source], settings: Settings, password: str | None
) -> Generator[ReadDocument | Failure | None]:
    """Read sources on Celery workers, and yield the results as `run_ticking` does."""
    clear_orphans(settings)
    abandoned = threading.Event()

    def send(source: Source) -> ReadDocument | Failure:
        with _large_files if _is_large(source) else nullcontext():
            return _send(source, settings, password, abandoned)

    return ticking(send, sources, DOCUMENTS_AT_A_TIME, on_end=abandoned.set)


def _is_large(source: Source) -> bool:
    with suppress(OSError):  # reading it gives the cause
        return source.size() > LARGE_FILE
    return False


def _send(
    source: Source, settings: Settings, password: str | None, abandoned: threading.Event
) -> ReadDocument | Failure:
    id, store = document_id(settings.workspace, source.key), Store(settings.home, settings.workspace)
    try:
        content = source.content()
        sha256 = checksum(content)
        store.begin(id, sha256, source.key, source.origin if isinstance(source.origin, Path) else None)
        work = partial(_read, replace(source, origin=content), password)
        result = run_task(settings, work, TaskOptions(Queue.READING, [id], abandoned=abandoned))
    except (UnreadableError, WorkersLostError) as error:
        return Failure(source.key, source.name, str(error), source.parent)
    if isinstance(result, ReadDocument):
        store.keep(id, sha256, content, result.extraction)
    return result


def _read(source: Source, password: str | None, settings: Settings) -> ReadDocument | Failure:
    """Read one source on a worker. There too, a crash or a hang fails this file alone."""
    fetch_for_ingestion(settings)
    job = partial(prepare, settings=settings, password=password)
    [result] = run_all(job, [source], 1, limits=Limits.of(settings))
    return result
