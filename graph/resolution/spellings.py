"""A spelling, as one or more documents write it, and the full name that they use it for.

Resolution works on these rather than on mentions, so a name costs the same however often it is used.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...core.extraction import EntityType
from ...core.ids import make_id
from ...core.names import name_key
from ..database import Row
from .names import Name, normalise

VALUE_PROPERTIES = ("amount", "currency", "date", "precision")
# People are left out: their short forms share a block with the full name in any case.
TYPES_WITH_SHORT_FORMS = {
    EntityType.ORGANIZATION,
    EntityType.PROJECT,
    EntityType.PRODUCT,
    EntityType.CONCEPT,
    EntityType.LOCATION,
}


@dataclass(eq=False)
class Spelling:
    workspace: str
    type: EntityType
    text: str
    full_text: str
    value: dict[str, Any] = field(default_factory=dict)  # of money or a date
    document: str | None = None  # set if this is a name of that document itself

    @classmethod
    def from_properties(cls, stored: Row) -> "Spelling":
        return cls(
            stored["workspace"],
            EntityType(stored["type"]),
            stored["name"],
            stored["full_name"],
            value_of(stored),
            stored.get("names_document"),
        )

    @cached_property
    def id(self) -> str:
        return make_id(
            self.workspace, "spelling", self.type, self.text, self.full_text, self.name.key, self.document
        )

    @cached_property
    def name(self) -> Name:
        """The full name. Money and dates are known by their value, however it is written."""
        if self.value:
            return Name(self.type, (" ".join(str(part) for part in self.value.values()),))
        return normalise(self.full_text, self.type)

    @cached_property
    def short_form(self) -> Name | None:
        """An acronym or a shortened name, which other documents may use without explaining it."""
        if self.type not in TYPES_WITH_SHORT_FORMS:
            return None
        written = normalise(self.text, self.type)
        return written if written.letters != self.name.letters and not written.suffix else None

    def properties(self) -> Row:
        return {
            "id": self.id,
            "type": self.type.value,
            "name": self.text,
            "full_name": self.full_text,
            "names_document": self.document,
            "block": self._block_id(self.name),
            "short_block": self.short_form and self._block_id(self.short_form),
            **(self.value or self._lookups()),
        }

    def _lookups(self) -> Row:
        """How a question finds it: as written, or without "Dr.", "Ltd" or "Project"."""
        written, bare = name_key(self.text), " ".join(self.name.words)
        return {
            "lookup": lookup_id(self.workspace, written),
            "bare_lookup": lookup_id(self.workspace, bare) if bare != written else None,
        }

    def _block_id(self, name: Name) -> str:
        return make_id(self.workspace, "block", name.type, name.block)


def value_of(properties: Row) -> dict[str, Any]:
    return {key: properties[key] for key in VALUE_PROPERTIES if properties.get(key) is not None}


def lookup_id(workspace: str, key: str) -> str:
    """Finds the spellings with this `name_key`, of whatever type."""
    return make_id(workspace, "lookup", key)
