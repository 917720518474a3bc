"""Documents that are cited without a stretch of text of their own. Their candidates have no width."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import unquote

from ...core.extraction import EntityType, Kind
from ..profile import Profile
from ..profile.cues import PATTERNS
from ..profile.titles import VERSION, versioned
from ..readers.lines import position_of
from ..sentences import Sentence
from .candidates import Candidate, Source
from .lexicon import FILE_ENDINGS, HEADS


def linked_files(sentences: list[Sentence]) -> Iterator[Candidate]:
    """The files to which hyperlinks lead, each at the start of the sentence that bears it."""
    for _, grouped in groupby(sentences, key=lambda sentence: sentence.span.doc):
        block = list(grouped)
        for link in block[0].block.links:
            if name := _file_name(link.target):
                sentence = block[position_of(link, [each.text for each in block])]
                yield Candidate(sentence, 0, 0, EntityType.DOCUMENT, Source.STRUCTURE, 0.95, full_name=name)


def _file_name(target: str) -> str | None:
    path = PurePosixPath(unquote(re.split(r"[?#]", target)[0]).replace("\\", "/"))
    ending = path.suffix.lower().lstrip(".")
    is_local_page = ending in ("html", "htm", "txt") and ":" not in target
    if not (ending in FILE_ENDINGS or is_local_page):
        return None
    # Every folder has one of these, so only the folder tells which is meant.
    is_index = path.stem.lower() in ("index", "readme") and path.parent.name.strip(".")
    return f"{path.parent.name}/{path.name}" if is_index and ":" not in target else path.name


def earlier_versions(sentences: list[Sentence], profile: Profile) -> Iterator[Candidate]:
    for sentence in sentences:
        if name := replaced_version(sentence, profile):
            yield Candidate(sentence, 0, 0, EntityType.DOCUMENT, Source.STRUCTURE, 0.9, full_name=name)


def replaced_version(sentence: Sentence, profile: Profile) -> str | None:
    """The name of the version of this document that the sentence says it replaces."""
    said = PATTERNS["replaces_version"].match(sentence.text)
    if not (said and profile.has_title) or profile.kind is Kind.EMAIL:
        return None
    number = said["number"] or _version_before(profile.version or "1")
    return versioned(VERSION.sub("", profile.title).strip(), number) if number else None


def _version_before(version: str) -> str | None:
    """2.0 for 2.1, and 1 for 2.0."""
    *start, last = re.sub(r"(?:\.0+)+$", "", version).split(".")
    return ".".join([*start, str(int(last) - 1)]) if start or int(last) > 1 else None


def project_papers(candidates: list[Candidate]) -> Iterator[Candidate]:
    """Find the documents that are named after a project, such as the Project Heron charter."""
    for project in candidates:
        if project.type is not EntityType.PROJECT:
            continue
        noun = re.match(r" ([a-z]+)\b", project.sentence.text[project.end :])
        is_definite = project.sentence.text[: project.start].lower().endswith("the ")
        if noun and is_definite and HEADS.get(noun[1]) is EntityType.DOCUMENT:
            name = f"{project.text} {noun[1]}"
            yield Candidate(project.sentence, 0, 0, EntityType.DOCUMENT, Source.FORM, 0.8, full_name=name)
