"""Compares the sources with the graph, to find what an ingest has to do."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .. import extraction
from ..core.documents import was_sent_to_gemini
from ..core.errors import UnreadableError
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion, versions_bearing_on
from .folders import Folder
from .sources.files import is_gone
from .sources.source import Failure, Found, Source


@dataclass
class Plan:
    stored: dict[str, StoredVersion]  # by key
    settings: Settings
    force: bool = False
    found: Found = field(default_factory=Found)
    to_read: list[Source] = field(default_factory=list)
    unchanged: list[Source] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    to_remove: list[StoredVersion] = field(default_factory=list)  # no longer in their file or folder
    folders: list[Folder] = field(default_factory=list)  # for `sync` to follow from now on

    def __post_init__(self) -> None:
        self._movable = _by_checksum(list(self.stored.values()))

    def compare(self, found: Found) -> None:
        self.found = found
        self.failures = [each for each in found.documents if isinstance(each, Failure)]
        sources: dict[str, Source] = {}
        for each in found.documents:
            if isinstance(each, Source):
                sources.setdefault(each.key, each)
        for source in sources.values():
            (self.unchanged if self.is_current(source) else self.to_read).append(source)
        # A line that cannot be parsed may be the missing record, so only a faultless file proves one gone.
        whole_files = {file_of(each) for each in sources.values()} - set(map(file_of, self.failures))
        self.to_remove = [
            each for each in self.stored.values() if each.key not in sources and file_of(each) in whole_files
        ]

    def expect_gone(self, gone: Sequence[StoredVersion]) -> None:
        """Only these can have moved. One whose bytes are elsewhere now stays until they are read there."""
        present = {each.key for each in self.found.documents}
        unclaimed = _by_checksum([each for each in dict.fromkeys(gone) if each.key not in present])
        self._movable = defaultdict(list)
        for source in self.to_read if unclaimed else ():
            with suppress(UnreadableError):
                if source.key not in self.stored and unclaimed[sha256 := source.sha256()]:
                    self._movable[sha256].append(unclaimed[sha256].pop(0))
        self.to_remove += [each for versions in unclaimed.values() for each in versions]

    def take_former_place(self, key: str, sha256: str) -> StoredVersion | None:
        """The same bytes at a new key are a move, if the file at the old key is gone."""
        if key in self.stored:
            return None
        for version in self._movable[sha256]:
            file = file_of(version)
            if file in self.found.departed or is_gone(file):
                self._movable[sha256].remove(version)
                return version
        return None

    def is_current(self, source: Source) -> bool:
        version = self.stored.get(source.key)
        if self.force or version is None:
            return False
        is_same_reader = (version.extractor, version.extractor_version) == (
            self.settings.extractor,
            extraction.VERSION,
        )
        # A file's key ends in its name, but a download can get another name under the same key.
        is_renamed = source.name != version.name and not isinstance(source.origin, Path)
        if is_renamed or not (is_same_reader or would_downgrade(version, self.settings)):
            return False
        try:
            return version.sha256 == source.sha256()
        except UnreadableError:
            return False  # reading it will report the cause


def plan_for(graph: Graph, settings: Settings, found: Found, force: bool) -> Plan:
    """It reads only what bears on these documents, so that adding one costs the same in any workspace."""
    sources = [each for each in found.documents if isinstance(each, Source)]
    files, checksums = {file_of(each) for each in sources}, set()
    for source in sources:
        with suppress(UnreadableError):  # reading it will report the cause
            checksums.add(source.sha256())
    keys = files | {each.key for each in sources}
    stored = versions_bearing_on(graph, list(keys), list(files), list(checksums))
    plan = Plan({version.key: version for version in stored}, settings, force)
    plan.compare(found)
    return plan


def file_of(document: Source | Failure | StoredVersion) -> str:
    """The key of the file that holds it, or else its own."""
    return document.parent or document.key


def would_downgrade(version: StoredVersion, settings: Settings) -> bool:
    """Gemini read it, and would not now, only because the key is gone."""
    is_chosen = "extractor" in settings.model_fields_set
    return was_sent_to_gemini(version.extractor) and not (is_chosen or settings.uses_gemini)


def _by_checksum(versions: Sequence[StoredVersion]) -> dict[str, list[StoredVersion]]:
    grouped = defaultdict(list)
    for version in versions:
        grouped[version.sha256].append(version)
    return grouped
