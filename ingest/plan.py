"""Compares the sources with the graph, to find what an ingest has to do."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .. import extraction
from ..core.documents import was_sent_to_gemini
from ..core.errors import UnreadableError
from ..core.settings import Settings
from ..graph.documents.catalogue import StoredVersion
from .sources.source import Failure, Source, checksum


@dataclass
class Plan:
    stored: dict[str, StoredVersion]  # by key
    to_read: list[Source] = field(default_factory=list)
    unchanged: list[Source] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    dropped_records: list[StoredVersion] = field(default_factory=list)  # no longer in their file
    _by_checksum: dict[str, list[StoredVersion]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        for version in self.stored.values():
            self._by_checksum[version.sha256].append(version)

    def take_former_place(self, key: str, sha256: str) -> StoredVersion | None:
        """The same bytes at a new key are a move, if the file at the old key is gone."""
        if key in self.stored:
            return None
        for version in self._by_checksum[sha256]:
            place = Path(version.parent or version.key)
            if place.is_absolute() and not place.exists():  # an upload's key is no path, and is never gone
                self._by_checksum[sha256].remove(version)
                return version
        return None


def make_plan(
    found: Iterable[Source | Failure], stored: list[StoredVersion], settings: Settings, force: bool
) -> Plan:
    plan = Plan({version.key: version for version in stored})
    sources: dict[str, Source] = {}
    for each in found:
        if isinstance(each, Failure):
            plan.failures.append(each)
        else:
            sources.setdefault(each.key, each)
    for source in sources.values():
        is_unchanged = not force and _is_unchanged(source, plan.stored.get(source.key), settings)
        (plan.unchanged if is_unchanged else plan.to_read).append(source)
    # A line that cannot be parsed may be the missing record, so only a faultless file proves one gone.
    whole_files = {each.parent or each.key for each in sources.values()} - {
        each.parent for each in plan.failures
    }
    plan.dropped_records = [each for each in stored if each.parent in whole_files and each.key not in sources]
    return plan


def would_downgrade(version: StoredVersion, settings: Settings) -> bool:
    """Gemini read it, and would not now, only because the key is gone."""
    is_chosen = "extractor" in settings.model_fields_set
    return was_sent_to_gemini(version.extractor) and not (is_chosen or settings.uses_gemini)


def _is_unchanged(source: Source, version: StoredVersion | None, settings: Settings) -> bool:
    if version is None:
        return False
    is_current = (version.extractor, version.extractor_version) == (settings.extractor, extraction.VERSION)
    if not (is_current or would_downgrade(version, settings)):
        return False
    try:
        return version.sha256 == checksum(source.content())
    except UnreadableError:
        return False  # reading it will report the cause
