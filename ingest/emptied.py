"""Finds the folders that have lost all their files. A share that is not mounted looks just like that."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePath

from ..core.keys import is_within
from .plan import Plan, file_of
from .sources.files import is_path


def emptied_folders(plan: Plan, roots: Sequence[str], known: Collection[str]) -> set[str]:
    """The outermost such folders, at or below the `roots`.

    One that is `known` from an earlier run still counts, unless it has more files than it lost: a marker
    file in it has been read since.
    """
    lost = {file_of(each) for each in plan.gone if is_path(each.key)}
    if not lost:
        return set()
    moved = {file_of(each) for each in plan.moves.values()} - {file_of(each) for each in plan.found.documents}
    staying = _by_folder({file_of(each) for each in plan.stored.values()} - lost - moved)
    losses, moves = _by_folder(lost), _by_folder(moved)
    emptied = {
        folder
        for folder in losses
        if staying[folder] <= (losses[folder] if folder in known else 0) and moves[folder] <= losses[folder]
        if folder in roots or is_within(folder, roots)
    }
    return {folder for folder in emptied if emptied.isdisjoint(map(str, PurePath(folder).parents))}


def _by_folder(files: Iterable[str]) -> Counter[str]:
    return Counter(str(folder) for file in files for folder in PurePath(file).parents)
