"""Writes an equation on one line: "2/3", "(a+b)/2", "10⁶". It takes Office's markup, and MathML."""

import re
from xml.etree.ElementTree import Element

from ..language.marks import lowered, raised
from .office import attribute, local_name

_TEXT = {"t", "mi", "mn", "mo", "mtext", "ms"}
_NOT_SHOWN = re.compile(r".*Pr|annotation.*|del|mphantom")
_ROWS = {"eqArr": "; ", "m": "; ", "mr": ", ", "mtable": "; ", "mtr": ", ", "oMathPara": "; ", "func": " "}


def linear(element: Element) -> str:
    name = local_name(element)
    if name in _TEXT:
        return "".join(element.itertext())
    parts = [linear(child) for child in element if not _NOT_SHOWN.fullmatch(local_name(child))]
    match name, parts:
        case (("f" | "mfrac"), [above, beneath]):
            return f" {_grouped(above)}/{_grouped(beneath)} "
        case (("sSup" | "msup" | "limUpp"), [base, upper]):
            return base + _upper(upper)
        case (("sSub" | "msub" | "limLow" | "munder"), [base, lower]):
            return base + _lower(lower)
        case (("sSubSup" | "msubsup" | "munderover"), [base, lower, upper]):
            return base + _lower(lower) + _upper(upper)
        case ("rad", [degree, within]) | ("mroot", [within, degree]):
            return f" {raised(degree)}√{_grouped(within)}"
        case "nary", [lower, upper, within]:
            return f"{_stated(element, 'chr', '∫')}{_lower(lower)}{_upper(upper)} {within}"
        case _:
            return _joined(element, parts)


def _joined(element: Element, parts: list[str]) -> str:
    name = local_name(element)
    if name in ("d", "mfenced"):
        within = _stated(element, "sepChr", ",").join(each.strip() for each in parts)
        return f"{_stated(element, 'begChr', '(')}{within}{_stated(element, 'endChr', ')')}"
    text = _ROWS.get(name, "").join(parts)
    if name in ("oMath", "math"):
        return re.sub(r"(?<=[(=]) | (?=[)=])", "", " ".join(text.split()))
    return f"√{_grouped(text)}" if name == "msqrt" else text


def _stated(element: Element, name: str, default: str) -> str:
    stated = attribute(element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}"), "val")
    return default if stated is None else stated


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\w.,]*|\([^()]*\)", text) else f"({text})"


def _upper(text: str) -> str:
    return raised(text) if re.fullmatch(r"[-−+]?\d*|[in]", text) else f"^{_grouped(text)}"


def _lower(text: str) -> str:
    return lowered(text) if text.isdecimal() or not text else f"_{_grouped(text)}"
