"""Raised and lowered text, written with Unicode's own characters so that it never runs into a figure."""

import re

_PLAIN = "0123456789+-−–=()abcdefghijklmnoprstuvwxyz"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_RAISE, _UNRAISE = str.maketrans(_PLAIN, _RAISED), str.maketrans(_RAISED[::-1], _PLAIN[::-1])
_LOWER = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RAISED_DIGITS = _RAISED[:10]
NOTE_MARK = (
    rf"(?:[{RAISED_DIGITS}]{{1,3}}|[{_RAISED[17:]}])(?:[,⁻] ?[{RAISED_DIGITS}{_RAISED[17:]}]{{1,3}})*(?!\w)"
)
_RAISABLE = re.compile(r"[-−–+]?(?:\d+|[a-pr-z])(?:(?:, ?|[-−–+])(?:\d+|[a-pr-z]))*[-−+]?|[-−+]")
_ENDING = re.compile(r"(?i)st|nd|rd|th|[eè]r?e?s?|[eè]me|[oº]|tm|sm")
_FRACTION = re.compile(rf"(\d?)([{RAISED_DIGITS}]{{1,9}})[/⁄]([₀-₉]+)")
# Ten, a single digit and a short word are bases and units: 10⁶, 2⁸, km².
_MARKED = re.compile(
    rf"(?:(?<=[^\W\d{_RAISED}]{{3}})|(?<=[A-Z][a-z])|(?<=[\d$€£¥.,]\d)(?<!(?<![\d$€£¥.,])10)|(?<=\d[kKMB%])|(?<=\d[.,]\d[mn])|(?<=[$€£¥]\dm))"
    rf"(?={NOTE_MARK}(?! ?[=+×]|[⁺⁻]))"
)
_ANY_RAISED = re.compile(f"[{_RAISED}]")


def raised(text: str) -> str:
    """Write raised text: ⁶ for 6. The ending of 1st stays as it is, and other words are set apart."""
    core = text.strip()
    if _ENDING.fullmatch(core) and core != "e":
        return text.replace("TM", "™").replace("SM", "℠")
    if _RAISABLE.fullmatch(core):
        return text.translate(_RAISE)
    if re.fullmatch(r"[-−]?\d+[./]\d+", core):
        return f"^({core})"
    return f" {text}" if text[:1].isalnum() else text


def lowered(text: str) -> str:
    return text.translate(_LOWER)


def unraised(text: str) -> str:
    return text.translate(_UNRAISE)


def with_notes_apart(text: str) -> str:
    """Set note marks apart: $250 ¹ for $250¹. An exponent stays with its base."""
    if text.isascii() or not _ANY_RAISED.search(text):
        return text
    return _MARKED.sub(" ", _FRACTION.sub(_fraction, text))


def _fraction(found: re.Match[str]) -> str:
    beneath = "".join(str(ord(digit) - ord("₀")) for digit in found[3])
    return f"{found[1]} {unraised(found[2])}/{beneath}".lstrip()
