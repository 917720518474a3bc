"""What transcripts and chats share: each turn is a paragraph that begins with who spoke, and when."""

from .blocks import Block
from .lines import squeezed


def turn_blocks(speaker: str, time: str, text: str) -> list[Block]:
    """Make a block of each line of a message, and put its speaker and time before each."""
    label = f"{speaker} ({time})" if speaker and time else speaker or time
    return [Block(f"{label}: {line}" if label else line) for line in map(squeezed, text.split("\n")) if line]
