"""How much time and memory a worker may take over a document before it is stopped.

They are counted in multiples of EVIGRAPH_READER_TIMEOUT and EVIGRAPH_READER_MEGABYTES, and set far above
what the work takes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..core.settings import Settings

# What earns one multiple more.
BYTES = 25_000_000
PAGES = 100
SCANS = 5
CHARACTERS = 250_000
# What earns one multiple more of memory.
BYTES_OF_MEMORY = 1_000_000  # up to MOST_FOR_BYTES, as an Office file is packed
MOST_FOR_BYTES = 8
CHARACTERS_OF_MEMORY = 1_000_000
# The multiples of memory for a step that decodes pictures, and for one that loads models.
WITH_PICTURES = 5
WITH_MODELS = 10


@dataclass(frozen=True)
class Limits:
    """The time and memory for reading a small document."""

    seconds: float = 300
    megabytes: float = 400

    @classmethod
    def of(cls, settings: Settings) -> "Limits":
        return cls(settings.reader_timeout, settings.reader_megabytes)


@dataclass(frozen=True)
class Allowance:
    """A worker's request for multiples of the limits, from now on."""

    multiple: float
    memory: float = WITH_MODELS  # on top of what the worker holds now


def _nobody(allowance: Allowance) -> None:
    pass


# A worker process replaces this, to tell its parent.
announce: Callable[[Allowance], None] = _nobody


def allow(size: int = 0, pages: int = 0, scans: int = 0, characters: int = 0, pictures: bool = False) -> None:
    """Call it before each step, with what is known of the work ahead."""
    time = 1 + size / BYTES + pages / PAGES + scans / SCANS + characters / CHARACTERS
    least = WITH_MODELS if scans or characters else WITH_PICTURES if pictures else 1
    more = min(size / BYTES_OF_MEMORY, MOST_FOR_BYTES) + pages / PAGES + characters / CHARACTERS_OF_MEMORY
    announce(Allowance(time, least + more))
