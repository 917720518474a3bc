"""Keeps what the home holds from the machine's other users."""

import os
import stat
from pathlib import Path

# The folders with the text of documents. The home itself may be one that others use, and is left as it is.
_FOLDERS = ("files", "activity", "workers")


def make_private(home: Path) -> None:
    """Make the home if need be, and close its folders and files to other users."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in (home / name for name in _FOLDERS):
        folder.mkdir(mode=0o700, exist_ok=True)
        close_to_others(folder)
    for file in home.glob("*.sqlite"):
        close_to_others(file)


def close_to_others(path: Path) -> None:
    """Take away other users' permissions. A path that another owns, such as a share, is left alone."""
    status = path.stat()
    if status.st_mode & 0o077 and os.name == "posix" and status.st_uid == os.geteuid():
        path.chmod(stat.S_IMODE(status.st_mode) & ~0o077)
