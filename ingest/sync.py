"""Brings the graph up to date with the folders: added, changed, moved and deleted files."""

import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from ..core.errors import NotFoundError, UnreadableError, UsageError
from ..core.keys import is_within, path_of
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion
from .emptied import emptied_folders
from .folders import (
    Folder,
    excludes_of,
    folder_key,
    followed_folders,
    named_folder,
    pattern_for,
    unfollow,
    with_folders,
)
from .options import IngestOptions
from .pipeline import Outcome, carry_out, empty_plan
from .plan import Plan, file_of, held_in
from .planning import refusal, settle
from .runs import running
from .sources.drive import drive_key
from .sources.exclusion import Excludes
from .sources.files import is_gone, now_at
from .sources.gathering import gather
from .sources.source import Failure, Found, Source
from .sources.spool import Spool
from .store import Store
from .sync_notes import Removed, SyncNotes, editing_notes, read_notes


@dataclass(frozen=True)
class Choice:
    """The folders that a sync looks in."""

    folders: list[Folder]
    named: list[Folder]  # they are followed from now on, with these excludes
    excludes: Excludes  # of all followed folders, as they hold within each other too


def sync(
    graph: Graph, settings: Settings, named: Sequence[str | Path], options: IngestOptions
) -> Iterator[Outcome]:
    choice = choose_folders(graph, settings, named, options)
    with running(graph, settings) as graph, Spool(settings.home) as spool:
        plan = plan_sync(graph, settings, choice, spool, options)
        yield from carry_out(graph, settings, plan, options)


def choose_folders(
    graph: Graph, settings: Settings, given: Sequence[str | Path], options: IngestOptions
) -> Choice:
    """Choose the folders to sync: those named and the followed ones within them, or else all."""
    followed = followed_folders(graph, settings)
    if options.exclude and not given:
        raise UsageError("Name the folder that the excludes are for. They replace those that it has.")
    named = {
        key: named_folder(key, options.exclude, followed)
        for key in (_checked(each, followed) for each in given)
    }
    choice = choice_among(with_folders(followed, list(named.values())), list(named))
    return replace(choice, named=list(named.values()))


def choice_among(followed: Sequence[Folder], keys: Sequence[str]) -> Choice:
    """The folders at and within these keys, or else all."""
    folders = [each for each in followed if not keys or each.key in keys or is_within(each.key, keys)]
    return Choice(folders, [], excludes_of(followed))


def plan_sync(graph: Graph, settings: Settings, choice: Choice, spool: Spool, options: IngestOptions) -> Plan:
    plan, store = empty_plan(graph, settings, options), Store(settings.home, graph.workspace)
    notes, search = read_notes(store), _Search(plan, spool, choice)
    found, held, empty = Found(), {}, []
    for folder in choice.folders:
        more, held[folder.key] = search.look_in(folder)
        found += more
        empty += [] if more.documents or more.restricted else [folder.key]
    renamed = _leave_out_removed(found, notes, plan)
    plan.compare(found)
    settle(graph, plan, [each.key for own in held.values() for each in own], options)
    _hold_back(plan, held, empty, notes, options.confirm_gone)
    plan.folders = [each for each in choice.named if each.key in found.folders]
    if not options.dry_run:
        _take_note(store, plan, list(held), renamed)
        for key in (key for key in held if not (drive_key(key) or _is_there(key) or _is_held(key, plan))):
            with suppress(NotFoundError):  # it was forgotten just now
                unfollow(graph, settings, key, keep_out=False)
    return plan


def _checked(given: str | Path, followed: Sequence[Folder]) -> str:
    key = folder_key(given)
    if not (given and (key in excludes_of(followed) or drive_key(key) or path_of(key).is_dir())):
        raise UsageError(f"{given} is not a folder. Single files and URLs are updated by `evigraph ingest`.")
    if refused := refusal(key, followed):
        raise UsageError(f"{given}: {refused.error}")
    return key


@dataclass(frozen=True)
class _Search:
    plan: Plan
    spool: Spool
    choice: Choice

    def look_in(self, folder: Folder) -> tuple[Found, list[StoredVersion]]:
        """What the folder holds, and those of the graph's documents that may have left it."""
        stored, settings = list(self.plan.stored.values()), self.plan.settings
        if drive_key(folder.key):
            found = gather([folder.key], settings, self.spool, (), self.plan.is_current, self.choice.excludes)
            held = [each for each in stored if file_of(each) in found.departed]
        else:
            held = held_in([folder.key], stored)
            # The folders within are searched by themselves.
            inner = [each.key for each in self.choice.folders if is_within(each.key, [folder.key])]
            others = [pattern_for(key, folder.key) for key in inner]
            paths = [path_of(folder.key)] if _is_there(folder.key) else []
            found = gather(paths, settings, self.spool, others, kept=self.choice.excludes)
        if found.folders:  # that it has no file to read is no fault here
            found.documents = [each for each in found.documents if not _is_absent(each, folder.key)]
        return found, held


def _is_absent(document: Source | Failure, key: str) -> bool:
    return isinstance(document, Failure) and document.is_absent and document.key == key


def _is_there(folder: str) -> bool:
    return now_at(folder) == folder and os.path.isdir(path_of(folder))  # noqa: PTH112 - never raises


def _is_held(key: str, plan: Plan) -> bool:
    """Whether documents at or within this key wait for a confirmation, or for their move."""
    waiting = [*plan.emptied, *plan.vacated]
    return is_within(key, plan.emptied) or any(each == key or is_within(each, [key]) for each in waiting)


def _leave_out_removed(found: Found, notes: SyncNotes, plan: Plan) -> set[Removed]:
    """Take what a person has removed out of `found`, also under a new name. Gives those of a new name."""
    keys = {each.key for each in notes.removed}
    moved = {each.sha256 for each in notes.removed if is_gone(each.file)}
    moved -= {each.sha256 for each in plan.stored.values()}
    renamed = set()
    for each in found.documents if moved else ():
        with suppress(UnreadableError):
            if isinstance(each, Source) and each.key not in plan.stored and each.sha256() in moved:
                renamed.add(Removed(each.key, file_of(each), each.sha256()))
    keys |= {each.key for each in renamed}
    wanted = [
        each for each in found.documents if each.key in plan.stored or not keys & {each.key, each.parent}
    ]
    found.removed, found.documents = len(found.documents) - len(wanted), wanted
    return renamed


def _hold_back(
    plan: Plan,
    held: dict[str, list[StoredVersion]],
    empty: list[str],
    notes: SyncNotes,
    confirmed: Sequence[str],
) -> None:
    """Remove the documents whose files are gone, but not a whole folder's unless that is confirmed."""
    doubtful = [each for each in plan.gone if not is_within(each.key, confirmed)]
    waiting = {
        folder: [each for each in doubtful if is_within(each.key, [folder])]
        for folder in emptied_folders(plan, list(held), notes.emptied)
    }
    waiting |= {key: held[key] for key in empty if drive_key(key) and key not in confirmed}
    plan.emptied = {folder for folder, documents in waiting.items() if documents}
    plan.failures += [_held_back(folder, len(waiting[folder])) for folder in sorted(plan.emptied)]
    kept = {each for documents in waiting.values() for each in documents}
    plan.to_remove += [each for each in plan.gone if each not in kept]


def _held_back(folder: str, documents: int) -> Failure:
    cause = "is suddenly empty of its documents" if drive_key(folder) or _is_there(folder) else "is missing"
    error = (
        f"The folder {cause}, and may only be unmounted. Nothing was removed. If they are gone for good "
        f"({documents:,} in all), run `evigraph sync --confirm-gone {shlex.quote(folder)}`."
    )
    return Failure(folder, PurePath(folder).name, error, is_absent=True)


def _take_note(store: Store, plan: Plan, searched: list[str], renamed: set[Removed]) -> None:
    def has_lapsed(removed: Removed) -> bool:
        is_seen = is_within(removed.file, searched) and not is_within(removed.file, plan.emptied)
        return is_seen and is_gone(removed.file)

    if store.sync_notes.exists():
        with editing_notes(store) as notes:
            notes.removed = {each for each in notes.removed if not has_lapsed(each)} | renamed
            settled = {each for each in notes.emptied if each in searched or is_within(each, searched)}
            notes.emptied = (notes.emptied - settled) | plan.emptied
