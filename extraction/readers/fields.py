"""Named values: the header at the top of a text, and the properties of a file."""

import datetime
import re
from pathlib import Path

from ...core.text import word_list, words
from .blocks import Block, Role
from .cleaning import one_line

PLACEHOLDER_AUTHORS = word_list(Path(__file__).parent / "placeholder_authors.txt")

_FIELD = re.compile(r":?([^\W\d_][\w-]*(?: [\w-]+){0,2}):(?:\s+(.*)|$)")
_PLACEHOLDER_TITLE = re.compile(
    r"^(microsoft \w+ - |untitled|\(?anonymous|powerpoint presentation$|(word )?document ?\d*$|slide \d+$)"
    r"|\.[a-z]{3,4}$|^[\W\d]*$",
    re.IGNORECASE,
)


def field(name: str, value: str) -> Block:
    return Block(f"{one_line(name).rstrip(': ')}: {one_line(value)}", Role.FIELD)


def header_fields(lines: list[str]) -> list[Block]:
    """The lines as an RFC 822 header, or nothing if they are not one."""
    found: list[tuple[str, list[str]]] = []
    for line in lines:
        if match := _FIELD.match(line):
            found.append((match[1], [match[2] or ""]))
        elif found and line[:1].isspace():
            found[-1][1].append(line)
        else:
            return []
    if len(found) < 2 and not (found and lines[0].startswith(":")):
        return []
    return [field(name, " ".join(parts)) for name, parts in found]


def field_value(blocks: list[Block], *names: str) -> str | None:
    for block in blocks:
        name, _, value = block.text.partition(": ")
        if block.role is Role.FIELD and name.casefold() in names and value:
            return value
    return None


def stated_title(blocks: list[Block]) -> str | None:
    """A title field, or the heading that the document opens with."""
    opening = [block for block in blocks if block.role is not Role.FURNITURE][:20]
    if title := field_value(opening, "title"):
        return title
    body = [block for block in opening if block.role is not Role.FIELD]
    return body[0].text if body and body[0].role is Role.HEADING else None


def trusted_title(title: str | None) -> str | None:
    title = one_line(title or "")
    return None if _PLACEHOLDER_TITLE.search(title) else title


def author_property(author: str | None, page: int | None = None) -> list[Block]:
    """The author as text of the document, so that authorship has a quote."""
    parts = {word.rstrip("0123456789") for word in words(author or "")}
    if not author or parts - {""} <= PLACEHOLDER_AUTHORS or _is_login(author):
        return []
    return [
        Block("File properties", Role.HEADING, page),
        Block(f"Author: {one_line(author)}", Role.FIELD, page),
    ]


def _is_login(author: str) -> bool:
    return " " not in author.strip() and (author.islower() or any(map(str.isdigit, author)))


def property_date(text: str | None) -> datetime.date | None:
    digits = re.sub(r"\D", "", text or "")[:8]
    try:
        return datetime.date.fromisoformat(digits)
    except ValueError:
        return None
