"""A spelling, as one or more documents write it, and the full name that they use it for.

Resolution works on these rather than on mentions, so a name costs the same however often it is used.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...core.extraction import Doubt, EntityType
from ...core.ids import make_id
from ...core.names import ADDRESS, name_key
from ...core.works import Work, family_name
from ..database import Row
from .identities import Edition, Identity
from .names import SHORTEST_ACRONYM, Name, normalise

VALUE_PROPERTIES = ("amount", "currency", "date", "precision")


@dataclass(eq=False)
class Spelling:
    workspace: str
    type: EntityType
    text: str
    full_text: str
    value: dict[str, Any] = field(default_factory=dict)  # of money or a date
    document: str | None = None  # set if this is a name of that document itself
    employers: tuple[str, ...] = ()  # as its document gives them
    work: Work | None = None
    apart_in: str | None = None
    addresses: tuple[str, ...] = ()
    doubt: Doubt = Doubt.NONE

    @classmethod
    def from_properties(cls, stored: Row) -> "Spelling":
        spelling = cls(
            stored["workspace"],
            EntityType(stored["type"]),
            stored["name"],
            stored["full_name"],
            value_of(stored),
            stored.get("names_document"),
            tuple(stored.get("employers", ())),
            Work.from_properties(stored["full_name"], stored),
            stored.get("apart_in"),
            tuple(stored.get("addresses", ())),
            Doubt(stored.get("doubt", 0)),
        )
        spelling.id = stored["id"]
        return spelling

    @cached_property
    def id(self) -> str:
        details = [*self.employers, self.apart_in, repr(self.work), *self.addresses]
        marks = [] if self.identity.is_plain and not self.work else details
        parts = self.type, self.text, self.full_text, self.name.key, self.document, *marks
        parts += (self.doubt.name,) if self.doubt else ()
        return make_id(self.workspace, "spelling", *parts)

    @cached_property
    def name(self) -> Name:
        """The full name. Money and dates are known by their value, however it is written."""
        if self.value:
            return Name(self.type, (" ".join(str(part) for part in self.value.values()),))
        name = normalise(self.full_text, self.type)
        # One "Ana" or "J. Smith" is told from the next by the address alone.
        is_partial = len(name.words) == 1 or len(name.words[0]) == 1
        return Name(self.type, self.addresses[:1]) if self.addresses and is_partial else name

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.name, self.employers, _edition(self.work), self.apart_in or "", self.addresses)

    @cached_property
    def short_form(self) -> Name | None:
        """A part of a person's name, an acronym or a shortened name, which other documents may use alone."""
        if self.type is EntityType.PERSON:
            written = normalise(self.text, self.type).words
            part = written if written == self.name.words[:1] else self.name.words[-1:]
            return Name(self.type, part) if len(self.name.words) > 1 else None
        if self.type not in SHORTEST_ACRONYM:
            return None
        written = normalise(self.text, self.type)
        return written if written.letters != self.name.letters and not written.suffix else None

    @cached_property
    def letters(self) -> str | None:
        """What it has in common with the same name under another type."""
        if self.value or self.document or self.name.is_address:
            return None
        if self.short_form and self.type is not EntityType.PERSON:
            return self.short_form.letters
        return self.name.letters

    @cached_property
    def block(self) -> str:
        return self.block_of(self.name)

    def block_of(self, name: Name) -> str:
        return make_id(self.workspace, "block", name.type, name.block)

    def properties(self) -> Row:
        identity, name = self.identity, self.name
        return {
            "id": self.id,
            "type": self.type.value,
            "name": self.text,
            "full_name": self.full_text,
            "names_document": self.document,
            "employers": list(self.employers) or None,
            "apart_in": self.apart_in,
            "addresses": list(self.addresses) or None,
            "doubt": int(self.doubt) or None,
            "name_id": identity.name_id(self.workspace),
            "namesake_id": None if identity.is_plain else identity.id(self.workspace),
            "block": self.block,
            "short_block": self.short_form and self.block_of(self.short_form),
            "initials_block": name.initials and self.block_of(name.initials),
            "outline_key": self._key("outline", name.outline),
            "doi_key": self._key("doi", identity.edition.doi),
            "arxiv_key": self._key("arxiv", identity.edition.arxiv),
            "address_key": self._key("address", self.text.lower() if ADDRESS.fullmatch(self.text) else None),
            "letters_key": self.letters and make_id(self.workspace, "letters", self.letters),
            **(self.work.properties() if self.work else {}),
            **(self.value or self._lookups()),
        }

    def _lookups(self) -> Row:
        """How a question finds it: as written, or without "Dr.", "Ltd" or "Project"."""
        written, bare = name_key(self.text), " ".join(self.name.words)
        return {
            "lookup": lookup_id(self.workspace, written),
            "bare_lookup": lookup_id(self.workspace, bare) if bare != written else None,
        }

    def _key(self, kind: str, value: str | None) -> str | None:
        return make_id(self.workspace, kind, self.type, value) if value else None


def _edition(work: Work | None) -> Edition:
    if work is None:
        return Edition()
    author = name_key(family_name(work.authors[0])).split()[-1] if work.authors else ""
    return Edition(work.year or 0, author, work.doi or "", work.arxiv or "")


def value_of(properties: Row) -> dict[str, Any]:
    return {key: properties[key] for key in VALUE_PROPERTIES if properties.get(key) is not None}


def lookup_id(workspace: str, key: str) -> str:
    """Finds the spellings with this `name_key`, of whatever type."""
    return make_id(workspace, "lookup", key)
