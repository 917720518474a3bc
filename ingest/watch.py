"""Syncs again whenever a folder changes. It looks at intervals, as a network share gives no notice."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.errors import DatabaseError, UnreadableError, UsageError
from ..core.settings import Settings
from ..graph.database import Graph
from ..providers.gemini.ledger import Ledger
from .folders import Folder
from .pipeline import IngestOptions, Outcome, carry_out
from .sources.drive import drive_key
from .sources.exclusion import NEVER_DOCUMENTS
from .sources.files import walk
from .sources.source import Source, Stamp, stamp
from .sources.spool import Spool
from .sync import choose_folders, plan_sync

logger = logging.getLogger(__name__)
# A file that is being copied in is given this long to come to rest, and this many times.
SECONDS_OF_REST = 1
MOST_WAITS = 10


def watch(
    graph: Graph, settings: Settings, named: Sequence[str | Path], options: IngestOptions, interval: float
) -> Iterator[Outcome]:
    """Never ends. The first round gives every outcome, and later ones only what is new."""
    if not interval > 0:
        raise UsageError("The interval must be more than 0 seconds.")
    folders = choose_folders(graph, settings, named, options)
    if not folders:
        raise UsageError("There is no folder to watch. Name one.")
    rounds = _Rounds(graph, settings, folders, options)
    synced = None
    while True:
        seen = _stamps(folders)
        if seen != synced or any(drive_key(each.key) for each in folders):
            seen = _at_rest(folders, seen, interval) if synced not in (None, seen) else seen
            try:
                yield from rounds.run()
                synced = seen
            except DatabaseError as error:
                logger.warning("The sync has to wait. %s", error)
        time.sleep(interval)


@dataclass
class _Rounds:
    graph: Graph
    settings: Settings
    folders: list[Folder]
    options: IngestOptions
    _unreadable: dict[str, str | None] = field(default_factory=dict)  # the SHA-256 that failed, by key
    _reported: set[Outcome] | None = None

    def __post_init__(self) -> None:
        self._spent_before = self._spent()

    def run(self) -> Iterator[Outcome]:
        failed = set()
        with Spool(self.settings.home) as spool:
            plan = plan_sync(self.graph, self.settings, self.folders, spool, self.options)
            versions = {each.key: _checksum(each) for each in plan.to_read}
            untried = versions.items() - self._unreadable.items()
            plan.to_read = [each for each in plan.to_read if (each.key, versions[each.key]) in untried]
            if self._reported is not None:
                plan.folders, plan.found.unsupported = [], []
            for outcome in carry_out(self.graph, self.settings, plan, self._within_budget()):
                if outcome.status == "failed":
                    failed.add(outcome)
                    if version := versions.get(outcome.key):
                        self._unreadable[outcome.key] = version
                else:
                    self._unreadable.pop(outcome.key, None)
                if self._reported is None or not (outcome.status == "unchanged" or outcome in self._reported):
                    yield outcome
        self._reported = failed

    def _within_budget(self) -> IngestOptions:
        """The most that it may cost is for the whole watch, and not for each round."""
        if self.options.max_cost is None:
            return self.options
        return replace(
            self.options, max_cost=max(0, self.options.max_cost - self._spent() + self._spent_before)
        )

    def _spent(self) -> float:
        return sum(each.cost or 0 for each in Ledger(self.settings.home, self.graph.workspace).totals())


def _checksum(source: Source) -> str | None:
    with suppress(UnreadableError):
        return source.sha256()
    return None


def _at_rest(folders: list[Folder], seen: dict[Path, Stamp], interval: float) -> dict[Path, Stamp]:
    for _ in range(MOST_WAITS):
        time.sleep(min(interval, SECONDS_OF_REST))
        seen, before = _stamps(folders), seen
        if seen == before:
            break
    return seen


def _stamps(folders: list[Folder]) -> dict[Path, Stamp]:
    stamps = {}
    for folder in folders:
        patterns = [*NEVER_DOCUMENTS, *folder.exclude]
        for file in () if drive_key(folder.key) else walk(Path(folder.key), patterns, []):
            with suppress(OSError):
                stamps[file] = stamp(file)
    return stamps
