"""A task's files in the shared folder. Nothing is unpickled unless the installation's secret sealed it."""

import os
import pickle
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ...core.errors import NotFoundError, UsageError
from ...core.settings import Settings
from .. import vault
from .home_files import HomeFiles, merge

SUFFIX = ".task"
# Its sender touches a task every few seconds. This leaves room for machines whose clocks differ.
SECONDS_BEFORE_ORPHANED = 600
Part = Literal["payload", "usage", "result"]


@dataclass(frozen=True)
class Payload:
    work: Callable[[Settings], Any]
    settings: Settings  # the sender's, so that every worker uses the same models and keys
    home_files: HomeFiles
    needs_graph: bool


@dataclass(frozen=True)
class TaskFiles:
    settings: Settings
    workspace: str  # its id
    id: str

    @classmethod
    def new(cls, settings: Settings, payload: Payload) -> "TaskFiles":
        files = cls(settings, settings.workspace_folder.name, secrets.token_hex(16))
        files._file("payload").parent.mkdir(parents=True, exist_ok=True)
        files.write("payload", payload)
        return files

    def write(self, part: Part, content: object) -> None:
        draft = self._file(part).with_suffix(".draft")
        draft.write_bytes(vault.seal(self.settings, pickle.dumps(content)))
        draft.replace(self._file(part))

    def read(self, part: Part) -> Any:
        return pickle.loads(vault.unseal(self.settings, self._file(part).read_bytes()))

    def usage(self) -> HomeFiles:
        """Read what the worker has spent and cached so far."""
        try:
            return self.read("usage")
        except FileNotFoundError:
            return {}

    def is_wanted(self) -> bool:
        return self._file("payload").exists()

    def touch(self) -> None:
        try:
            os.utime(self._file("payload"))
        except FileNotFoundError:
            raise NotFoundError("The workspace was deleted or restored meanwhile.") from None

    def delete(self) -> None:
        for file in self._file("payload").parent.glob(f"{self.id}.*"):
            file.unlink(missing_ok=True)

    def _file(self, part: Part) -> Path:
        return self.settings.home / "files" / self.workspace / "tasks" / f"{self.id}.{part}{SUFFIX}"


def clear_orphans(settings: Settings) -> None:
    """Delete the files of tasks whose sender has gone, in every workspace, and record what they cost."""
    touched: dict[tuple[str, str], float] = {}
    for file in settings.home.glob("files/*/tasks/*"):
        task = file.parts[-3], file.name.partition(".")[0]
        with suppress(FileNotFoundError):
            touched[task] = max(touched.get(task, 0), file.stat().st_mtime)
    for task, last in touched.items():
        if time.time() - last > SECONDS_BEFORE_ORPHANED:
            files = TaskFiles(settings, *task)
            with suppress(UsageError):  # the secret has changed since
                merge(settings.home, files.usage(), with_cache=False)  # its documents may be gone
            files.delete()
