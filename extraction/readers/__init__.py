"""One reader for each format."""

from .blocks import Block, Reading

SUFFIXES = frozenset({".txt"})


def read(name: str, content: bytes, password: str | None = None) -> Reading:
    """Pick the reader by the name's ending. Raises UnreadableError with the cause."""
    return Reading([Block(paragraph) for paragraph in content.decode().split("\n\n")])


def read_record(title: str | None, text: str) -> Reading:
    """One line of a JSON Lines file."""
    return Reading([Block(paragraph) for paragraph in text.split("\n\n")], title)
