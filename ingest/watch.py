"""Syncs again whenever a folder changes. It looks at intervals, as a network share gives no notice."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.errors import DatabaseError, UnreadableError, UsageError
from ..core.settings import Settings
from ..graph.database import Graph
from ..providers.llm.ledger import Ledger
from .folders import folder_key, followed_folders
from .options import IngestOptions
from .pipeline import Outcome, carry_out
from .runs import running
from .sources.drive import drive_key
from .sources.files import walk
from .sources.source import Source, Stamp, stamp
from .sources.spool import Spool
from .sync import Choice, choice_among, choose_folders, plan_sync

logger = logging.getLogger(__name__)
# A file that is being copied in is given this long to come to rest, and this many times.
SECONDS_OF_REST = 1
MOST_WAITS = 10


def watch(
    graph: Graph,
    settings: Settings,
    named: Sequence[str | Path],
    options: IngestOptions,
    interval: float,
    after_round: Callable[[], None],
) -> Iterator[Outcome]:
    """Sync for as long as a folder is followed. The first round gives every outcome, later ones what is new.

    The list of folders is read for each round, as other commands change it.
    """
    if not interval > 0:
        raise UsageError("The interval must be more than 0 seconds.")
    choice = choose_folders(graph, settings, named, options)
    if not choice.folders:
        raise UsageError("There is no folder to watch. Name one.")
    with running(graph, settings) as graph:
        rounds, synced = _Rounds(graph, settings, options), None
        while choice.folders:
            seen = _stamps(choice)
            if synced and seen != synced[1]:
                seen = _at_rest(choice, seen, interval)
            if synced:
                graph.guard()
                choice = choice_among(followed_folders(graph, settings), list(map(folder_key, named)))
            if (choice, seen) != synced or any(drive_key(each.key) for each in choice.folders):
                try:
                    yield from rounds.run(choice)
                    after_round()
                    synced = replace(choice, named=[]), seen
                except DatabaseError as error:
                    logger.warning("The sync has to wait. %s", error)
            time.sleep(interval)
    logger.warning("The watch has ended, as none of its folders is followed any more.")


@dataclass
class _Rounds:
    graph: Graph
    settings: Settings
    options: IngestOptions
    _unreadable: dict[str, str | None] = field(default_factory=dict)  # the SHA-256 that failed, by key
    _reported: set[Outcome] | None = None

    def __post_init__(self) -> None:
        self._spent_before = self._spent()

    def run(self, choice: Choice) -> Iterator[Outcome]:
        failed = set()
        with Spool(self.settings.home) as spool:
            plan = plan_sync(self.graph, self.settings, choice, spool, self.options)
            versions = {each.key: _checksum(each) for each in plan.to_read}
            untried = versions.items() - self._unreadable.items()
            plan.to_read = [each for each in plan.to_read if (each.key, versions[each.key]) in untried]
            if self._reported is not None:
                plan.found = replace(plan.found, unsupported=[], restricted=[], removed=0)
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


def _at_rest(choice: Choice, seen: dict[Path, Stamp], interval: float) -> dict[Path, Stamp]:
    for _ in range(MOST_WAITS):
        time.sleep(min(interval, SECONDS_OF_REST))
        seen, before = _stamps(choice), seen
        if seen == before:
            break
    return seen


def _stamps(choice: Choice) -> dict[Path, Stamp]:
    stamps = {}
    for folder in choice.folders:
        for file in () if drive_key(folder.key) else walk(folder.key, choice.excludes, []):
            with suppress(OSError):
                stamps[file] = stamp(file)
    return stamps
