"""The styles of a web page that change what its text says."""

import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from .runs import Look, look_of

STRUCK_TAGS = {"del", "s", "strike"}
RISES = {"sup": 1, "super": 1, "sub": -1}
LIST_STYLES = {
    **{"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"},
    **{"lower-roman": "i", "upper-roman": "I", "decimal": "1", "decimal-leading-zero": "01"},
}
_TELLING = re.compile(r"(?i)(?<![\w-])(?:text-decoration|vertical-align|list-style)[\w-]*\s*:[^;]*")
_NESTED = "numbered-within"
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)


def apply_style_sheets(page: LexborHTMLParser) -> None:
    """Copy what the page's own style sheets say into each element's style, where the last rule wins.

    What they hide is not hidden: that is mostly a tab or a folded answer, which a click would show.
    """
    sheets = _COMMENT.sub("", " ".join(sheet.text() for sheet in page.css("style")))
    for rule in reversed(sheets.split("}")):
        head, _, body = rule.rpartition("{")
        declarations = _TELLING.findall(body)
        if "counters(" in body:  # how terms and conditions get their "7.2"
            head, declarations = re.sub("::?(?:before|marker)", "", head), [f"{_NESTED}: yes"]
        if declarations:
            with suppress(SelectolaxError):  # a browser passes over a selector that it does not know, too
                for node in page.css(re.split("[{;]", head)[-1].strip() or "html"):
                    node.attrs["style"] = ";".join([*declarations, node.attrs.get("style") or ""])


def look_of_element(node: LexborNode) -> Look:
    is_struck = node.tag in STRUCK_TAGS or "line-through" in style_of(node, "text-decoration")
    rise = RISES.get(node.tag or "") or RISES.get(style_of(node, "vertical-align"), 0)
    return look_of(is_struck, rise or _is_shifted_up(node))


def _is_shifted_up(node: LexborNode) -> bool:
    """Filings raise a note mark by moving small type."""
    shift = re.match(r"-(?:[2-9][\d.]*p[tx]|0?\.[3-9]\d*em)", style_of(node, "top"))
    return bool(shift and style_of(node, "position") == "relative" and style_of(node, "font-size"))


def shows_outer_numbers(item: LexborNode) -> bool:
    return bool(style_of(item, _NESTED))


def list_style(node: LexborNode) -> str | None:
    stated = style_of(node, "list-style").split()
    return next((LIST_STYLES[each] for each in stated if each in LIST_STYLES), node.attributes.get("type"))


def font_of(node: LexborNode) -> str:
    return (node.attributes.get("face") or style_of(node, "font-family")).partition(",")[0]


def style_of(node: LexborNode, name: str) -> str:
    """The last value given to the property, or to its longer form with "-line" or "-type"."""
    style = (node.attributes.get("style") or "").lower()
    values = re.findall(rf"(?<![\w-]){name}(?:-line|-type)?\s*:([^;!]*)", style) if name in style else []
    return values[-1].strip() if values else ""
