"""Markdown, by way of the HTML that it stands for."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .blocks import Block, Reading, Role
from .decoding import decode
from .html import html_blocks, parsed
from .lines import squeezed

_FRONT_MATTER = re.compile(r"\s*---\n(\w[\w -]*:.*?)\n---\n", re.DOTALL)
# With breaks, bylines and addresses keep their lines. Lines that only wrapped are joined again later.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True, "tasklists": True}).enable(["table", "strikethrough"])
_TAG = re.compile(r"\s*<(/?)([A-Za-z][\w-]*|!--)")
_CODE = re.compile(r"(?P<fence>```|~~~)(?s:.*?)(?P=fence)|`[^`\n]+`")
_CODE_OR_OPENING_TAG = re.compile(
    rf"(?m){_CODE.pattern}|^(?P<lead> {{0,3}}(?:(?:[-*+>]|\d+[.)]) +)*)<(?P<name>!--|[A-Za-z][\w-]*(?=[\s>]))"
)
# These need no closing tag.
UNCLOSED = {
    "br",
    "hr",
    "img",
    "wbr",
    "input",
    "meta",
    "link",
    "source",
    "col",
    "p",
    "li",
    "dt",
    "dd",
    "tr",
    "td",
}
# These hide what follows them, or keep it from being read as markup. Within a sentence they are only named.
NAMED_ONLY = {
    "script",
    "style",
    "template",
    "noscript",
    "title",
    "textarea",
    "iframe",
    "head",
    "select",
    "xmp",
}


def read(content: bytes, password: str | None) -> Reading:
    text = decode(content).replace("\xa0", " ")
    fields: dict[str, str] = {}
    if front_matter := _FRONT_MATTER.match(text):
        fields, text = _fields(front_matter[1]), text[front_matter.end() :]
    blocks = [Block(f"{name}: {value}", Role.FIELD) for name, value in fields.items()]
    return Reading(blocks + markdown_blocks(text), fields.get("title"))


def markdown_blocks(text: str) -> list[Block]:
    return html_blocks(parsed(_as_html(text)))


def _as_html(text: str) -> str:
    """Render Markdown. A tag that is never closed, as in "Dear <name>", stays text."""
    closed = {name.lower() for name in re.findall(r"</([\w-]+)", _CODE.sub("", text))} | UNCLOSED
    closed |= {"!--"} if "-->" in text else set()

    def escaped(piece: re.Match[str]) -> str:
        """Escape an unclosed tag, which at a line's start would open a block of HTML."""
        return (
            piece[0]
            if not piece["name"] or piece["name"].lower() in closed
            else f"{piece['lead']}\\<{piece['name']}"
        )

    environment: dict[str, object] = {}
    tokens = _MARKDOWN.parse(_CODE_OR_OPENING_TAG.sub(escaped, text), environment)
    for token in tokens:
        for child in token.children or ():
            if child.type == "html_inline" and _is_only_named(_tag_name(child), token.content):
                child.type = "text"
    return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, environment)


def _tag_name(token: Token) -> str | None:
    tag = _TAG.match(token.content)
    return tag and tag[2].lower()


def _is_only_named(name: str | None, paragraph: str) -> bool:
    if name is None or name == "!--" or name in UNCLOSED:
        return False
    return name in NAMED_ONLY or f"</{name}" not in paragraph.lower()


def _fields(front_matter: str) -> dict[str, str]:
    """Read the front matter's names and values. A list becomes its items, with commas between them."""
    fields = {}
    for entry in re.split(r"\n(?=\w)", front_matter):
        name, _, value = entry.partition(":")
        items = [squeezed(item).strip("[]\"'") for item in re.split(r"\n\s*- ", value)]
        if any(items):
            fields[name.strip()] = ", ".join(filter(None, items))
    return fields
