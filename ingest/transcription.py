"""Shows Gemini the scans and charts before their documents are read.

Workers draw the pages, so that a bad file crashes nothing else. The calls are made from this process,
which holds the budget.
"""

import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from ..core import progress
from ..core.ids import document_id
from ..core.pages import Transcript
from ..extraction import readers
from ..providers.cache import ModelCache, Owner
from ..providers.llm.client import CALLS_AT_A_TIME, Client
from .allowance import Limits
from .forecast import measure_all
from .pool import run_all
from .sources.source import Failure, Source, checksum
from .store import Store

if TYPE_CHECKING:
    from ..extraction.gemini.pages import Picture

PAGES_IN_MEMORY = 4 * CALLS_AT_A_TIME
MOST_PIXELS = 3_000_000
NOT_REACHED = Transcript(problem="The run was stopped first.")

Pages = dict[int, bool]  # whether each is a scan


def transcribed(
    sources: Sequence[Source], client: Client | None, password: str | None, is_kept: bool = True
) -> list[Source]:
    """The sources, with their transcripts. Unless `is_kept`, nothing is cached: no document would own it."""
    pictured = [each for each in sources if not each.is_record and readers.has_pictures(each.name)]
    if client is None or not client.settings.shows_pages or not pictured:
        return list(sources)
    surveys = measure_all(pictured, client.settings, password)
    wanted = [
        (source, dict.fromkeys(survey.scans, True) | dict.fromkeys(survey.illustrated, False))
        for source, survey in zip(pictured, surveys, strict=True)
        if not isinstance(survey, Failure)
    ]
    transcripts = {source.key: dict.fromkeys(pages, NOT_REACHED) for source, pages in wanted}
    with progress.task("Reading scans and charts", sum(len(pages) for _, pages in wanted)) as task:
        for batch in takewhile(lambda _: not client.stopped_by, _batches(wanted)):
            jobs = [job for source, pages in batch for job in _jobs(source, pages, client, password, is_kept)]
            read = client.side_by_side(partial(_transcribe, client), jobs)
            for (key, picture, _), transcript in zip(jobs, read, strict=True):
                transcripts[key][picture.page] = transcript
                task.advance()
    return [replace(each, transcripts=transcripts.get(each.key, {})) for each in sources]


def _batches(wanted: list[tuple[Source, Pages]]) -> list[list[tuple[Source, Pages]]]:
    """Many short documents share one, and a long one takes several."""
    batches: list[list[tuple[Source, Pages]]] = [[]]
    for source, pages in wanted:
        for start in range(0, len(pages), PAGES_IN_MEMORY):
            if sum(len(some) for _, some in batches[-1]) >= PAGES_IN_MEMORY:
                batches.append([])
            batches[-1].append((source, dict(list(pages.items())[start : start + PAGES_IN_MEMORY])))
    return batches


def _jobs(
    source: Source, pages: Pages, client: Client, password: str | None, is_kept: bool
) -> list[tuple[str, "Picture", ModelCache]]:
    [drawn] = run_all(
        partial(_draw, pages=pages, password=password), [source], 1, limits=Limits.of(client.settings)
    )
    if isinstance(drawn, Failure):
        return []  # reading it will report the cause
    (sha256, pictures), settings = drawn, client.settings
    owner = Owner(settings.workspace, document_id(settings.workspace, source.key), sha256)
    if is_kept:
        file = source.origin if isinstance(source.origin, Path) else None
        Store(settings.home, settings.workspace).begin(owner.document, sha256, source.key, file)
    return [(source.key, each, ModelCache(settings.home, owner if is_kept else None)) for each in pictures]


def _transcribe(client: Client, job: tuple[str, "Picture", ModelCache]) -> Transcript:
    from ..extraction.gemini.pages import transcribe

    return transcribe(job[1], client, job[2])


def _draw(source: Source, pages: Pages, password: str | None) -> tuple[str, list["Picture"]]:
    from ..extraction.gemini.pages import Picture
    from ..extraction.readers.pdf.opening import opened
    from ..extraction.readers.pdf.scans import drawn

    content, pictures = source.content(), []
    with opened(readers.as_pdf(source.name, content), password) as document:
        for number, is_scan in pages.items():
            with closing(document[number - 1]) as page:
                file = io.BytesIO()
                drawn(page, MOST_PIXELS, is_grey=False)[0].save(file, "JPEG", quality=85)
            pictures.append(Picture(number, is_scan, file.getvalue()))
    return checksum(content), pictures
