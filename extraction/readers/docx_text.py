"""The text of a Word paragraph as it is shown, with its symbols, equations and the fields of a form."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .docx_styles import Styles, is_on, look_of_run, value_of
from .equations import linear
from .office import attribute, local_name, whole_number
from .runs import Look, Run, in_font
from .tickboxes import box

# Fallback repeats a text box for older programs, and rt is a pronunciation above a word.
NOT_SHOWN = {"del", "moveFrom", "Fallback", "pPr", "rt"}
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def runs_of(paragraph: Element, styles: Styles) -> list[Run]:
    return list(_runs(paragraph, styles, value_of(paragraph, "pPr/{*}pStyle")))


def is_placeholder(control: Element) -> bool:
    """Whether it is a content control that still says "Click here to enter text"."""
    return local_name(control) == "sdt" and is_on(control.find("{*}sdtPr/{*}showingPlcHdr"))


def _runs(parent: Element, styles: Styles, style: str | None) -> Iterator[Run]:
    for element in parent:
        name = local_name(element)
        if name == "r":
            stated = styles.of_run(element, style)
            if not is_on(stated.get("vanish")):
                yield Run(_text(element, attribute(stated.get("rFonts"), "ascii")), look_of_run(stated))
        elif name == "oMath":
            marks = element.findall(".//{*}r/{*}rPr/{*}strike")
            is_struck = sum(map(is_on, marks)) >= len(element.findall(".//{*}r"))
            yield Run(_set_apart(linear(element)), Look.STRUCK if is_struck else Look.PLAIN)
        elif name == "sdt" and (checkbox := element.find("{*}sdtPr/{*}checkbox")) is not None:
            yield Run(box(is_on(checkbox.find("{*}checked"))))
        elif name not in NOT_SHOWN and not is_placeholder(element):
            yield from _runs(element, styles, style)


def _set_apart(equation: str) -> str:
    """Put a space before a fraction, so that a 1 before it does not become its first digit."""
    return f" {equation}" if re.match(r"\d+/", equation) else equation


def _text(element: Element, font: str | None) -> str:
    match local_name(element):
        case "t":
            return in_font(element.text or "", font)
        case "sym":
            return _symbol(element)
        case "ffData":
            return _filled(element)
        case name if name in NOT_SHOWN or name in ("txbxContent", "rPr"):
            return ""
        case name:
            return CHARACTERS.get(name) or "".join(_text(child, font) for child in element)


def _symbol(symbol: Element) -> str:
    """Give a symbol's character. An unknown one leaves a mark, or "50 µg" would be read as 50 g."""
    code = attribute(symbol, "char") or ""
    character = chr(int(code, 16)) if re.fullmatch(r"[\dA-Fa-f]{1,4}", code) else "\ufffd"
    return re.sub("[\ue000-\uf8ff]", "\ufffd", in_font(character, attribute(symbol, "font")))


def _filled(field: Element) -> str:
    """What a box or a list shows. A text field has its value in the runs that follow."""
    if (checkbox := field.find("{*}checkBox")) is not None:
        checked = checkbox.find("{*}checked")
        return box(is_on(checkbox.find("{*}default") if checked is None else checked))
    chosen = whole_number(value_of(field, "ddList/{*}result") or value_of(field, "ddList/{*}default"), 0)
    entries = field.findall("{*}ddList/{*}listEntry")[chosen : chosen + 1]
    return "".join(attribute(entry, "val") or "" for entry in entries)
