"""A document's title, and the other names by which it may be cited."""

import re
from pathlib import PurePosixPath

from ...core.names import split_legal_form
from ..readers.blocks import Reading, Role
from ..sentences import Sentence
from .cues import KIND_WORDS, PATTERNS
from .fields import Field, first_value

LONGEST_TITLE = 200
OPENING_LINES = 6
_CODE = re.compile(r"[A-Z][A-Z\d]*(?:[-/ ][A-Z\d]+)*[-/ ]?\d+")
_LEADING_CODE = re.compile(r"([A-Z]{2,}(?:-[A-Z]+)*[- ]\d+(?:-\d+)*)\s*[:–—-]?\s+(\S.*)")
_TRAILING_CODE = re.compile(r"(.*\S)\s+\(([A-Z]{2,}(?:-[A-Z]+)*[- ]\d+(?:-\d+)*)\)")
_CONTINUATION = re.compile(r"(?i)(?:and|to|of|for|&) ")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
VERSION = re.compile(r"(?i)[\s,(–—-]*\b(?:version\s+|revision\s+|rev\.?\s*|v\.?\s?)(\d+(?:\.\d+)*)\)?")


def stated_title(name: str, reading: Reading, sentences: list[Sentence], fields: list[Field]) -> str | None:
    marked = [field for field in fields if field.sentence.block.role is Role.FIELD]
    for title in (reading.title, first_value(marked, "title")):
        if title and not any(PATTERNS[cue].match(title) for cue in ("placeholder_title", "exhibit_number")):
            return " ".join(title.split())
    # Each sheet of a workbook has a heading, and the first names only that sheet.
    if name.lower().endswith(WORKBOOKS) and sum(each.role is Role.HEADING for each in reading.blocks) > 1:
        return None
    return _opening_title(sentences, fields) or first_value(fields, "title")


def contract_title(sentences: list[Sentence]) -> str | None:
    """The line near the top that says what kind of agreement this is."""
    for position, sentence in enumerate(sentences[:12]):
        if _could_be_title(sentence) and PATTERNS["contract_title"].search(sentence.text):
            is_continued = position > 0 and _CONTINUATION.match(sentence.text)
            lines = sentences[position - 1 : position + 1] if is_continued else [sentence]
            return " ".join(word for line in lines for word in line.text.split())
    return None


def own_name(sentences: list[Sentence]) -> str | None:
    """What a contract without a title calls itself: "This Supply Agreement is made"."""
    names = (PATTERNS["own_name"].match(sentence.text) for sentence in sentences[:12])
    return next((name[1] for name in names if name), None)


def find_identifier(title: str, fields: list[Field]) -> str | None:
    for field in fields:
        if field.name.isupper() and field.name.isalpha() and field.value.isdecimal() and not field.purpose:
            return f"{field.name} {field.value}"
        if field.purpose == "identifier" and (code := _CODE.match(field.value)):
            return code[0]
    if leading := _LEADING_CODE.fullmatch(title):
        return leading[1]
    trailing = _TRAILING_CODE.fullmatch(title)
    return trailing[2] if trailing else None


def citing_names(name: str, title: str, identifier: str | None, version: str | None) -> tuple[str, ...]:
    bare = title
    if identifier:
        bare = title.replace(f"({identifier})", "").replace(identifier, "").strip(" :–—-") or title
    bare = VERSION.sub("", bare).strip()
    names = [title, bare, identifier]
    if version:
        names += [versioned(stem, version) for stem in (bare, identifier) if stem]
    names.append(PurePosixPath(name).name)
    return tuple(dict.fromkeys(filter(None, names)))


def versioned(title: str, version: str) -> str:
    """The one spelling of "Handbook v2" and "version 2.0 of the Handbook"."""
    return f"{title} version {version.removesuffix('.0')}"


def own_version(name: str, title: str, fields: list[Field], sentences: list[Sentence]) -> str | None:
    """Find the version: in the title, a field, a line near the top, or the file's name."""
    if in_title := VERSION.search(title):
        return in_title[1]
    if number := re.search(r"\d+(?:\.\d+)*", first_value(fields, "version") or ""):
        return number[0]
    lines = [each.text for each in sentences[:OPENING_LINES] if not each.text.endswith(".")]
    found = [*map(VERSION.match, lines), VERSION.search(PurePosixPath(name).stem.replace("_", " "))]
    return next((version[1] for version in found if version), None)


def _opening_title(sentences: list[Sentence], fields: list[Field]) -> str | None:
    header = {field.sentence for field in fields}
    opening = [s for s in sentences[:30] if s not in header and s.block.role is not Role.FURNITURE][:4]
    lines = [sentence for sentence in opening if _could_be_title(sentence)]
    headings = [sentence for sentence in lines if sentence.block.role is Role.HEADING]
    if headings:
        return " ".join(min(headings, key=lambda heading: heading.block.level).text.split())
    if lines and lines[0] is opening[0] and len(sentences) > 1:
        if lines[:2] == opening[:2] and len(lines) > 1 and _is_under_a_letterhead(*lines[:2]):
            return " ".join(lines[1].text.split())
        return " ".join(lines[0].text.split())
    return None


def _is_under_a_letterhead(first: Sentence, second: Sentence) -> bool:
    is_a_company = bool(split_legal_form(first.text)[1])
    return is_a_company and any(words.search(second.text) for words in KIND_WORDS.values())


def _could_be_title(sentence: Sentence) -> bool:
    text = sentence.text
    if len(text) > LONGEST_TITLE or PATTERNS["not_a_title"].match(text):
        return False
    if PATTERNS["placeholder_title"].match(text):
        return False
    if sentence.block.role is Role.HEADING:
        return True
    is_whole_line = sentence.block.role is Role.PARAGRAPH and text == sentence.block.text.strip()
    return is_whole_line and len(text.split()) <= 15 and text[-1] not in ".,:;?!"
