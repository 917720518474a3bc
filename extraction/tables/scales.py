"""Reads notes such as "(in millions, except per share amounts)", and tells to which cells they apply."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ..language.money import currency_in_note
from .wording import says

WORDS = {1e3: "thousands", 1e6: "millions", 1e9: "billions"}
_SCALE = re.compile(
    r"(?:\bin |\(|[$€£¥] ?|\b(?-i:[A-Z]{3}) )(?P<word>thousand|million|billion)s?\b"
    r"|(?:[$€£¥]|\b(?:USD|EUR|GBP|CHF)) ?(?P<short>k|m|mn|bn)\b"
    r"|(?:\(|\bin |[$€£¥] ?|\b(?-i:[A-Z]{3}) )['’]?(?P<zeros>000)s?\b(?![,.]\d)",
    re.IGNORECASE,
)
# Few texts have any of these, and looking for them is many times as fast.
_HINT = re.compile(r"thousand|million|billion|000|[$€£¥] ?[kmb]|usd|eur|gbp|chf")
_IDIOM = re.compile(r"in \w+s of (?!dollars|euros|pounds|shares|units)[a-z]")
_END_OF_A_NOTE = re.compile(
    r"(?i)\s*(?:$|[^\w\s]|(?:except|unless|throughout|and|as|for|in)\b"
    r"|(?:of )?(?:[\w.]+ ){0,2}"
    r"(?:dollars|euros?|pounds|francs|yen|yuan|rupees|shares|units|(?-i:[A-Z]{3}))\b)"
)
_FACTORS = {"t": 1e3, "k": 1e3, "0": 1e3, "m": 1e6, "b": 1e9}


@dataclass(frozen=True)
class Scales:
    amounts: float = 1.0
    shares: float = 1.0

    def of(self, group: str, label: str, header: str, text: str, is_count: bool) -> float:
        """What the cell's own row or column says comes before what the table says."""
        if "%" in text:
            return 1.0
        for name in (label, header, group):
            if stated := scale_in(name):
                return stated
            if says("shares", name):
                return self.shares
            if says("unscaled", name) or says("unit", name):
                return 1.0
        return 1.0 if is_count else self.amounts


@lru_cache(1024)
def scale_in(text: str) -> float | None:
    found = _HINT.search(text.lower()) and _SCALE.search(text)
    return found and _FACTORS[found[found.lastgroup or 0][0].lower()]


def is_scale_note(text: str) -> bool:
    """Whether it states a scale, as "Sales were (in millions):" does, and "in millions of homes" does not."""
    if not scale_in(text):
        return False
    if any(scale_in(note) and not _IDIOM.search(note) for note in re.findall(r"[(\[][^)\]]*", text)):
        return True
    return any(map(_states_a_scale, re.split(r"(?<=\.) (?=[A-Z])", text)))


def _states_a_scale(sentence: str) -> bool:
    """The scale ends its clause, in a line that is no sentence, or in one that speaks of the figures."""
    found = _SCALE.search(sentence)
    if not found or not _END_OF_A_NOTE.match(sentence, found.end()):
        return False
    before = sentence[: found.start()]
    is_a_title = says("title", before) or says("money", before) or not found[0].lower().startswith("in ")
    is_a_label = not before or (is_a_title and not sentence.endswith("."))
    return (
        is_a_label
        or says("about_figures", sentence)
        or currency_in_note(sentence[found.start() :]) is not None
    )


def without_scale(text: str) -> str:
    """Drop the scale from a label such as: Sales (in millions)."""
    bare = re.sub(r" ?[(\[][^()\[\]]*[)\]]", lambda note: "" if scale_in(note[0]) else note[0], text)
    return _SCALE.sub("", bare).strip()


def with_scale(figure: str, scale: float) -> str:
    """Write a figure with its table's scale: $5 million for $5."""
    return f"{figure} {WORDS[scale].removesuffix('s')}" if scale in WORDS else figure


def in_full(amount: float, currency: str) -> str:
    """Write an amount in full, as £2,400,000 for the 2400 of a column in thousands."""
    gap = " " if currency.isalpha() else ""
    return f"{currency}{gap}{amount:,.2f}".removesuffix(".00")


def read_scales(notes: list[str]) -> Scales:
    """Read the scales from the first of the notes that states one."""
    for note in notes:
        general, _, exception = note.partition("except")
        if amounts := scale_in(general):
            is_excepted = re.search(r"(?<!per )(?<!per-)\bshare", exception, re.IGNORECASE)
            return Scales(amounts, (scale_in(exception) or 1.0) if is_excepted else amounts)
    return Scales()
