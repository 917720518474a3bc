"""Source code. It can be searched and quoted, but states nothing."""

import re

from .blocks import Block, Reading, Role
from .decoding import decode

_DEFINITION = re.compile(
    r"^(?:(?:export|default|public|private|pub|async|static|abstract|final) +)*"
    r"(?:def|class|function|func|fn|interface|struct|enum|trait|impl|module) +(?:\([^)]*\) *)?\w+",
    re.MULTILINE,
)


def read(content: bytes, password: str | None) -> Reading:
    """Read source code, with each definition at the top level as a section."""
    blocks = []
    for chunk in filter(str.strip, re.split(r"\n\s*\n", decode(content))):
        if definition := _DEFINITION.search(chunk):
            blocks.append(Block(definition[0], Role.HEADING))
        blocks.append(Block(chunk.strip("\n"), Role.CODE))
    return Reading(blocks)
