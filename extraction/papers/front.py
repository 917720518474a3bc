"""A paper's first page: its byline, and where and when it came out."""

import re
from dataclasses import dataclass
from itertools import groupby

from spacy.tokens import Span

from ...core.names import DEGREES, name_key
from ...core.places import is_country
from ...core.works import PARTICLES
from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import CUES, YEAR

OPENING_SENTENCES = 150
LONGEST_BYLINE = 60
LONGEST_IMPRINT = 300
_MARKS = r"\d*∗⋆†‡§¶♠♣♦♢♡♥⋄◦⁰¹²³⁴⁵⁶⁷⁸⁹"
_ADDRESS = r"[{\[(][^{}\[\]()]*[}\])]\s?@\S+|\S+@\S+"
_PIECE = re.compile(rf"{_ADDRESS}|\band\b|\bAND\b|((?:(?!\band\b|\bAND\b|\S+@)[^,;&·|(){{}}\n{_MARKS}])+)")
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Author:
    name: str
    sentence: Sentence
    start: int  # in its block


def find_byline(sentences: list[Sentence], title: str) -> list[Sentence]:
    """What stands between the title and the abstract."""
    key = name_key(title)
    opening = sentences[:OPENING_SENTENCES]
    lines = [n for n, each in enumerate(opening) if each.block.role is not Role.FIELD and _is_of(each, key)]
    start = lines[0] + 1 if lines else 0
    byline = []
    for sentence in sentences[start : start + LONGEST_BYLINE]:
        is_prose = sum(token.is_lower and token.is_alpha for token in sentence.span) > max(
            8, len(sentence.span) / 2
        )
        if CUES["after_byline"].match(sentence.text) or is_prose:
            break
        if sentence.block.role not in (Role.FIELD, Role.FURNITURE) and not _is_of(sentence, key):
            byline.append(sentence)
    return [sentence for sentence in byline if not CUES["imprint"].search(sentence.text)]


def _is_of(sentence: Sentence, title_key: str) -> bool:
    key = name_key(sentence.text)
    return key == title_key or (sentence.block.role is Role.HEADING and key in title_key)


def find_authors(byline: list[Sentence]) -> list[Author]:
    """Find a byline's authors. Each paragraph may open with names, and what follows is an affiliation."""
    authors: dict[str, Author] = {}
    for _, grouped in groupby(byline, key=lambda sentence: sentence.span.doc):
        block = list(grouped)
        text = block[0].block.text[: block[-1].span.end_char]
        if authors and any(each.label_ == "GPE" and each.text == text for each in block[0].span.ents):
            continue
        for start, end in _names(text, block[0].span.start_char):
            sentence = next(each for each in block if each.span.end_char > start)
            authors.setdefault(text[start:end], Author(text[start:end], sentence, start))
    return list(authors.values())


def _names(text: str, start: int) -> list[tuple[int, int]]:
    names: list[tuple[int, int]] = []
    start += len(re.findall(r"(?i)^\s*(?:by\s|authors?:)?", text[start:])[0])
    if re.match(rf"\s*[{_MARKS}]", text[start:]):
        return []  # a note's mark opens an affiliation
    pieces = [piece for piece in _PIECE.finditer(text, start) if piece[1] and len(piece[1].strip(" .")) > 1]
    for piece in pieces:
        if name_key(piece[1].replace(".", "")) in DEGREES:
            continue
        words = list(_WORD.finditer(text, *piece.span()))
        # After the last author a mark has a space behind it, and before an affiliation it has none.
        if names and re.search(rf"\s[{_MARKS}]+$", text[: piece.start()]) and not piece[1][0].isspace():
            break
        if institution := CUES["institution"].search(piece[1]):
            if names and re.search(r"(?:\band|&)\s*$", text[: piece.start()]):  # the last name runs into it
                names += _people([w for w in words if w.end() <= piece.start() + institution.start()])[:1]
            break
        if is_country(piece[1].strip(" .")) or re.fullmatch(r"\s*[A-Z]{2,3}\s*", piece[1]):
            return names[:-1]  # the piece before it was a town
        if not (people := _people(words)):
            break
        names += people
    return names


def _people(words: list[re.Match[str]]) -> list[tuple[int, int]]:
    """Split words into names. Up to three in full are one, and more are several that only spaces parted."""
    if not all(word[0][0].isupper() or word[0] in PARTICLES for word in words):
        return []
    full = [n for n, word in enumerate(words) if len(word[0].rstrip(".")) > 1 and word[0][0].isupper()]
    full = [n for n in full if not re.fullmatch(r"(?:\w\.-?)+|[JS]r\.?", words[n][0])]
    if len(words) < 2 or not full:
        return []
    ends = [*full[1:-2:2], len(words) - 1] if len(full) > 3 else [len(words) - 1]
    starts = [0, *(end + 1 for end in ends)]
    return [(words[a].start(), words[b].end()) for a, b in zip(starts, ends, strict=False)]


def is_misread(span: Span, authors: list[Author]) -> bool:
    """Whether a name in a byline takes in an author, or has lost its first word to the mark of a note."""
    if re.search(rf"(?<!\w)[{_MARKS}][A-Z]\w+ $", span.doc.text[: span.start_char]) or span.text[0].isdigit():
        return True
    return any(
        each.start < span.end_char and span.start_char < each.start + len(each.name)
        for each in authors
        if each.sentence.span.doc is span.doc
    )


def find_imprint(sentences: list[Sentence]) -> list[Sentence]:
    """The short paragraphs of the first page that give the venue, the year or an identifier."""
    opening = sentences[:OPENING_SENTENCES]
    abstract = next((n for n, each in enumerate(opening) if CUES["abstract"].match(each.text)), 0)
    first_page = [each for n, each in enumerate(opening) if n < abstract or each.block.page == 1]
    return [
        sentence
        for sentence in first_page
        if len(sentence.block.text) <= LONGEST_IMPRINT and CUES["imprint"].search(sentence.block.text)
    ]


def year_of(imprint: str) -> int | None:
    plain = CUES["arxiv"].sub(" ", CUES["doi"].sub(" ", imprint))
    years = re.findall(rf"(?<![\d–-])\b({YEAR})\b(?![–-]\d{{3}})", plain)
    return int(years[0]) if years else None
