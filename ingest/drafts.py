"""Reads a file that is not to be ingested, such as a draft to check. Nothing of it is kept."""

from functools import partial
from pathlib import Path

from ..core.errors import UsageError
from ..core.settings import Settings
from ..extraction.readers.blocks import Reading
from .allowance import Limits
from .jobs import read_only
from .pool import run_all
from .sources.source import Failure, Source


def read_draft(name: str, origin: Path | bytes, settings: Settings, password: str | None = None) -> Reading:
    """Read a draft in a worker process, under the same limits as any document."""
    job = partial(read_only, settings=settings, password=password)
    [reading] = run_all(job, [Source(name, name, origin)], 1, limits=Limits.of(settings))
    if isinstance(reading, Failure):
        raise UsageError(f"{name}: {reading.error}")
    return reading
