"""Compares the sources with the graph, to find what an ingest has to do."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from .. import extraction
from ..core.documents import UNFINISHED, was_sent_to_gemini
from ..core.errors import UnreadableError
from ..core.keys import is_within
from ..core.settings import Settings
from ..graph.database import Graph
from ..graph.documents.catalogue import StoredVersion, stored_versions, versions_bearing_on
from .folders import Folder
from .sources.files import is_path, now_at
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
    gone: list[StoredVersion] = field(default_factory=list)  # their files are, and have not moved
    moves: dict[str, StoredVersion] = field(default_factory=dict)  # by the key that each has now
    vacated: set[str] = field(default_factory=set)  # the keys that those had
    emptied: set[str] = field(default_factory=set)  # the folders whose documents stay until that is confirmed
    folders: list[Folder] = field(default_factory=list)  # for `sync` to follow from now on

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

    def former(self, key: str) -> StoredVersion | None:
        """The version that the document at this key had. None if it is new, or took the name of another."""
        if key in self.moves:
            return self.moves[key]
        held = None if key in self.vacated else self.stored.get(key)
        return held if held and held.extractor != UNFINISHED else None

    def move(self, version: StoredVersion, key: str) -> None:
        self.moves[key] = version
        self.vacated.add(version.key)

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
    """Plan an ingest from only what bears on these documents, however large the workspace."""
    sources = [each for each in found.documents if isinstance(each, Source)]
    files, checksums = {file_of(each) for each in sources}, set()
    for source in sources:
        with suppress(UnreadableError):  # reading it will report the cause
            checksums.add(source.sha256())
    keys = files | {each.key for each in sources}
    beside = {
        str(PurePath(file).parent) for file in files if is_path(file) and not is_within(file, found.folders)
    }
    stored = versions_bearing_on(graph, list(keys), list(files), list(checksums), list(beside))
    if found.folders:
        stored += held_in(found.folders, stored_versions(graph))
    plan = Plan({version.key: version for version in stored}, settings, force)
    plan.compare(found)
    return plan


def held_in(folders: Sequence[str], versions: Sequence[StoredVersion]) -> list[StoredVersion]:
    """Keep the versions that came from these folders, or from a path that now leads into them."""
    places = {each: os.path.dirname(file_of(each)) for each in versions}  # noqa: PTH120 - many times as fast
    inside = {
        place
        for place in set(places.values())
        if any(key in folders or is_within(key, folders) for key in (place, now_at(place)))
    }
    return [each for each, place in places.items() if place in inside]


def file_of(document: Source | Failure | StoredVersion) -> str:
    """The key of the file that holds it, or else its own."""
    return document.parent or document.key


def would_downgrade(version: StoredVersion, settings: Settings) -> bool:
    """Whether Gemini read it, and would not now, only because the key is gone."""
    is_chosen = "extractor" in settings.model_fields_set
    return was_sent_to_gemini(version.extractor) and not (is_chosen or settings.uses_gemini)
