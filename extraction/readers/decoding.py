"""Bytes to text."""

from charset_normalizer import from_bytes

from ...core.errors import UnreadableError


def decode(content: bytes) -> str:
    """In whatever encoding, and with \\n for every kind of line end."""
    best = from_bytes(content, preemptive_behaviour=False).best()
    if best is None:
        raise UnreadableError("It is not text, or its encoding cannot be told. Save it as UTF-8.")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")
