"""What a folder in Drive holds. Drive reports changes for a whole account, so the tree is tracked here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...providers.drive import Drive, DriveFile, DriveRefusalError

# What Drive answers to a token of changes that it no longer knows, or to a drive's former member.
_STALE_TOKEN = (400, 403, 404, 410)


@dataclass(frozen=True)
class Tree:
    root: DriveFile
    token: str | None  # for the changes since, if Drive reports them
    files: dict[str, DriveFile]  # all below the root, folders too

    def paths(self) -> Iterator[tuple[PurePosixPath, DriveFile]]:
        """Yield each file with its path from the root."""
        for file in self.files.values():
            if not file.is_folder:
                yield self.path(file), file

    def is_restricted(self, file: DriveFile) -> bool:
        """Whether someone who may open the root may not open this file, or a folder on the way to it."""
        if file.has_limited_access or not (self.root.readers or set()) <= (file.readers or set()):
            return True
        return file.parent in self.files and self.is_restricted(self.files[file.parent])

    def path(self, file: DriveFile) -> PurePosixPath:
        folder = self.path(self.files[file.parent]) if file.parent in self.files else PurePosixPath()
        return folder / file.name.replace("/", "-")


def current_tree(drive: Drive, root: DriveFile, earlier: Tree | None) -> Tree:
    if earlier and (tree := _caught_up(drive, root, earlier)):
        return tree
    # The token comes first, so that nothing is missed that changes during the listing.
    token = drive.start_token(root.shared_drive)
    return Tree(root, token, _below(drive, root, {}, set()))


def _caught_up(drive: Drive, root: DriveFile, earlier: Tree) -> Tree | None:
    """Apply Drive's changes. None if the folder has to be listed afresh."""
    if earlier.token is None or _access(earlier.root) != _access(root):
        return None
    try:
        changed, token = drive.changes(earlier.token, root.shared_drive)
    except DriveRefusalError as error:
        if error.status not in _STALE_TOKEN:
            raise
        return None
    # Files inherit a folder's new permissions, and need not be reported for that.
    pairs = [(earlier.files[id], file) for id, file in changed.items() if file and id in earlier.files]
    if any(now.is_folder and _access(before) != _access(now) for before, now in pairs):
        return None
    known = {earlier.root.id, *earlier.files}
    return Tree(root, token, _below(drive, root, earlier.files | changed, known))


def _access(file: DriveFile) -> tuple[object, ...]:
    return file.shared_drive, file.readers, file.has_limited_access


def _below(
    drive: Drive, root: DriveFile, files: dict[str, DriveFile | None], known: set[str]
) -> dict[str, DriveFile]:
    """Find the files below the root. A new folder is listed, as one that is moved in reports no changes."""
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
