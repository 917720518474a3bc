"""Markdown, by way of the HTML that it stands for."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from .blocks import Block, Reading, Role
from .decoding import decode
from .html import html_blocks
from .lines import squeezed

_FRONT_MATTER = re.compile(r"\s*---\n(\w[\w -]*:.*?)\n---\n", re.DOTALL)
# With breaks, bylines and addresses keep their lines. Lines that only wrapped are joined again later.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])


def read(content: bytes, password: str | None) -> Reading:
    text = decode(content).replace("\xa0", " ")
    fields: dict[str, str] = {}
    if front_matter := _FRONT_MATTER.match(text):
        fields, text = _fields(front_matter[1]), text[front_matter.end() :]
    blocks = [Block(f"{name}: {value}", Role.FIELD) for name, value in fields.items()]
    return Reading(blocks + markdown_blocks(text), fields.get("title"))


def markdown_blocks(text: str) -> list[Block]:
    return html_blocks(LexborHTMLParser(_MARKDOWN.render(text)))


def _fields(front_matter: str) -> dict[str, str]:
    """Each name with its value as written, and a list as its items with commas between them."""
    fields = {}
    for entry in re.split(r"\n(?=\w)", front_matter):
        name, _, value = entry.partition(":")
        items = [squeezed(item).strip("[]\"'") for item in re.split(r"\n\s*- ", value)]
        if any(items):
            fields[name.strip()] = ", ".join(filter(None, items))
    return fields
