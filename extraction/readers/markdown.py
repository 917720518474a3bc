"""Markdown, with its front matter."""

import re

import yaml
from markdown_it import MarkdownIt

from .blocks import Block, Reading
from .decoding import decode
from .fields import field, header_fields, stated_title
from .html import html_blocks
from .text import SHORTEST_WRAPPED_LINE

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_LABEL = re.compile(r"[*_]*[A-Z][\w-]*( [\w-]+){0,2}[*_]*:[*_]* ")
HEADER_WITHIN_BLOCKS = 3


def read_markdown(content: bytes) -> Reading:
    text = "\n".join(decode(content).splitlines())
    match = _FRONT_MATTER.match(text)
    blocks = _front_matter(match[1]) if match else []
    if match and blocks:
        text = text[match.end() :]
    for index, block in enumerate(html_blocks(_rendered(text))):
        fields = header_fields(block.text.splitlines()) if index < HEADER_WITHIN_BLOCKS else []
        blocks += fields or [block]
    return Reading(blocks, stated_title(blocks))


def _rendered(text: str) -> str:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    for token in tokens:
        lines = token.content.split("\n")
        breaks = [child for child in token.children or [] if child.type in ("softbreak", "hardbreak")]
        for child, line, following in zip(breaks, lines, lines[1:], strict=False):
            if _stands_alone(line, following.lstrip()):
                child.type = "hardbreak"
    return parser.renderer.render(tokens, parser.options, {})


def _stands_alone(line: str, following: str) -> bool:
    is_short = len(line) < SHORTEST_WRAPPED_LINE and following[:1].isupper()
    return is_short or bool(_LABEL.match(following))


def _front_matter(text: str) -> list[Block]:
    try:
        values = yaml.load(text, yaml.BaseLoader)  # every value stays a string, as written
    except yaml.YAMLError:
        return header_fields(text.splitlines())
    if not isinstance(values, dict):
        return []
    return [field(name[:1].upper() + name[1:], _flat(value)) for name, value in values.items() if value]


def _flat(value: object, depth: int = 2) -> str:
    """The depth is bounded because YAML aliases can nest without end."""
    if isinstance(value, str):
        return value
    if depth == 0 or not isinstance(value, dict | list):
        return ""
    parts = value.values() if isinstance(value, dict) else value
    return ", ".join(_flat(part, depth - 1) for part in parts)
