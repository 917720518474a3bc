"""Makes blocks of plain lines: header fields, list items, and paragraphs whose lines only wrapped."""

import re
from dataclasses import replace

from .blocks import Block, Link, Role

FIELD = re.compile(r"[^\W\d_][\w/-]{0,24}(?: [\w/.-]{1,15}){0,2}:(?:[ \t]+\S|[ \t]*$)")
LIST_MARKER = re.compile(r"\s*(?:[-*+•●▪◦‣]|\(?(?:\d{1,2}|[a-z]|#)[.)])\s+")
# A clause's number as it is typed: "7.2", "(a)", "3)".
LABEL = re.compile(r"(?:\d{1,3}(?:\.\d{1,2})+\.?(?= [A-Z])|\(?\w{1,3}\)|\d{1,3}\.) ")
BULLET = re.compile(r"^\s*[-*+•●▪■◦‣]\s+")
# A shorter line was ended on purpose, as in an address or a byline.
SHORTEST_WRAPPED_LINE = 45
LONGEST_FIELD_WORDS = 12


def text_blocks(text: str) -> list[Block]:
    return [block for chunk in re.split(r"\n\s*\n", text) for block in paragraph_blocks(chunk)]


def paragraph_blocks(text: str, links: tuple[Link, ...] = ()) -> list[Block]:
    """Make blocks of a run of lines that has no empty one."""
    lines = [line for line in text.split("\n") if line.strip()]
    blocks = [_block(group) for group in _groups(lines)]
    texts = [block.text for block in blocks]
    for link in links if blocks else ():
        at = position_of(link, texts)
        blocks[at] = replace(blocks[at], links=(*blocks[at].links, link))
    return blocks


def position_of(link: Link, texts: list[str]) -> int:
    """Find the index of the text that bears the link, or else 0."""
    return next((at for at, text in enumerate(texts) if squeezed(link.text) in text), 0)


def is_field(line: str) -> bool:
    """Whether a line is a field, as "Owner: Ana Ruiz" is, and not a sentence with a label."""
    if not FIELD.match(line):
        return False
    value = line.partition(":")[2].split()
    is_sentence = len(value) > LONGEST_FIELD_WORDS or (len(value) > 4 and value[-1].endswith("."))
    return bool(value) and not is_sentence


def squeezed(text: str) -> str:
    return " ".join(text.split())


def _groups(lines: list[str]) -> list[list[str]]:
    is_header = len(lines) > 2 and all(FIELD.match(line) or line[0].isspace() for line in lines)
    groups: list[list[str]] = []
    for line in lines:
        if groups and _continues(groups[-1], line, is_header):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _continues(group: list[str], line: str, is_header: bool) -> bool:
    if is_header:
        return line[0].isspace() and not FIELD.match(line.strip())
    if line.lstrip().startswith(("☐", "☒", "☑", "[ ]", "[x]", "[X]")):
        return False
    was_full = len(group[-1]) >= SHORTEST_WRAPPED_LINE
    if LIST_MARKER.match(line):
        return was_full and not LIST_MARKER.match(group[0]) and not group[-1].rstrip().endswith((":", "."))
    if is_field(line.strip()) and (is_field(group[0].strip()) or not was_full):
        return False
    return was_full or line.strip()[0].islower() or line[0].isspace()


def _block(lines: list[str]) -> Block:
    text = squeezed(BULLET.sub("", " ".join(lines)))
    is_a_list = FIELD.match(text) and len(lines) > 1 and all(line[0].isspace() for line in lines[1:])
    is_header_field = is_a_list and not LIST_MARKER.match(lines[0]) and not lines[0][0].isspace()
    is_record = FIELD.match(text) and "@" in text and text.endswith((">", ")"))
    return Block(text, Role.FIELD if is_field(text) or is_header_field or is_record else Role.PARAGRAPH)
