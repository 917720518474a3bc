"""The people in a header field or a list: `"Ruiz, Ana" <ana@tarn.example>; Jan de Wit (Chair)`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...core.extraction import EntityType
from ...core.names import ADDRESS, DEGREES, is_body, split_legal_form
from ...core.text import words
from ..profile.fields import Field
from .candidates import Candidate, Source
from .lexicon import CONNECTORS, NOT_AN_AUTHOR, ROLE_MAILBOXES, head_type, is_generic
from .roles import is_role

_ASIDE = r"<[^<>]*>|\([^()]*\)|\[[^\[\]]*\]"
_NICKNAME = r"(?<=\w )[‘“']\w+[’”'](?= \w)"
_ITEM = re.compile(rf'(?:"(?:\\.|[^"])*"|{_ASIDE}|(?!\s(?:and|&|-)\s)[^,;|\n·–—])+')
_SUFFIX = re.compile(r"[JS]r\.?|I{2,3}|Inc\.?|LLC|Ltd\.?")
_AFTER_THE_NAME = re.compile(r" (?:via|on behalf of|[|@/–—-]) .*")
_UNIT_OF = re.compile(r", an? (?:division|unit|subsidiary) of ")


@dataclass(frozen=True)
class _Item:
    start: int
    end: int
    text: str

    @property
    def address(self) -> str | None:
        """The last: a display name may repeat it, or give another."""
        return next(reversed(ADDRESS.findall(self.text)), None)

    @property
    def display_name(self) -> str:
        outside = ADDRESS.sub("", re.sub(rf"{_ASIDE}|{_NICKNAME}", "", self.text))
        comment = re.search(r"@\S+ \(([^()]+)\)", self.text)
        name = re.sub(r'["\\]', "", outside).strip(" '") or (comment[1] if comment else "")
        name = re.sub(r"^(?:and|&) |(?<=[a-z]{4})\.$", "", _AFTER_THE_NAME.sub("", name))
        return " ".join(name.strip(" ',").split())


def listed_people(field: Field, is_header: bool) -> Iterator[Candidate]:
    """Find the people in a field. With `is_header`, a comma may stand within a name."""
    text = field.sentence.text
    for item in _items(text, field.start, field.end, is_header or ";" in field.value):
        written, address = item.display_name, item.address
        type, name = _read(written, address, is_unit=bool(_UNIT_OF.match(text, item.end)))
        if type is None:
            continue
        shown = written if written and written in item.text else address or item.text
        start = text.index(shown, item.start)
        # A relay sends for many people, from one address.
        own = address if type is EntityType.PERSON and " via " not in item.text else None
        found = Candidate(field.sentence, start, start + len(shown), type, Source.STRUCTURE, 0.95)
        yield replace(found, full_name=name, address=own and own.lower())


def looks_like_a_person(text: str) -> bool:
    parts = text.replace(",", " ").split()
    if not 1 <= len(parts) <= 6 or re.search(r"[\d:]", text) or is_generic(text):
        return False
    return all(not part.islower() or part in CONNECTORS for part in parts) and not text.islower()


def _items(text: str, start: int, end: int, may_be_inverted: bool) -> list[_Item]:
    items: list[_Item] = []
    for match in _ITEM.finditer(text, start, end):
        item = _Item(*match.span(), match[0])
        last = items[-1] if items and text[items[-1].end : item.start] == "," else None
        if last and _is_one_name(last, item, may_be_inverted):
            items[-1] = _Item(last.start, item.end, text[last.start : item.end])
        elif len(ADDRESS.findall(item.text)) > 1 and not re.search(r"[<(\[]", item.text):
            found = ADDRESS.finditer(text, item.start, item.end)
            items += [_Item(*each.span(), each[0]) for each in found]
        elif item.text.strip():
            items.append(item)
    return items


def _is_one_name(first: _Item, second: _Item, may_be_inverted: bool) -> bool:
    """Whether two items are one name that a comma has split, such as "Ruiz, Ana" without quotes."""
    before, after = first.display_name, second.display_name
    if first.address or not after:
        return False
    if _is_suffix(after):
        return True
    family, given = (
        [word for word in name.split() if word.lower() not in CONNECTORS and len(word.rstrip(".")) > 1]
        for name in (before, after)
    )
    is_short = len(family) == 1 or len(given) == 1
    return may_be_inverted and is_short and "," not in before and not is_role(after)


def _is_suffix(text: str) -> bool:
    return bool(_SUFFIX.fullmatch(text)) or text.replace(".", "").lower() in DEGREES


def _read(written: str, address: str | None, is_unit: bool) -> tuple[EntityType | None, str]:
    """Tell an item's type and name. A job title, a mailing list or a program has no type."""
    if address and not written:
        return _from_address(address)
    if address and _is_named_after(address, written):
        return EntityType.PERSON, _in_order(written.title() if written.islower() else written)
    if (
        is_unit
        or split_legal_form(written)[1]
        or head_type(written) is EntityType.ORGANIZATION
        or is_body(written)
    ):
        return None if is_generic(written) else EntityType.ORGANIZATION, written
    name = _in_order(written.title() if address and written.islower() else written)
    if address and _is_shared(address) and _is_only_its_host(name, address):
        return None, name
    if looks_like_a_person(name) and not NOT_AN_AUTHOR.search(name) and not is_role(name):
        return EntityType.PERSON, name
    return _from_address(address) if address and is_role(name) else (None, name)


def _in_order(name: str) -> str:
    """Put the given name first: Ana Ruiz for "Ruiz, Ana" and for RUIZ Ana."""
    family, _, given = name.partition(", ")
    if given and not _is_suffix(given):
        name = (
            family if is_role(given) or len(given.split()) > 1 < len(family.split()) else f"{given} {family}"
        )
    elif (shouted := re.fullmatch(r"([^\Wa-z]{4,}) (\w+)", name)) and shouted[2].istitle():
        name = f"{shouted[2]} {shouted[1]}"
    return " ".join(word.title() if word.isupper() and len(word) > 3 else word for word in name.split())


def _from_address(address: str) -> tuple[EntityType | None, str]:
    """Name a mailbox: by the name that "ana.ruiz@" spells, or else by its address."""
    if _is_shared(address):
        return None, address
    parts = re.split(r"[._]", address.partition("@")[0].partition("+")[0])
    is_a_name = len(parts) == 2 and all(part.isalpha() and len(part) > 1 for part in parts)
    return EntityType.PERSON, " ".join(parts).title() if is_a_name else address.lower()


def _is_named_after(address: str, name: str) -> bool:
    """Whether the address is made from the name, which shows that Will Page is a person."""
    parts, (mailbox, _, host) = words(name), address.lower().partition("@")
    if len(parts) != 2 or split_legal_form(name)[1] or NOT_AN_AUTHOR.search(name) or is_body(name):
        return False
    given, family = parts
    is_a_desk = given in host or (is_generic(name) and (given.endswith("s") or is_role(name)))
    forms = given, given + family, given[0] + family, given[0] + family[0]
    return not is_a_desk and ROLE_MAILBOXES.isdisjoint(parts) and re.sub(r"[._]", "", mailbox) in forms


def _is_shared(address: str) -> bool:
    mailbox = address.partition("@")[0].lower()
    is_made_of_words = len(mailbox) > 3 and is_generic(mailbox)
    return is_made_of_words or mailbox in ROLE_MAILBOXES or bool(NOT_AN_AUTHOR.search(mailbox))


def _is_only_its_host(name: str, address: str) -> bool:
    """Whether a name such as Tarn Support says no more than its address."""
    known = address.lower().replace("-", "")
    own = [word for word in words(name) if not is_generic(word)]
    # People have domains of their own too: "Ana Ruiz <mail@anaruiz.example>".
    is_vanity = len(own) > 1 and known.partition("@")[0] not in ROLE_MAILBOXES
    return not is_vanity and all(word in known for word in own)
