"""An errand's files in the shared folder. Nothing is unpickled unless the installation's secret sealed it."""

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
from .baggage import Baggage, take_in

SUFFIX = ".errand"
# Its sender touches an errand every few seconds. This leaves room for machines whose clocks differ.
SECONDS_BEFORE_ORPHANED = 600
Part = Literal["call", "usage", "result"]


@dataclass(frozen=True)
class Call:
    work: Callable[[Settings], Any]
    settings: Settings  # the sender's, so that every worker uses the same models and keys
    baggage: Baggage
    needs_graph: bool


@dataclass(frozen=True)
class Parcel:
    settings: Settings
    workspace: str  # its id
    id: str

    @classmethod
    def new(cls, settings: Settings, call: Call) -> "Parcel":
        parcel = cls(settings, settings.workspace_folder.name, secrets.token_hex(16))
        parcel._file("call").parent.mkdir(parents=True, exist_ok=True)
        parcel.write("call", call)
        return parcel

    def write(self, part: Part, content: object) -> None:
        draft = self._file(part).with_suffix(".draft")
        draft.write_bytes(vault.seal(self.settings, pickle.dumps(content)))
        draft.replace(self._file(part))

    def read(self, part: Part) -> Any:
        return pickle.loads(vault.unseal(self.settings, self._file(part).read_bytes()))

    def usage(self) -> Baggage:
        """What the worker has spent and cached so far."""
        try:
            return self.read("usage")
        except FileNotFoundError:
            return {}

    def is_wanted(self) -> bool:
        return self._file("call").exists()

    def touch(self) -> None:
        try:
            os.utime(self._file("call"))
        except FileNotFoundError:
            raise NotFoundError("The workspace was deleted or restored meanwhile.") from None

    def delete(self) -> None:
        for file in self._file("call").parent.glob(f"{self.id}.*"):
            file.unlink(missing_ok=True)

    def _file(self, part: Part) -> Path:
        return self.settings.home / "files" / self.workspace / "errands" / f"{self.id}.{part}{SUFFIX}"


def clear_orphans(settings: Settings) -> None:
    """The errands whose sender has gone, in every workspace. What they have cost is still recorded."""
    touched: dict[tuple[str, str], float] = {}
    for file in settings.home.glob("files/*/errands/*"):
        errand = file.parts[-3], file.name.partition(".")[0]
        with suppress(FileNotFoundError):
            touched[errand] = max(touched.get(errand, 0), file.stat().st_mtime)
    for errand, last in touched.items():
        if time.time() - last > SECONDS_BEFORE_ORPHANED:
            parcel = Parcel(settings, *errand)
            with suppress(UsageError):  # the secret has changed since
                take_in(settings.home, parcel.usage(), with_cache=False)  # its documents may be gone
            parcel.delete()
