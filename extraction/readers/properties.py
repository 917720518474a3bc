"""A file's properties, which programs fill with defaults as often as people do with facts."""

import datetime
import re

from .blocks import Block, Role

HEADING = "File properties"
_DEFAULT_AUTHOR = re.compile(
    r"\b(user|admin|administrator|owner|author|unknown|anonymous|unspecified|microsoft|office|python|openpyxl)\b",
    re.IGNORECASE,
)
_DEFAULT_TITLE = re.compile(
    r"^(untitled|microsoft \w+ - |word document$|document\d*$)|\.\w{2,4}$", re.IGNORECASE
)
# What the templates of Office and of libraries, and reproducible builds, put in every file made from them.
_TEMPLATE_DAYS = {
    "2013-12-23",
    "2013-01-27",
    "2006-08-16",
    "2006-09-16",
    "2015-06-05",
    "2000-01-01",
    "1980-01-01",
    "1970-01-01",
}


def author_blocks(author: str | None) -> list[Block]:
    """Write the author as text, so that it can be quoted. A single word is an account, and is left out."""
    if not author or len(author.split()) < 2 or _DEFAULT_AUTHOR.search(author):
        return []
    return [Block(HEADING, Role.HEADING), Block(f"Author: {author.strip()}", Role.FIELD)]


def real_title(title: str | None) -> str | None:
    title = " ".join((title or "").split())
    return title if " " in title and not _DEFAULT_TITLE.search(title) else None


def day_of(timestamp: str | None) -> datetime.date | None:
    """Read the day from a timestamp such as 2025-03-01T… or PDF's D:20250301…."""
    try:
        day = datetime.date.fromisoformat(re.sub(r"\D", "", timestamp or "")[:8])
    except ValueError:
        return None
    return None if day.isoformat() in _TEMPLATE_DAYS else day
