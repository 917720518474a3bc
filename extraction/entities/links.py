"""The files to which a document's hyperlinks lead."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from ...core.extraction import EntityType
from ..sentences import Sentence
from .candidates import Candidate, Source
from .lexicon import FILE_ENDINGS


def linked_files(sentences: list[Sentence]) -> Iterator[Candidate]:
    """Each stands, without a width, at the start of its block, since its name is not in the text."""
    for sentence in sentences:
        if sentence.block.text[: sentence.span.start_char].strip():
            continue
        for target in sentence.block.links:
            path = PurePosixPath(unquote(re.split(r"[?#]", target)[0]).replace("\\", "/"))
            ending = path.suffix.lower().lstrip(".")
            if ending in FILE_ENDINGS or (ending in ("html", "htm", "txt") and ":" not in target):
                yield Candidate(
                    sentence, 0, 0, EntityType.DOCUMENT, Source.STRUCTURE, 0.95, full_name=path.name
                )
