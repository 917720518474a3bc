"""Finds the files that were moved or renamed, so that what people decided follows the document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from ..core.errors import UnreadableError
from ..core.sketches import LEAST_LIKENESS, Sketch, likeness, sketch
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion, passage_texts
from .allowance import Limits
from .jobs import sketch_of
from .plan import Plan, file_of
from .pool import run_all
from .sources.files import is_gone, is_path, now_at
from .sources.source import Failure, Source

# An old text is compared with this many new ones: those that share most of its sample.
CANDIDATES = 20


def find_moves(graph: Graph, plan: Plan, among: Iterable[StoredVersion], password: str | None) -> None:
    """Fill in the plan's `moves`, and those `among` the stored documents that are `gone`.

    A file is known again by a link left in its place, by its bytes, or by most of its text. It may have
    left its name to another file.
    """
    present = {each.key for each in plan.found.documents}
    absent = [each for each in dict.fromkeys(among) if each.key not in present]
    gone_files = {file for file in set(map(file_of, absent)) if file in plan.found.departed or is_gone(file)}
    gone = [each for each in absent if file_of(each) in gone_files]
    _by_link(plan, gone)
    arrived = _arrivals(plan)
    overwritten = [plan.stored[each.key] for each in arrived if each.key in plan.stored and _is_file(each)]
    _by_bytes(plan, [*gone, *plan.to_remove, *overwritten], arrived)
    _by_text(graph, plan, [each for each in (*gone, *overwritten) if _is_file(each)], arrived, password)
    plan.gone = [each for each in gone if each.key not in plan.vacated]
    plan.to_remove = [each for each in plan.to_remove if each.key not in plan.vacated]


def tied_keys(plan: Plan) -> dict[str, set[str]]:
    """Group the files that take or leave each other's names, as they must be committed together."""
    reading = {each.key for each in plan.to_read}
    ties: dict[str, set[str]] = {}
    for key, old in plan.moves.items():
        if {key, old.key} <= reading:
            together = ties.get(key, {key}) | ties.get(old.key, {old.key})
            ties |= dict.fromkeys(together, together)
    return ties


def _is_file(document: Source | StoredVersion) -> bool:
    """Whether it is a file of its own. A URL or a record's id stays with its document."""
    return is_path(document.key) and not document.parent


def _arrivals(plan: Plan) -> dict[Source, str]:
    """The sources whose bytes are new at their key, with their checksums."""
    arrived = {}
    for source in plan.to_read:
        with suppress(UnreadableError):  # reading it will report the cause
            held, sha256 = plan.stored.get(source.key), source.sha256()
            if not (held and held.sha256 == sha256):
                arrived[source] = sha256
    return arrived


def _by_link(plan: Plan, gone: Sequence[StoredVersion]) -> None:
    found = {each.key for each in (*plan.to_read, *plan.unchanged)}
    for version in gone:
        key = now_at(file_of(version)) + version.key.removeprefix(file_of(version))
        if key in found and key not in plan.moves:
            plan.move(version, key)
    plan.to_read += [each for each in plan.unchanged if each.key in plan.moves]
    plan.unchanged = [each for each in plan.unchanged if each.key not in plan.moves]


def _by_bytes(plan: Plan, left: Sequence[StoredVersion], arrived: dict[Source, str]) -> None:
    by_checksum = defaultdict(list)
    for version in left:
        if version.key not in plan.vacated:
            by_checksum[version.sha256].append(version)
    for source, sha256 in arrived.items():
        is_free = source.key not in plan.moves and (source.key not in plan.stored or _is_file(source))
        if is_free and (same := by_checksum[sha256]):
            version = next((each for each in same if each.name == source.name), same[0])
            same.remove(version)
            plan.move(version, source.key)


def _by_text(
    graph: Graph, plan: Plan, left: Sequence[StoredVersion], arrived: Iterable[Source], password: str | None
) -> None:
    unclaimed = {each.key: each for each in arrived if _is_file(each) and each.key not in plan.moves}
    new = [each for each in unclaimed.values() if not plan.former(each.key)]
    endings = set(map(_ending, new))
    left = [each for each in left if each.key not in plan.vacated and _ending(each) in endings]
    before = {each: sketch(passage_texts(graph, each.id).values()) for each in left}
    in_place = _sketches(plan, [unclaimed[each.key] for each in left if each.key in unclaimed], password)
    before = {
        version: old
        for version, old in before.items()
        if version.key not in unclaimed or likeness(old, in_place.get(version.key, old)) < LEAST_LIKENESS
    }
    endings = set(map(_ending, before))
    after = _sketches(plan, [each for each in new if _ending(each) in endings], password)
    for _, key, version in sorted(_alike(before, after), key=lambda pair: (-pair[0], pair[1], pair[2].key)):
        if key not in plan.moves and version.key not in plan.vacated:
            plan.move(version, key)


def _sketches(plan: Plan, sources: Sequence[Source], password: str | None) -> dict[str, Sketch]:
    job, settings = partial(sketch_of, password=password), plan.settings
    sketches = run_all(job, sources, settings.workers, in_order=True, limits=Limits.of(settings))
    return {
        each.key: own for each, own in zip(sources, sketches, strict=True) if not isinstance(own, Failure)
    }


def _alike(
    before: dict[StoredVersion, Sketch], after: dict[str, Sketch]
) -> Iterable[tuple[float, str, StoredVersion]]:
    holders = defaultdict(list)
    for key, new in after.items():
        for sample in new:
            holders[sample].append(key)
    for version, old in before.items():
        shared = Counter(key for sample in sorted(old) for key in holders[sample])
        for key, _ in shared.most_common(CANDIDATES):
            if (score := likeness(old, after[key])) >= LEAST_LIKENESS:
                yield score, key, version


def _ending(document: Source | StoredVersion) -> str:
    return PurePath(document.name).suffix.lower()
