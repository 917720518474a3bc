"""Bytes into text."""

from charset_normalizer import from_bytes

from ...core.errors import UnreadableError


def decode(content: bytes) -> str:
    match = from_bytes(content).best()
    if match is None:
        raise UnreadableError("It is not text in any known encoding. Save it as UTF-8.")
    return str(match)
