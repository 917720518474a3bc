"""Says in words whether a box is ticked, since neither search nor a model reads the sign."""

import re
from collections.abc import Callable
from dataclasses import replace

from .blocks import Block, Role

TICKED, UNTICKED = "[ticked]", "[not ticked]"
_TICKED_BOX = re.compile("[☑☒⊠🗹🗷]\ufe0f?|(?<!\\S)\\[[xX✓✔]\\](?!\\S)")
_EMPTY_BOX = re.compile(r"☐|^\[[ _]\](?= \w)")
_SQUARE = re.compile(r"[□❑❏◻⬜]|(?<!\S)\[[ _]\](?!\S)")
_ANY_BOX = re.compile(r"[☐☑☒⊠🗹🗷□❑❏◻⬜\[]")
_BEFORE_A_BOX = re.compile(rf"(?<=[.;]) (?={re.escape(TICKED)}|{re.escape(UNTICKED)})")
_STARTS_UNTICKED = re.compile(rf"(?:\S{{1,8}}[.)\d] )?{re.escape(UNTICKED)}")


def box(is_ticked: bool) -> str:
    """The sign that a reader puts for a form's box."""
    return " ☒ " if is_ticked else " ☐ "


def has_ticks(blocks: list[Block]) -> bool:
    texts = (block.text for block in blocks if block.role is not Role.CODE)
    return any(map(_TICKED_BOX.search, filter(_ANY_BOX.search, texts)))


def with_boxes_in_words(text: str, is_form: bool) -> str:
    """Write tick boxes as words. A square may be a bullet, so it counts only in a form with a tick."""
    if not _ANY_BOX.search(text):
        return text
    text = _EMPTY_BOX.sub(_worded(UNTICKED), _TICKED_BOX.sub(_worded(TICKED), text))
    return _SQUARE.sub(_worded(UNTICKED), text) if is_form else text


def is_unticked(text: str) -> bool:
    """Whether it is a statement that nobody has made, as its box is empty."""
    return bool(_STARTS_UNTICKED.match(text) or text.endswith(UNTICKED)) and TICKED not in text


def statements_apart(block: Block) -> list[Block]:
    """Split a block at its boxes. An unticked statement becomes furniture, and so is no evidence."""
    if block.role not in (Role.PARAGRAPH, Role.FIELD) or UNTICKED not in block.text:
        return [block]
    texts = _BEFORE_A_BOX.split(block.text) if block.text.startswith((TICKED, UNTICKED)) else [block.text]
    return [
        replace(block, text=text, role=Role.FURNITURE if is_unticked(text) else block.role) for text in texts
    ]


def without_boxes(text: str) -> str:
    return text.replace(TICKED, "").replace(UNTICKED, "")


def _worded(state: str) -> Callable[[re.Match[str]], str]:
    def spaced(box: re.Match[str]) -> str:
        before, after = box.string[box.start() - 1 : box.start()], box.string[box.end() : box.end() + 1]
        return f"{' ' * before.isalnum()}{state}{' ' * after.isalnum()}"

    return spaced
