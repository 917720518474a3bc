"""Plain text."""

from .blocks import Block, Reading
from .decoding import decode
from .line_numbers import without_line_numbers
from .lines import text_blocks
from .statements import split_at_statements
from .tables import grid_blocks


def read(content: bytes, password: str | None) -> Reading:
    blocks: list[Block] = []
    for part in split_at_statements(without_line_numbers(decode(content))):
        blocks += text_blocks(part) if isinstance(part, str) else grid_blocks(part)
    return Reading(blocks)
