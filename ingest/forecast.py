"""What an ingest would do, and what it is likely to take. Files are opened, but no model runs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from ..core import progress
from ..core.settings import Settings
from ..extraction.readers.scan_readers import Survey
from ..providers.prices import cost_of
from .allowance import Limits
from .jobs import extent
from .plan import Plan
from .pool import run_all
from .sources.contents import SUFFIXES
from .sources.source import Failure, Source

# Seconds of one core of a modest x86-64 machine.
SECONDS_TO_START = 15
SECONDS_A_DOCUMENT = 0.05
SECONDS_A_PAGE = 0.1
SECONDS_A_SCAN = 4
SECONDS_A_MILLION_CHARACTERS = {"fast": 270, "local": 360, "gemini": 360}
# Writing to the graph and cross-reference, which more workers do not speed up.
SERIAL_SECONDS_A_MILLION_CHARACTERS = 15


@dataclass(frozen=True)
class TypeCount:
    type: str  # the ending
    documents: int
    bytes: int
    pages: int
    scanned_pages: int


@dataclass(frozen=True)
class Forecast:
    """What an ingest would do. `types`, `scans` and the estimates are of the documents that would be read."""

    outcomes: dict[str, int]  # by status
    types: list[TypeCount]
    unsupported: list[str]  # the files of other types
    scans: dict[str, int]  # the number of scanned pages, by key
    seconds: int  # on this machine. Waiting for Gemini comes on top
    cost: float | None  # in US dollars; None if the model's price is not known


def measure_all(
    sources: Sequence[Source], settings: Settings, password: str | None
) -> list[Survey | Failure]:
    """Survey each source's pages and length, in their order."""
    if not sources:
        return []
    surveys = []
    job = partial(extent, password=password)
    with progress.task("Looking into the documents", len(sources)) as task:
        for survey in run_all(job, sources, settings.workers, in_order=True, limits=Limits.of(settings)):
            surveys.append(survey)
            task.advance()
    return surveys


def make_forecast(
    plan: Plan, surveys: Sequence[Survey | Failure], outcomes: dict[str, int], settings: Settings
) -> Forecast:
    """Sum up a dry run. `surveys` has one for each document that the plan has to read."""
    measured = {
        source.key: each
        for source, each in zip(plan.to_read, surveys, strict=True)
        if isinstance(each, Survey)
    }
    by_type: dict[str, list[Source]] = defaultdict(list)
    for source in plan.to_read:
        if source.key in measured:
            ending = PurePath(source.name).suffix.lower()
            by_type[ending if ending in SUFFIXES else "record"].append(source)
    types = [_counted(type, each, measured) for type, each in by_type.items()]
    uses_gemini = settings.extractor == "gemini" and measured
    return Forecast(
        outcomes=outcomes,
        types=sorted(types, key=lambda each: (-each.documents, each.type)),
        unsupported=plan.found.unsupported,
        scans={key: len(each.scans) for key, each in measured.items() if each.scans},
        seconds=round(likely_seconds(list(measured.values()), settings)),
        cost=likely_cost(settings, list(measured.values()))[1] if uses_gemini else 0,
    )


def likely_cost(settings: Settings, surveys: Sequence[Survey]) -> tuple[int, float | None]:
    """The tokens and the dollars for Gemini to read these documents."""
    from ..extraction.gemini.pages import likely_use_with_pages

    calls, tokens = likely_use_with_pages(surveys, settings.shows_pages)
    # Priced call by call: some models charge more for a long prompt.
    each = cost_of(
        None if settings.llm_base_url else "google",
        settings.gemini_model,
        tokens.divided_by(max(calls, 1)),
        settings.prices,
    )
    return tokens.input_tokens + tokens.output_tokens, None if each is None else max(each * calls, 0.01)


def likely_seconds(surveys: Sequence[Survey], settings: Settings) -> float:
    if not surveys:
        return 0
    reading = [
        SECONDS_A_DOCUMENT
        + each.pages * SECONDS_A_PAGE
        + len(each.scans) * SECONDS_A_SCAN
        + each.characters * SECONDS_A_MILLION_CHARACTERS[settings.extractor] / 10**6
        for each in surveys
    ]
    writing = sum(each.characters for each in surveys) * SERIAL_SECONDS_A_MILLION_CHARACTERS / 10**6
    # One document is never shared between workers.
    return SECONDS_TO_START + max(sum(reading) / settings.workers, *reading) + writing


def _counted(type: str, sources: list[Source], measured: dict[str, Survey]) -> TypeCount:
    surveys = [measured[each.key] for each in sources]
    return TypeCount(
        type,
        documents=len(surveys),
        bytes=sum(each.size() for each in sources),
        pages=sum(each.pages for each in surveys),
        scanned_pages=sum(len(each.scans) for each in surveys),
    )
