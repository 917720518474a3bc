"""The lines of one page as paragraphs, headings and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from ..blocks import Block, Role
from ..cleaning import one_line, unwrapped
from .lines import HYPHEN, Line

_BULLET = re.compile("[•◦▪■●○‣\uf0a7\uf0b7] ?")
_NUMBERING = re.compile(r"(\(\w{1,4}\)|\w{1,3}[.)]|\d+(\.\d+)+\.?|\d{1,2}|\[\d+\]|Item \w+\.|[-–*☒☐]) ")
_FIGURE = r"(?:[$€£] ?)?(?:\(?[-−]?\d[\d,.]*\)? ?%?\)?|[—–] ?%?)"
_ENDS_IN_FIGURES = re.compile(rf"(?:^| ){_FIGURE}(?<![,.]) {_FIGURE}(?<![,.])$")
_ENDS_IN_FIGURE = re.compile(rf" {_FIGURE}$")
_LABEL = re.compile(r"[A-Z][\w-]*( [\w-]+)?: ")
_CAPTION = re.compile(r"((?:Table|Figure) \d+(?:\.\d+)?)[:.] ")
_SENTENCE_END = re.compile(r"[.!?:。][\"”’)]?$")
_BROKEN_WORD = re.compile(rf"(\w+){HYPHEN}\s*(\w*)")
LONGEST_HEADING = 160


@dataclass(frozen=True)
class Typography:
    """What holds for the whole document."""

    body_size: float
    heading_sizes: list[float]  # largest first
    words: frozenset[str]  # in lower case, with hyphenated compounds


def page_blocks(lines: list[Line], page: int, typography: Typography) -> Iterator[Block]:
    rows = _rows(lines)
    leading = _leading(lines)
    group: list[Line] = []
    for index, line in enumerate(lines):
        nearby = lines[max(index - 4, 0) : index + 4]
        if group and (index in rows or _starts_paragraph(group, line, nearby, leading)):
            yield _block(group, page, typography)
            group = []
        if index in rows:
            text = one_line(line.text.replace(HYPHEN, "-"))
            is_field = line.gaps == 1 and _LABEL.match(text) and not _ENDS_IN_FIGURES.search(text)
            yield Block(text, Role.FIELD if is_field else Role.ROW, page)
        else:
            group.append(line)
    if group:
        yield _block(group, page, typography)


def _rows(lines: list[Line]) -> set[int]:
    rows = {index for index, line in enumerate(lines) if _is_row(line)}
    # A label that wraps, or heads a group of rows, belongs to the table too.
    inner = {index + 1 for index in rows if index + 2 in rows or index + 3 in rows}
    inner |= {index + 2 for index in rows if index + 3 in rows}
    return rows | {index for index in inner if _is_label(lines[index].text)}


def _is_label(text: str) -> bool:
    return len(text) < 100 and not text.endswith(".")


def _is_row(line: Line) -> bool:
    is_marked = bool(_BULLET.match(line.text) or _NUMBERING.match(line.text))
    tail = line.text[-60:]
    if line.gaps and (_ENDS_IN_FIGURES.search(tail) or (not is_marked and _ENDS_IN_FIGURE.search(tail))):
        return True
    spaces = line.text.count(" ")
    is_justified = line.gaps == spaces > 2 and line.text.islower()
    if line.gaps > is_marked and not is_justified:
        return True
    return bool(_ENDS_IN_FIGURES.search(tail)) and sum(map(str.isalpha, line.text)) < len(line.text) / 2


def _leading(lines: list[Line]) -> float:
    """The step between the lines of a paragraph, in multiples of the type size."""
    steps = [
        (line.y - above.y) / line.size
        for above, line in pairwise(lines)
        if line.text[:1].islower() and 0 < line.y - above.y < line.size * 3
    ]
    return max(median(steps), 1.1) if steps else 1.3


def _starts_paragraph(group: list[Line], line: Line, nearby: list[Line], leading: float) -> bool:
    last = group[-1]
    step = (line.y - last.y) / line.size
    has_ended = bool(_SENTENCE_END.search(last.text))
    if _BULLET.match(line.text) or abs(line.size - last.size) > last.size * 0.12 or line.turns != last.turns:
        return True
    if not has_ended and line.text[:1].islower() and step < leading * 2 and not _NUMBERING.match(line.text):
        return False
    if step < 0:  # the next column
        return has_ended or line.is_bold != last.is_bold or not _is_full(last, line, nearby)
    if step > leading * 1.25 or (_LABEL.match(line.text) and _LABEL.match(last.text)):
        return True
    if line.is_bold and last.is_bold and not _NUMBERING.match(line.text):
        return has_ended or (not _is_full(last, line, nearby) and line.size < 13)
    is_indented = line.left - last.left > line.size * 0.7 and len(group) > 1
    if has_ended and (is_indented or line.is_bold or _NUMBERING.match(line.text)):
        return True
    return not _is_full(last, line, nearby)


def _is_full(line: Line, following: Line, nearby: list[Line]) -> bool:
    """Whether the next word did not fit on this line."""
    if line.text.endswith(HYPHEN):
        return True
    column = [other.right for other in nearby if abs(other.left - line.left) < line.size * 4]
    word = min(len(following.text.partition(" ")[0]), 20) + 3
    is_wide = line.right - line.left > line.size * 14
    return is_wide and max(column, default=line.right) - line.right < word * line.size * 0.6


def _block(group: list[Line], page: int, typography: Typography) -> Block:
    joined = "\n".join(line.text for line in group)
    mended = (
        _BROKEN_WORD.sub(lambda match: _mended(match, typography), joined) if HYPHEN in joined else joined
    )
    text = unwrapped(mended.splitlines())
    if bullet := _BULLET.match(text):
        return Block(text[bullet.end() :], page=page)
    if caption := _CAPTION.match(text):
        return Block(text, page=page, element=caption[1])
    size = group[0].size
    sizes = typography.heading_sizes
    is_bold = all(line.is_bold for line in group) and size >= typography.body_size * 0.9
    is_sentence = text.endswith((".", ",", ";")) and len(text.split()) > 6
    is_heading = len(text) <= LONGEST_HEADING and not is_sentence and sum(map(str.isalpha, text)) > 1
    if is_heading and (is_bold or size in sizes):
        level = sizes.index(size) if size in sizes else len(sizes)
        return Block(text, Role.HEADING, page, level=min(level + 1, 6))
    return Block(text, page=page)


def _mended(match: re.Match[str], typography: Typography) -> str:
    """The rest of the document tells a broken word from a compound."""
    head, tail = match[1], match[2]
    words = typography.words
    if (head + tail).lower() in words and tail:
        return head + tail
    are_words = min(len(head), len(tail)) > 3 and {head.lower(), tail.lower()} <= words
    is_compound = are_words or f"{head}-{tail}".lower() in words or not (tail.islower() and head.isalpha())
    return f"{head}-{tail}" if is_compound else head + tail
