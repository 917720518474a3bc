"""What a folder in Drive holds. Drive reports changes for a whole account, so the tree is tracked here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...providers.drive import Drive, DriveFile, DriveRefusalError

# What Drive answers to a token of changes that it no longer knows.
_STALE_TOKEN = (400, 404, 410)


@dataclass(frozen=True)
class Tree:
    root: DriveFile
    token: str  # for the changes since
    files: dict[str, DriveFile]  # all below the root, folders too

    def paths(self) -> Iterator[tuple[PurePosixPath, DriveFile]]:
        """Of the files, from the root."""
        for file in self.files.values():
            if not file.is_folder:
                yield self._path(file), file

    def _path(self, file: DriveFile) -> PurePosixPath:
        folder = self._path(self.files[file.parent]) if file.parent in self.files else PurePosixPath()
        return folder / file.name.replace("/", "-")


def current_tree(drive: Drive, root: DriveFile, earlier: Tree | None) -> Tree:
    if earlier and earlier.root.shared_drive == root.shared_drive:
        try:
            changed, token = drive.changes(earlier.token, root.shared_drive)
        except DriveRefusalError as error:
            if error.status not in _STALE_TOKEN:
                raise
        else:
            known = {earlier.root.id, *earlier.files}
            return Tree(root, token, _below(drive, root, earlier.files | changed, known))
    # The token comes first, so that nothing is missed that changes during the listing.
    token = drive.start_token(root.shared_drive)
    return Tree(root, token, _below(drive, root, {}, set()))


def _below(
    drive: Drive, root: DriveFile, files: dict[str, DriveFile | None], known: set[str]
) -> dict[str, DriveFile]:
    """A folder that is not `known` is listed: when one is moved in, its files are reported as no change."""
    children = defaultdict(list)
    for file in files.values():
        if file and not file.is_trashed:
            children[file.parent].append(file)
    reached: dict[str, DriveFile] = {}
    folders = [root]
    while folders:
        folder = folders.pop()
        for file in children[folder.id] if folder.id in known else drive.children(folder):
            if file.id != root.id and file.id not in reached:
                reached[file.id] = file
                folders += [file] if file.is_folder else []
    return reached
