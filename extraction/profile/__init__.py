"""What a document is: its title, date and kind, and what others may call it."""

import datetime
from dataclasses import dataclass

from ...core.extraction import Kind
from ..readers.blocks import Reading
from ..sentences import Sentence


@dataclass(frozen=True)
class Profile:
    title: str
    date: datetime.date | None
    kind: Kind
    cited_as: tuple[str, ...]


def describe(name: str, reading: Reading, sentences: list[Sentence]) -> Profile:
    return Profile(reading.title or name, reading.created, Kind.REFERENCE, ())
