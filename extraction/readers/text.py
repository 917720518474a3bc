"""Plain text."""

from .blocks import Reading
from .decoding import decode
from .lines import text_blocks


def read(content: bytes, password: str | None) -> Reading:
    return Reading(text_blocks(decode(content)))
