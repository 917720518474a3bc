"""Files that someone sent. A sender's name for one is only ever text, and never a path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ...core.errors import UsageError
from ...core.keys import unambiguous
from .contents import documents_in
from .source import Failure, Source

LONGEST_NAME = 255


@dataclass(frozen=True)
class Upload:
    name: str  # may have folders, as in 2025/minutes.pdf
    file: Path  # where its bytes wait
    kept_as: str | None = None  # in place of a name that another document has

    @property
    def key(self) -> str:
        return f"upload:{unambiguous(self.kept_as or self.name)}"

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.kept_as or self.name).name


def check_names(names: Sequence[str]) -> None:
    for position, name in enumerate(names):
        is_text = name.isprintable() or "".join(name.split()).isprintable()
        if not (PurePosixPath(name.strip()).name and len(name) <= LONGEST_NAME and is_text):
            raise UsageError(f"A file needs a name of 1 to {LONGEST_NAME} printable characters.")
        if name in names[:position]:
            raise UsageError(f"Two files are called {name}, and one would replace the other. Rename one.")


def in_upload(upload: Upload) -> Iterator[Source | Failure]:
    return documents_in(Source(upload.key, upload.file_name, upload.file))
