"""Plans an ingest of the files, folders and addresses that someone has named."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from ..core.keys import is_within, path_of
from ..core.settings import Settings
from ..graph.database import Graph
from .damage import refuse_damaged
from .emptied import emptied_folders
from .folders import (
    Folder,
    excludes_of,
    excluding_folder,
    folder_key,
    followed_folders,
    named_folder,
    with_folders,
)
from .moves import find_moves
from .options import IngestOptions
from .plan import Plan, plan_for
from .sources.gathering import Given, gather
from .sources.source import Failure, Found, Source
from .sources.spool import Spool
from .sources.urls import is_url
from .store import Store


def plan_ingest(
    graph: Graph, settings: Settings, given: Sequence[Given], spool: Spool, options: IngestOptions
) -> Plan:
    def is_current(source: Source) -> bool:
        return plan_for(graph, settings, Found([source]), options.force).is_current(source)

    followed = followed_folders(graph, settings)
    keys = {each: folder_key(each) for each in given if isinstance(each, str | Path)}
    paths = {each: key for each, key in keys.items() if not is_url(str(each))}
    refused = (
        {} if options.force else {each: no for each, key in paths.items() if (no := refusal(key, followed))}
    )
    named = [named_folder(key, options.exclude, followed) for key in dict.fromkeys(keys.values())]
    wanted, kept = [each for each in given if each not in refused], excludes_of(with_folders(followed, named))
    found = gather(wanted, settings, spool, options.exclude, is_current, kept)
    found.documents += refused.values()
    plan = plan_for(graph, settings, found, options.force)
    settle(graph, plan, list(plan.stored), options)
    if not options.exclude and (carried := _excludes_before_a_move(plan, followed)):
        return plan_ingest(graph, settings, given, spool, replace(options, exclude=carried))
    plan.folders = [each for each in named if each.key in found.folders and options.follows]
    plan.emptied = emptied_folders(plan, found.folders, known=())
    return plan


def settle(graph: Graph, plan: Plan, among: Sequence[str], options: IngestOptions) -> None:
    """Finish a plan that has compared its sources. Only documents with the keys `among` can be gone."""
    refuse_damaged(plan, Store(plan.settings.home, graph.workspace))
    find_moves(graph, plan, [plan.stored[key] for key in among], options.password)


def refusal(key: str, followed: Sequence[Folder]) -> Failure | None:
    """Why a path that was named is not read. A shell's * names the excluded files too."""
    if not (folder := excluding_folder(key, followed)):
        return None
    error = f"It is among the excludes of {folder}. To read it all the same, ingest it with --force."
    return Failure(key, PurePath(key).name, error, is_absent=True)


def _excludes_before_a_move(plan: Plan, followed: Sequence[Folder]) -> list[str]:
    """Find the excludes of a followed folder that is missing, and whose files have turned up in a new one."""
    new = [key for key in plan.found.folders if key not in excludes_of(followed)]
    left = [old.key for key, old in plan.moves.items() if is_within(key, new)]
    moved = [each for each in followed if any(is_within(key, [each.key]) for key in left)]
    return [pattern for each in moved if not path_of(each.key).exists() for pattern in each.exclude]
