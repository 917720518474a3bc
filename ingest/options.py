"""What an ingest, a sync or a retry is asked to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .forecast import Forecast


@dataclass(frozen=True)
class IngestOptions:
    exclude: Sequence[str] = ()
    force: bool = False
    dry_run: bool = False
    password: str | None = None
    yes: bool = False  # agrees that this workspace's text goes to Google
    max_cost: float | None = None  # in US dollars
    on_forecast: Callable[[Forecast], None] = lambda forecast: None  # in a dry run
    follows: bool = True  # whether `sync` is to follow the folders
    confirm_gone: Sequence[str] = ()  # the keys of folders whose files a sync may all remove
