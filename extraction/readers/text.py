"""Plain text and source code."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from .blocks import Block, Reading, Role
from .cleaning import one_line, printable, tidy_lines, unwrapped
from .decoding import decode
from .fields import header_fields, stated_title

LIST_MARK = re.compile(r"\s*(?:[-*+•]|(?P<number>\d{1,3}[.)]|\(\w{1,3}\)|#\.))\s+")
UNDERLINE = re.compile(r"([=\-~^\"'`#*+_.:])\1{2,}\s*$")
_LABELLED = re.compile(r"\s*[A-Z][\w-]*( [\w-]+)?: ")
SHORTEST_WRAPPED_LINE = 45
LONGEST_WRAPPED_LINE = 140


def read_text(content: bytes) -> Reading:
    blocks = text_blocks(decode(content))
    return Reading(blocks, stated_title(blocks))


def read_code(content: bytes) -> Reading:
    lines = printable(decode(content)).splitlines()
    return Reading([Block("\n".join(run), Role.CODE) for run in line_runs(lines)])


def text_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    for run in line_runs(printable(text).splitlines()):
        fields = header_fields(run) if len(blocks) < 3 else []
        blocks += fields or _run_blocks(run)
    return blocks


def line_runs(lines: list[str]) -> Iterator[list[str]]:
    """The groups of lines between blank ones."""
    for is_filled, run in groupby(lines, key=lambda line: bool(line.strip())):
        if is_filled:
            yield list(run)


def _run_blocks(run: list[str]) -> Iterator[Block]:
    if UNDERLINE.match(run[0]):
        run = run[1:]
    if len(run) > 1 and UNDERLINE.match(run[1]):
        yield Block(one_line(run[0]), Role.HEADING, level=1 if run[1][0] == "=" else 2)
        run = run[2:]
    for item in _items(run):
        yield Block(_joined(item))


def _items(run: list[str]) -> Iterator[list[str]]:
    item: list[str] = []
    for line in run:
        mark = LIST_MARK.match(line)
        if item and (mark or (len(item[-1]) > LONGEST_WRAPPED_LINE and item[-1].rstrip()[-1:] in ".!?")):
            yield item
            item = []
        item.append(line[mark.end() :] if mark and not mark["number"] else line)
    if item:
        yield item


def _joined(lines: list[str]) -> str:
    """Join the lines that only wrapped, and keep the breaks of an address or a byline."""
    parts = [[lines[0]]]
    for previous, line in pairwise(lines):
        is_full = len(previous.rstrip()) >= SHORTEST_WRAPPED_LINE and not _LABELLED.match(line)
        if is_full or (line.lstrip()[:1].islower() and " " in previous.strip()):
            parts[-1].append(line)
        else:
            parts.append([line])
    return tidy_lines("\n".join(unwrapped(part) for part in parts))
