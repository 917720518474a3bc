"""Works out which folders were ingested by release 0.1, which noted only the files."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..core.errors import UnreadableError
from ..core.keys import key_of
from ..graph.documents.catalogue import StoredVersion
from .sources.files import walk
from .sources.source import file_checksum
from .store import Store

_READ_BY_THAT_RELEASE = frozenset(
    {".pdf", ".docx", ".xlsx", ".xlsm", ".html", ".htm", ".md", ".markdown", ".rst", ".txt", ".eml"}
    | {".jsonl", ".ndjson"}
)


def earlier_folders(stored: Sequence[StoredVersion], store: Store) -> dict[str, bool]:
    """Each folder that holds documents, and whether it was evidently ingested as a whole.

    It was if it held several files, and none was left out. A wrong guess would read what someone excluded.
    """
    ingested_at: dict[Path, float] = {}
    for version in stored:
        file = Path(version.parent or version.key)
        with suppress(FileNotFoundError):  # another home's, and so perhaps another machine's
            if file.is_absolute():
                ingested_at[file] = store.original(version.id, version.sha256).stat().st_mtime
    checksums = {version.sha256 for version in stored}
    folders: dict[str, bool] = {}
    for folder in sorted({file.parent for file in ingested_at}):
        if not any(folders.get(str(above)) for above in folder.parents):
            within = {file: time for file, time in ingested_at.items() if file.is_relative_to(folder)}
            folders[str(folder)] = len(within) > 1 and not _has_left_out(folder, within, checksums)
    return folders


def _has_left_out(folder: Path, ingested_at: dict[Path, float], checksums: set[str]) -> bool:
    latest = max(ingested_at.values())
    errors: list[OSError] = []
    for file in walk(str(folder), {}, errors):
        if file.suffix.lower() in _READ_BY_THAT_RELEASE and Path(key_of(file)) not in ingested_at:
            try:
                # Not its time of modification, which a copy keeps.
                if file.stat().st_ctime <= latest and file_checksum(file) not in checksums:
                    return True
            except (OSError, UnreadableError):
                return True
    return bool(errors)
