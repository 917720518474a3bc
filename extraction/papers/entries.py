"""Reads one entry of a bibliography."""

import re

from ...core.works import Work
from .authors import is_list_of_names, length_of_list, read_authors
from .cues import CUES, YEAR
from .identifiers import find_arxiv, find_doi

LONGEST_ENTRY = 2000
LONGEST_TITLE = 300
# Where the year follows the authors: "Li. 2020a. ", "Li, W. (2020). " or "Li, W., 2020. "
YEAR_AFTER_AUTHORS = re.compile(
    rf"(?:(?<=\.),?\s+(?={YEAR}[a-z]?\.)|\s+\()(?P<year>{YEAR})[a-z]?"
    r"(?:\.|(?:,[\w ]+)?\)[.:,]?)\s+(?=\D|\d\w)"
)
_QUOTED_TITLE = re.compile(r"[“\"‘](.{5,}?)[,.]?(?:[”\"]|’(?!\w))[,.]?")
_END_OF_TITLE = re.compile(
    r"(?<!\bvs)(?<!\b[A-Z]\.[A-Z])\.(?:\s|$)|(?<=[?!])\s(?=In:?\s|arXiv|[A-Z](?![^.\d]+\s[a-z][^.\d]*\.\s|\s[^.\d]+\.\s))"
    rf"|,\s[Ii]n:?\s(?=[A-Z])|,\s(?={YEAR}[a-z]?\.?$)"
)
_END_OF_VENUE = re.compile(
    rf"(?i),\s|(?<=\w{{5}})\.\s|\s\(?(?:{YEAR}[;)]|\d+[\d.]*\s?[(:,]|pp?\.|pages\s|vol\b|doi\b|https?:|arxiv:)|[\s.]*$"
)
_ADDRESS = re.compile(r"https?://\S+|\d+\s?[–-]\s?\d+")
# A PDF may give an accent apart from its letter, and far from it.
_LOOSE_ACCENT = re.compile(r"(?<=\w)\s?[´¨ˇ˜¸ˆ˘˝`]\s?(?=[a-z]+\b(?<!\band))|[´¨ˇ˜¸ˆ˘˝`]")


def tidied(text: str) -> str:
    """Put text on one line, and mend the words that the ends of lines have cut."""
    text = re.sub(r"(?<=[a-z])-[\s´¨ˇ˜`]*\n(?=[a-z])", "", text)
    return " ".join(re.sub(r"\s[´¨ˇ˜¸ˆ˘˝`](?=\s|$)", "", text).split())


def read_entry(written: str) -> Work | None:
    """Read an entry as a work, which needs a title, and either authors and a year, or an identifier."""
    text = tidied(written[:LONGEST_ENTRY])
    doi, arxiv = find_doi(written), find_arxiv(text)
    authors, year, rest = _opening(text)
    title, rest = _title(rest, ends_at_comma=year is None and authors.rstrip().endswith(","))
    year = year or _last_year(rest)
    if not (doi or arxiv or (authors and year and any(map(str.isalpha, title)))):
        return None
    if not title or len(title) > LONGEST_TITLE or CUES["doi"].search(title):
        title = doi or (f"arXiv:{arxiv}" if arxiv else title[:LONGEST_TITLE])
    return Work(title, read_authors(_LOOSE_ACCENT.sub("", authors)), year, _venue(rest), doi, arxiv)


def _opening(text: str) -> tuple[str, int | None, str]:
    """The authors, the year if it follows them, and the rest."""
    dated, quoted = YEAR_AFTER_AUTHORS.search(text), _QUOTED_TITLE.search(text)
    length = length_of_list(text)
    if dated and is_list_of_names(text[: dated.start()]) and not 0 < length < dated.start() - 30:
        return text[: dated.start()], int(dated["year"]), text[dated.end() :]
    if quoted and is_list_of_names(text[: quoted.start()]):
        length = quoted.start()
    return text[:length], None, text[length:].lstrip()


def _title(text: str, ends_at_comma: bool) -> tuple[str, str]:
    quoted = _QUOTED_TITLE.match(text)
    if quoted and not text[quoted.end() :].startswith(":"):
        return quoted[1], text[quoted.end() :]
    end = (ends_at_comma and re.search(r",\s", text)) or _END_OF_TITLE.search(text)
    return (text[: end.start()].strip("*_ "), text[end.end() :]) if end else (text, "")


def _last_year(text: str) -> int | None:
    plain = _ADDRESS.sub(" ", CUES["arxiv"].sub(" ", CUES["doi"].sub(" ", text)))
    years = re.findall(rf"\(({YEAR})\)|\b({YEAR});", plain) or re.findall(rf"\b({YEAR})()[a-z]?\b", plain)
    return int("".join(years[-1])) if years else None


def _venue(text: str) -> str | None:
    text = re.sub(r"^[Ii]n:?\s(?:.{0,150}\((?i:eds?)\.?\),?\s)?", "", text.strip())
    end = _END_OF_VENUE.search(text)
    venue = text[: end.start() if end else None].strip("*_. ")
    return (
        venue
        if re.match(r"(?i)(?!arxiv|preprint|pages\b|pp\b|corr\b|doi\b|http|url\b).*[a-z]{2}", venue)
        else None
    )
