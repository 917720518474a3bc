"""Documents in Google Drive. Each is keyed by its id there, which lasts when it is moved or renamed."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter, ValidationError

from ...core import progress
from ...core.errors import ProviderError, UnreadableError
from ...core.settings import Settings
from ...providers.drive import Drive, DriveFile, DriveRefusalError
from ..store import Store, write_whole
from .contents import SUFFIXES, documents_in
from .drive_tree import Tree, current_tree
from .exclusion import NEVER_DOCUMENTS, Excludes, as_read_from, is_excluded
from .source import Failure, Found, Source, check_size
from .spool import Spool
from .urls import with_ending

PREFIX = "drive:"
_OFFICE = "application/vnd.openxmlformats-officedocument"
EXPORTS = {
    "application/vnd.google-apps.document": (".docx", f"{_OFFICE}.wordprocessingml.document"),
    "application/vnd.google-apps.spreadsheet": (".xlsx", f"{_OFFICE}.spreadsheetml.sheet"),
    "application/vnd.google-apps.presentation": (".pdf", "application/pdf"),  # a page for each slide
}
# Their attachments are found from their bytes, after the search.
ALWAYS_FETCHED = (".eml", ".msg", ".mbox")
_REFERENCE = re.compile(
    r"""drive:([\w-]+)$
    | https://(?:drive|docs)\.google\.com/ (?:[\w.-]+/)*?  # the kind of file, an account's number, a domain
      (?: (?:folders|d)/(?!e/) | (?:open|folderview)\?(?:[^&\#]*&)*id= ) ([\w-]+)""",
    re.ASCII | re.VERBOSE,
)


@dataclass(frozen=True)
class _Download:
    """Enough to tell, without fetching a file again, that the graph has all of its documents."""

    version: str
    name: str
    documents: list[tuple[str, str, str | None, str]]  # key, name, parent and SHA-256


@dataclass
class _Memory:
    tree: Tree | None = None
    downloads: dict[str, _Download] = field(default_factory=dict)
    ever_held: set[str] = field(default_factory=set)


_MEMORY = TypeAdapter(_Memory)


def drive_key(text: str) -> str | None:
    """Make a key of `drive:<id>`, or of the address that Drive shows in a browser."""
    match = _REFERENCE.match(text)
    return match and PREFIX + (match[1] or match[2])


@dataclass(frozen=True)
class DriveSearch:
    settings: Settings
    spool: Spool
    # Whether the graph has a document as it is. With None there is no graph, and nothing is remembered.
    is_current: Callable[[Source], bool] | None

    def excludes_at(self, key: str, kept: Excludes) -> list[str]:
        """List a folder's excludes, and those of the followed folders that held it when last listed."""
        patterns = list(kept.get(key, ()))
        for folder in filter(drive_key, kept):
            tree = self._recall(folder).tree if kept[folder] and folder != key else None
            if tree and (file := tree.files.get(key.removeprefix(PREFIX))):
                patterns += as_read_from(tree.path(file), kept[folder])
        return patterns

    def find(self, key: str, exclude: Sequence[str]) -> Found:
        try:
            with closing(Drive(self.settings)) as drive:
                root = drive.file(key.removeprefix(PREFIX))
                if root.is_trashed:
                    raise ProviderError("It is in Drive's trash.")
                if root.is_folder:
                    return self._in_folder(drive, key, root, exclude)
                self._remember(key, _Memory())  # that it was asked for by itself
                return Found(self._documents(drive, root, _Memory()))
        except ProviderError as error:
            return Found([Failure(key, key, str(error), is_absent=True)])

    def _in_folder(self, drive: Drive, key: str, root: DriveFile, exclude: Sequence[str]) -> Found:
        memory = self._recall(key)
        memory.tree = tree = current_tree(drive, root, memory.tree)
        # Every member sees every document, so one that is kept from some in Drive must not become one.
        held = {id for id, file in tree.files.items() if not tree.is_restricted(file)}
        memory.ever_held |= held
        memory.downloads = {id: each for id, each in memory.downloads.items() if id in held}
        asked_for = {id for id in tree.files.keys() - held if self._listing(PREFIX + id).exists()}
        found = Found(folders=[key], departed={PREFIX + id for id in memory.ever_held - held - asked_for})
        wanted = []
        for path, file in sorted(tree.paths(), key=lambda pair: (pair[0], pair[1].id)):
            if any(is_excluded(each, [*NEVER_DOCUMENTS, *exclude]) for each in (path, *path.parents[:-1])):
                continue
            if file.id not in held:
                found.restricted += [] if file.id in asked_for else [f"{path} ({PREFIX}{file.id})"]
            elif PurePosixPath(_name(file)).suffix.lower() in SUFFIXES:
                wanted.append(file)
            else:
                found.unsupported.append(f"{key}/{path}")
        if not wanted:
            found.documents.append(Failure(key, root.name, "The folder has no file to read.", is_absent=True))
        found.documents += self._all_documents(drive, wanted, memory)
        self._remember(key, memory)
        return found

    def _listing(self, key: str) -> Path:
        return Store(self.settings.home, self.settings.workspace).listing(key)

    def _remember(self, key: str, memory: _Memory) -> None:
        if self.is_current:
            write_whole(self._listing(key), _MEMORY.dump_json(memory))

    def _recall(self, key: str) -> _Memory:
        try:
            return _MEMORY.validate_json(self._listing(key).read_bytes())
        except (FileNotFoundError, ValidationError):
            return _Memory()

    def _all_documents(self, drive: Drive, files: list[DriveFile], memory: _Memory) -> list[Source | Failure]:
        documents: list[Source | Failure] = []
        changed = []
        for file in files:
            if known := self._if_current(file, memory.downloads.get(file.id)):
                documents += known
            else:
                changed.append(file)
        if changed:
            with progress.task("Downloading from Drive", len(changed)) as task:
                for file in changed:
                    documents += self._documents(drive, file, memory)
                    task.advance()
        return documents

    def _if_current(self, file: DriveFile, last: _Download | None) -> list[Source]:
        if not (self.is_current and last and (last.version, last.name) == (file.version, file.name)):
            return []
        known = [
            Source(key, name, b"", parent, known_sha256=sha) for key, name, parent, sha in last.documents
        ]
        return known if all(map(self.is_current, known)) else []

    def _documents(self, drive: Drive, file: DriveFile, memory: _Memory) -> list[Source | Failure]:
        key, name = PREFIX + file.id, _name(file)
        try:
            if file.media_type in EXPORTS:
                content = drive.export(file, EXPORTS[file.media_type][1])
            else:
                check_size(file.size)
                content = drive.download(file)
        except (DriveRefusalError, UnreadableError) as error:
            return [Failure(key, name, str(error))]
        documents = list(documents_in(Source(key, name, self.spool.add(content))))
        sources = [each for each in documents if isinstance(each, Source)]
        if len(sources) == len(documents) and not name.lower().endswith(ALWAYS_FETCHED):
            held = [(each.key, each.name, each.parent, each.sha256()) for each in sources]
            memory.downloads[file.id] = _Download(file.version, file.name, held)
        return documents


def _name(file: DriveFile) -> str:
    name = file.name.replace("/", "-")
    if file.media_type in EXPORTS:
        return name + EXPORTS[file.media_type][0]
    if file.media_type.startswith("application/vnd.google-apps."):  # a form or a shortcut has no content
        return f"{name}.{file.media_type.rpartition('.')[2]}"
    return name if PurePosixPath(name).suffix.lower() in SUFFIXES else with_ending(name, file.media_type)
