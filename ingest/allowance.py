"""How long a worker may take over a document before it counts as hanging.

It is counted in multiples of EVIGRAPH_READER_TIMEOUT, and set far above what the work takes.
"""

from collections.abc import Callable
from dataclasses import dataclass

# What earns one multiple more.
BYTES = 25_000_000
PAGES = 100
SCANS = 5
CHARACTERS = 250_000


@dataclass(frozen=True)
class Allowance:
    """From now on."""

    multiple: float


def _nobody(allowance: Allowance) -> None:
    pass


# A worker process replaces this, to tell its parent.
announce: Callable[[Allowance], None] = _nobody


def allow(size: int = 0, pages: int = 0, scans: int = 0, characters: int = 0) -> None:
    """Call it before each step, with what is known of the work ahead."""
    announce(Allowance(1 + size / BYTES + pages / PAGES + scans / SCANS + characters / CHARACTERS))
