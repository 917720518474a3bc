"""What the home keeps of a document outside the graph: its bytes, its extraction and cached model output."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from ..core.extraction import Extraction
from ..core.ids import workspace_id
from ..providers.cache import ModelCache

_EXTRACTION = TypeAdapter(Extraction)


@dataclass(frozen=True)
class Store:
    home: Path
    workspace: str

    def keep(self, document: str, sha256: str, content: bytes, extraction: Extraction) -> None:
        """Beside the version that the graph still holds, until `forget` is told of the new one."""
        folder = self._folder / document
        folder.mkdir(parents=True, exist_ok=True)
        _write_whole(folder / f"{sha256}.original", content)
        self.keep_extraction(document, sha256, extraction)

    def keep_extraction(self, document: str, sha256: str, extraction: Extraction) -> None:
        _write_whole(self._folder / document / f"{sha256}.json", _EXTRACTION.dump_json(extraction))

    def forget(self, document: str, keeping: str = "") -> None:
        """All of a document, or all but the version with the SHA-256 `keeping`."""
        ModelCache(self.home).release(self.workspace, document, keeping)
        folder = self._folder / document
        for file in folder.glob("*"):
            if file.stem != keeping:
                file.unlink(missing_ok=True)
        if not keeping and folder.exists():
            folder.rmdir()

    def forget_all(self) -> None:
        ModelCache(self.home).release_workspace(self.workspace)
        if self._folder.exists():
            shutil.rmtree(self._folder)

    @property
    def inboxes(self) -> Path:
        return self._folder / "inboxes"

    @staticmethod
    def all_inboxes(home: Path) -> list[Path]:
        return list(home.glob("files/*/inboxes/*"))

    @property
    def _folder(self) -> Path:
        return self.home / "files" / workspace_id(self.workspace)


def _write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)
