"""What the home keeps of a document outside the graph: its bytes, its extraction and cached model output."""

import datetime
import errno
import json
import os
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from ..core.documents import has_masks
from ..core.errors import StorageError
from ..core.extraction import Extraction
from ..core.ids import make_id, workspace_id
from ..providers.cache import ModelCache

_EXTRACTION = TypeAdapter(Extraction)


@dataclass(frozen=True)
class Uncommitted:
    """A version that an ingest began to read. It may have reached the graph just before the ingest ended."""

    document: str
    sha256: str
    key: str
    file: str | None  # where it was read from, if that is on this machine
    process: int
    begun: float


@dataclass(frozen=True)
class Store:
    home: Path
    workspace: str

    def begin(self, document: str, sha256: str, key: str, file: Path | None) -> None:
        """Note a version before anything is kept for it, so that all can be found if no commit follows."""
        note = {"key": key, "file": file and str(file), "process": os.getppid()}
        write_whole(self._notes / f"{document}.{sha256}.json", json.dumps(note).encode())

    def settle(self, document: str, sha256: str) -> None:
        """Note that the version is in the graph."""
        (self._notes / f"{document}.{sha256}.json").unlink(missing_ok=True)

    def uncommitted(self) -> list[Uncommitted]:
        found = []
        for note in self._notes.glob("*.json"):
            with suppress(FileNotFoundError, ValueError):  # just settled, or lost to a power cut
                fields = json.loads(note.read_bytes())
                document, sha256 = note.stem.split(".")
                found.append(Uncommitted(document, sha256, **fields, begun=note.stat().st_mtime))
        return found

    def keep(self, document: str, sha256: str, content: bytes, extraction: Extraction) -> None:
        """Store a version, beside the one that the graph still holds until `forget` is told of this one."""
        original = self.original(document, sha256)
        earlier = original.stat() if original.exists() else None
        if has_masks(extraction.warnings):
            from ..extraction.masking import masked_file

            content = masked_file(content)
        write_whole(original, content)
        if earlier:  # its time says when these bytes first came, and reading them again is no news
            os.utime(original, ns=(earlier.st_atime_ns, earlier.st_mtime_ns))
        self.keep_extraction(document, sha256, extraction)

    def date_arrival(self, document: str, sha256: str, moved_from: str | None) -> None:
        """Date a version's arrival now. A document that has only moved keeps the time that it had."""
        with suppress(FileNotFoundError):
            earlier = self.original(moved_from, sha256).stat() if moved_from else None
            os.utime(self.original(document, sha256), earlier and (earlier.st_atime, earlier.st_mtime))

    def has(self, document: str, sha256: str) -> bool:
        original = self.original(document, sha256)
        return original.exists() and original.with_suffix(".json").exists()

    def original(self, document: str, sha256: str) -> Path:
        return self._folder / document / f"{sha256}.original"

    def last_kept(self, most: int) -> dict[str, datetime.datetime]:
        """The documents whose files were written last, and when."""
        written = []
        for folder in self._folder.glob("[0-9a-f]" * 32):
            with suppress(FileNotFoundError):  # just removed
                written.append((folder.stat().st_mtime, folder.name))
        latest = sorted(written, reverse=True)[:most]
        return {id: datetime.datetime.fromtimestamp(moment, datetime.UTC) for moment, id in latest}

    def keep_extraction(self, document: str, sha256: str, extraction: Extraction) -> None:
        write_whole(self._folder / document / f"{sha256}.json", _EXTRACTION.dump_json(extraction))

    def forget(self, document: str, keeping: str = "") -> None:
        """Delete all of a document, or all but the version with the SHA-256 `keeping`."""
        ModelCache(self.home).release(self.workspace, document, keeping)
        folder = self._folder / document
        for file in folder.glob("*"):
            if file.stem != keeping:
                file.unlink(missing_ok=True)
        if not keeping:
            with suppress(OSError):  # it is gone, or an ingest has just begun to fill it again
                folder.rmdir()
        for note in self._notes.glob(f"{document}.*"):
            if not note.name.startswith(f"{document}.{keeping}."):
                note.unlink(missing_ok=True)

    def forget_each(self, documents: Iterable[str]) -> None:
        for document in documents:
            self.forget(document)

    def forget_all(self) -> None:
        self.end_runs()
        ModelCache(self.home).release_workspace(self.workspace)
        shutil.rmtree(self._folder, onerror=_unless_raced)

    def run_mark(self, run: str) -> Path:
        return self.home / "runs" / f"{workspace_id(self.workspace)}.{run}"

    def run_marks(self) -> list[Path]:
        every = self.run_mark("*")
        return list(every.parent.glob(every.name))

    def end_runs(self) -> None:
        for mark in self.run_marks():
            mark.unlink(missing_ok=True)

    @property
    def research(self) -> Path:
        return self._folder / "research"

    def research_lock(self, id: str, purpose: str = "change") -> FileLock:
        """Make a research's lock, outside the workspace's folder, which a late job would bring back."""
        return FileLock(self.home / "locks" / f"{id}.{purpose}.lock")

    @property
    def sync_notes(self) -> Path:
        return self._folder / "sync.json"

    @property
    def folder_list(self) -> Path:
        return self._folder / "folders.json"

    def listing(self, folder: str) -> Path:
        """The file that holds the listing of a folder in Drive."""
        return self._folder / "listings" / f"{make_id(folder)}.json"

    @property
    def inboxes(self) -> Path:
        return self._folder / "inboxes"

    @staticmethod
    def all_inboxes(home: Path) -> list[Path]:
        return list(home.glob("files/*/inboxes/*"))

    @property
    def _notes(self) -> Path:
        return self._folder / "uncommitted"

    @property
    def _folder(self) -> Path:
        return self.home / "files" / workspace_id(self.workspace)


def _unless_raced(function: object, path: str, raised: tuple[object, BaseException, object]) -> None:
    """Raise a deletion's error, unless a run is still writing there: it deletes its own files as it ends."""
    if getattr(raised[1], "errno", None) not in (errno.ENOENT, errno.ENOTEMPTY):
        raise raised[1]


def write_whole(path: Path, content: bytes) -> None:
    try:
        try:
            _write_and_rename(path, content)
        except FileNotFoundError:  # a removal took the draft or its folder
            _write_and_rename(path, content)
    except OSError as error:
        raise StorageError.of(path, error.strerror) from error


def _write_and_rename(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}-{threading.get_ident()}.draft")
    try:
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
