"""reStructuredText, line by line. docutils is far slower, and drops the directives that it does not know."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..language.marks import lowered, raised
from .blocks import Block, Link, Reading, Role
from .decoding import decode
from .lines import paragraph_blocks, squeezed

_RULE = re.compile(r"([=\-~^\"'`#*+.:_])\1{2,}\s*")
_TABLE_BORDER = re.compile(r"\s*(\+[-=+]+\+|=+( +=+)+)\s*")
_DIRECTIVE = re.compile(r"\s*\.\. +([\w:-]+)::")
_TARGET = re.compile(r"\s*(\.\. +_|__ )")
_FOOTNOTE = re.compile(r"^\s*\.\. +(?=\[)", re.MULTILINE)
_FIELD_LIST = re.compile(r"^:([\w -]+):(?= )", re.MULTILINE)
_LINK = re.compile(r"`([^`<]+?)\s*<([^`<>\s]+)>`__?")
CODE_DIRECTIVES = {"code", "code-block", "sourcecode", "math", "productionlist", "raw", "parsed-literal"}
# In order. A numbered series, such as :rfc:`822`, reads "RFC 822".
INLINE_MARKUP = [
    (re.compile(pattern, re.DOTALL), replacement)
    for pattern, replacement in [
        (r"``(.+?)``", r"\1"),
        (r"(?:\\ )?:sup(?:erscript)?:`([^`]+)`(?:\\ )?", lambda found: raised(found[1])),
        (r"(?:\\ )?:sub(?:script)?:`([^`]+)`(?:\\ )?", lambda found: lowered(found[1])),
        (r":(?:strike|del):`[^`]+` ?", ""),
        (r":([a-z]{2,5}):`0*(\d+)(?:#[^`]*)?`", lambda found: f"{found[1].upper()} {found[2]}"),
        (
            r":([a-z]{2,5}):`([^`<]+?)\s*<0*(\d+)(?:#[^`]*)?>`",
            lambda found: f"{found[2]} ({found[1].upper()} {found[3]})",
        ),
        (r"(?::[\w:+.-]+:)?`[~!]?([^`]+?)(?:\s*<[^`<>]+>)?`_{0,2}", r"\1"),
        (r"(?<![\w*])(\*{1,2})(?=[^\s*])(.+?)(?<=\S)\1(?![\w*])", r"\2"),
        (r" ?\[[\w#*-]+\]_", ""),
        (r"::$", ":"),
    ]
]


def read(content: bytes, password: str | None) -> Reading:
    return Reading(list(_blocks(re.split(r"\n\s*\n", decode(content).expandtabs()))))


def _blocks(chunks: list[str]) -> Iterator[Block]:
    code_beyond: int | None = None  # while in a literal block, the indent that it must exceed
    for chunk in filter(str.strip, chunks):
        lines = chunk.strip("\n").split("\n")
        if code_beyond is not None and _indent(lines[0]) > code_beyond:
            yield Block("\n".join(lines), Role.CODE)
            continue
        directive = _DIRECTIVE.match(lines[0])
        is_code = directive is not None and directive[1] in CODE_DIRECTIVES
        opens_code = is_code or (not directive and lines[-1].rstrip().endswith("::"))
        code_beyond = _indent(lines[0] if directive else lines[-1]) if opens_code else None
        if is_code:
            yield Block("\n".join(lines[1:]), Role.CODE)
        else:
            yield from _chunk_blocks([lines[0][directive.end() :], *lines[1:]] if directive else lines)


def _chunk_blocks(lines: list[str]) -> list[Block]:
    if _TARGET.match(lines[0]):
        return [Block("\n".join(lines), Role.FURNITURE)]
    if any(_TABLE_BORDER.fullmatch(line) for line in lines):
        rows = [line.replace("|", " ") for line in lines if not _TABLE_BORDER.fullmatch(line)]
        return [Block(squeezed(_plain(row)), Role.ROW) for row in rows]
    if _RULE.fullmatch(lines[0]):
        lines = lines[1:]
    if len(lines) > 1 and _RULE.fullmatch(lines[1]):
        rest = _chunk_blocks(lines[2:]) if lines[2:] else []
        return [Block(squeezed(_plain(lines[0])), Role.HEADING), *rest]
    text = _FIELD_LIST.sub(r"\1:", _FOOTNOTE.sub("", "\n".join(lines)))
    blocks = paragraph_blocks(text, tuple(Link(address, label) for label, address in _LINK.findall(text)))
    return [replace(block, text=_plain(block.text)) for block in blocks]


def _plain(text: str) -> str:
    for pattern, replacement in INLINE_MARKUP:
        text = pattern.sub(replacement, text)
    return text


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
