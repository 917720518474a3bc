"""Writes papers as BibTeX. Their text stays text, whatever TeX would make of it."""

import re
from collections import Counter
from urllib.parse import quote

from anyascii import anyascii

from ...core.text import STOP_WORDS, words
from ...core.works import family_name
from .listing import Paper

# BibTeX counts even escaped braces, so those are written as commands.
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_"},
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)
_MEETING = re.compile(r"(?i)\b(?:proc(?:eedings|\.)|conference|workshop|symposium|meeting|advances in)")
_SHORT_NAME_OF_A_MEETING = re.compile(r"[A-Z][\w-]*[A-Z](?: \d+)?")


def as_bibtex(papers: list[Paper]) -> str:
    seen: Counter[str] = Counter()
    entries = []
    for paper in sorted(papers, key=lambda paper: (_key(paper), paper.id)):
        key = _key(paper)
        seen[key] += 1
        entries.append(_entry(paper, key if seen[key] == 1 else f"{key}-{seen[key]}"))
    return "\n".join(entries)


def _key(paper: Paper) -> str:
    """Make a citation key, such as ruiz2020tides."""
    author = family_name(paper.authors[0]) if paper.authors else ""
    word = next((word for word in words(paper.title) if word not in STOP_WORDS), "")
    return re.sub(r"[^a-z0-9]", "", anyascii(f"{author}{paper.year or ''}{word}").lower()) or "work"


def _entry(paper: Paper, key: str) -> str:
    venue = paper.venue or ""
    is_meeting = _MEETING.search(venue) or _SHORT_NAME_OF_A_MEETING.fullmatch(venue)
    type = "inproceedings" if is_meeting else "article" if venue else "misc"
    fields = {
        "author": " and ".join(map(_author, paper.authors)),
        "title": f"{{{_escaped(paper.title)}}}",  # the braces keep its capitals
        "booktitle" if is_meeting else "journal": _escaped(venue),
        "year": paper.year,
        # Styles read these two verbatim, as parts of an address.
        "doi": paper.doi and quote(paper.doi, safe="/():;"),
        "eprint": paper.arxiv,
        "archiveprefix": paper.arxiv and "arXiv",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{type}{{{key},\n{lines}}}\n"


def _author(name: str) -> str:
    """Write an author, in braces if a comma or an "and" within the name would divide it."""
    return f"{{{_escaped(name)}}}" if re.search(r"(?i),|\sand\s", name) else _escaped(name)


def _escaped(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).translate(_ESCAPES)
