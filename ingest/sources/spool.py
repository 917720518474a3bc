"""Where downloads wait to be read. The file has no name, so not even a killed process leaves it behind."""

import os
import tempfile
import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, Self


class Spool:
    def __init__(self, home: Path) -> None:
        self._home = home  # and not the folder for temporary files, which may be memory
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "_file" in vars(self):
            self._file.close()

    def add(self, content: bytes) -> "Spooled":
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(content)
        return Spooled(self, start, len(content))

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)

    @cached_property
    def _file(self) -> IO[bytes]:
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return tempfile.TemporaryFile(dir=self._home)


@dataclass(frozen=True)
class Spooled:
    spool: Spool
    start: int
    size: int

    def read(self) -> bytes:
        return self.spool.read(self.start, self.size)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it as its bytes, for a worker."""
        return bytes, (self.read(),)
