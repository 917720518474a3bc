"""The methods of `Evigraph` that keep the graph in step with its sources."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...graph.documents.failures import FailedDocument, list_failures
from ...ingest.folders import Folder, folder_key, followed_folders, unfollow
from ...ingest.forecast import Forecast
from ...ingest.options import IngestOptions
from ...ingest.pipeline import Outcome, collect, ingest
from ...ingest.retry import retry
from ...ingest.sync import sync
from ...ingest.watch import watch
from .base import Methods, several


class Sources(Methods):
    def forecast(
        self,
        *sources: str | Path,
        exclude: Sequence[str] = (),
        force: bool = False,
        password: str | None = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> Forecast:
        """A dry run of `ingest`: the types, unsupported files and scans, and the likely time and cost."""
        forecasts: list[Forecast] = []
        options = IngestOptions(several(exclude), force, True, password, on_forecast=forecasts.append)
        collect(ingest(self._graph, self.settings, sources, options), on_outcome)
        return forecasts[0]

    def sync(
        self,
        *folders: str | Path,
        exclude: Sequence[str] = (),
        dry_run: bool = False,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
        confirm_gone: Sequence[str | Path] = (),
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Add, update, move and remove documents as their files were. By default, in all folders.

        A folder that has lost all its files keeps its documents, unless it is among `confirm_gone`.
        """
        gone = [confirm_gone] if isinstance(confirm_gone, str | Path) else confirm_gone
        keys = [key for each in gone for key in (str(each), folder_key(each))]  # a link may be in its place
        options = IngestOptions(several(exclude), False, dry_run, password, yes, max_cost, confirm_gone=keys)
        return collect(sync(self._graph, self.settings, folders, options), on_outcome)

    def watch(
        self,
        *folders: str | Path,
        interval: float = 10,
        exclude: Sequence[str] = (),
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
    ) -> Iterator[Outcome]:
        """Sync, and again after each change, for as long as you iterate. `interval` is in seconds."""
        options = IngestOptions(several(exclude), False, False, password, yes, max_cost)
        return watch(self._graph, self.settings, folders, options, interval)

    def folders(self) -> list[Folder]:
        """Those that `sync` follows."""
        return followed_folders(self._graph, self.settings)

    def forget_folder(self, folder: str | Path) -> Folder:
        """Stop following it. Its documents stay."""
        return unfollow(self._graph, self.settings, folder)

    def failures(self) -> list[FailedDocument]:
        return list_failures(self._graph)

    def retry(
        self,
        *documents: str | Path,
        password: str | None = None,
        yes: bool = False,
        max_cost: float | None = None,
        on_outcome: Callable[[Outcome], None] = lambda outcome: None,
    ) -> list[Outcome]:
        """Read these failed documents again, or all of them."""
        options = IngestOptions(password=password, yes=yes, max_cost=max_cost)
        return collect(
            retry(self._graph, self.settings, [str(each) for each in documents], options), on_outcome
        )
