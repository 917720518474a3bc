"""Documents that are cited without a stretch of text of their own. Their candidates have no width."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from ...core.extraction import EntityType
from ..sentences import Sentence
from .candidates import Candidate, Source
from .lexicon import FILE_ENDINGS, HEADS


def linked_files(sentences: list[Sentence]) -> Iterator[Candidate]:
    """The files to which hyperlinks lead, each at the start of its block."""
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


def project_papers(candidates: list[Candidate]) -> Iterator[Candidate]:
    """In "the Project Heron charter", the words that name the project name a document too."""
    for project in candidates:
        if project.type is not EntityType.PROJECT:
            continue
        noun = re.match(r" ([a-z]+)\b", project.sentence.text[project.end :])
        is_definite = project.sentence.text[: project.start].lower().endswith("the ")
        if noun and is_definite and HEADS.get(noun[1]) is EntityType.DOCUMENT:
            name = f"{project.text} {noun[1]}"
            yield Candidate(project.sentence, 0, 0, EntityType.DOCUMENT, Source.FORM, 0.8, full_name=name)
