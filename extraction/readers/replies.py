"""Sets aside what an e-mail does not say itself: the messages that it quotes, and its signature."""

import re
import tomllib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from .blocks import Block, Role
from .html import html_blocks, parsed
from .lines import text_blocks

_WORDINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MARKS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _WORDINGS.items()}
QUOTATIONS = 'blockquote[type="cite"], blockquote.gmail_quote, div.gmail_quote, div.yahoo_quoted'
SIGNATURES = ".gmail_signature, .moz-signature, #Signature"
LONGEST_SIGNATURE = 12  # lines
_STANDS_ALONE = ("earlier", "sender", "sent", "header", "signature", "closing")


def plain_body(text: str, subject: str) -> list[Block]:
    is_forward = bool(MARKS["forward"].match(subject))
    blocks = []
    for is_quoted, lines in groupby(text.split("\n"), key=lambda line: line.startswith(">")):
        found = text_blocks("\n".join(_set_apart(re.sub(r"^>[> ]*", "", line)) for line in lines))
        blocks += map(_aside, found) if is_quoted and not is_forward else found
    return _own_words(blocks, is_forward)


def html_body(text: str, subject: str) -> list[Block]:
    is_forward = bool(MARKS["forward"].match(subject))
    page, aside = parsed(text), []
    while node := page.css_first(SIGNATURES if is_forward else f"{QUOTATIONS}, {SIGNATURES}"):
        is_signature = node.css_matches(SIGNATURES) and not node.css_first(QUOTATIONS)
        aside += [_aside(block, is_signature) for block in html_blocks(LexborHTMLParser(node.html or ""))]
        node.decompose()
    return [*_own_words(html_blocks(page), is_forward), *aside]


def _set_apart(line: str) -> str:
    """Set a marker's line apart, so that it is not joined to its neighbours as a wrapped one would be."""
    return f"\n{line}\n" if any(MARKS[name].fullmatch(line.strip()) for name in _STANDS_ALONE) else line


def _own_words(blocks: list[Block], is_forward: bool) -> list[Block]:
    """Set aside quoted messages and signatures. A forwarded message counts, but its header does not."""
    end = len(blocks) if is_forward else next(_earlier_messages(blocks), len(blocks))
    aside = set(range(end, len(blocks)))
    signature: set[int] = set()
    for number, block in enumerate(blocks[:end]):
        if _is(block, "signature") and end - number <= LONGEST_SIGNATURE and not is_forward:
            signature.update(range(number, end))
        elif _is(block, "signature", "closing") and any(_is_sentence(each.text) for each in blocks[:number]):
            signature.update(_signature(blocks, number, end))
        elif _is_added(block, is_forward):
            aside.add(number)
    own = {number for number in signature - aside if blocks[number].role is not Role.FURNITURE}
    aside |= signature
    return [_aside(block, number in own) if number in aside else block for number, block in enumerate(blocks)]


def _is_added(block: Block, is_forward: bool) -> bool:
    """Whether a program added this block, and not the sender."""
    marks = ("attribution", "sender", "sent", "header") if is_forward else ("attribution",)
    return _is(block, *marks) or bool(MARKS["boilerplate"].match(block.text))


def _earlier_messages(blocks: list[Block]) -> Iterator[int]:
    for number, block in enumerate(blocks):
        following = blocks[number + 1 : number + 4]
        has_header = _is(block, "sender") and all(
            any(_is(each, name) for each in following) for name in ("sent", "header")
        )
        if block.role is not Role.FURNITURE and (has_header or _is(block, "earlier")):
            yield number


def _signature(blocks: list[Block], start: int, end: int) -> range:
    """Find a signature's blocks, up to the next sentence: "Thanks," may stand in mid-message too."""
    stop = start + 1
    while stop < min(end, start + LONGEST_SIGNATURE) and not _is_sentence(blocks[stop].text):
        stop += 1
    return range(start, stop)


def _is_sentence(text: str) -> bool:
    small_words = sum(word.isalpha() and word.islower() for word in text.rstrip(".?!:").split())
    return small_words >= (2 if text.endswith((".", "?", "!", ":")) else 4) or text.startswith(("PS", "P.S"))


def _is(block: Block, *marks: str) -> bool:
    return any(MARKS[mark].fullmatch(block.text) for mark in marks)


def _aside(block: Block, is_signature: bool = False) -> Block:
    return Block(block.text, Role.FURNITURE, is_signature=is_signature)
