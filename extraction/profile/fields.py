"""Header fields: "Author: Ada Lovelace", whether the format marks them or they are only typed that way."""

import re
from dataclasses import dataclass

from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import FIELD_NAMES

# Typed lines count as the document's own header only this near to its start.
HEADER_SENTENCES = 25

PEOPLE = ("people", "recipients", "attendees")
_PURPOSES = {name: purpose for purpose, names in FIELD_NAMES.items() for name in names}
_ANY_NAME = re.compile(r"([^:\n]{1,40}):\s*")
_KNOWN_NAME = re.compile(rf"(?:^|(?<=\s))(?=[A-Z])((?i:{'|'.join(_PURPOSES)}))\.?:\s*")
_NEXT_FIELD = re.compile(r"\s[|·•]\s|\n[A-Z][\w ]{1,25}:")


@dataclass(frozen=True)
class Field:
    name: str
    sentence: Sentence
    start: int  # of the value, within the sentence
    end: int

    @property
    def value(self) -> str:
        return self.sentence.text[self.start : self.end].strip()

    @property
    def plain_name(self) -> str:
        return self.name.casefold().replace("-", " ").replace("_", " ").strip(" .")

    @property
    def purpose(self) -> str | None:
        """The field's group in cues.toml: "author" for From and for Prepared by."""
        return _PURPOSES.get(self.plain_name)


def find_fields(sentences: list[Sentence]) -> list[Field]:
    fields: list[Field] = []
    for position, sentence in enumerate(sentences):
        role = sentence.block.role
        if role is Role.FIELD and (name := _ANY_NAME.match(sentence.text)):
            fields.append(Field(name[1].strip(), sentence, name.end(), len(sentence.text)))
        elif role is Role.FIELD and fields and fields[-1].sentence.text.endswith(">,"):
            fields.append(Field(fields[-1].name, sentence, 0, len(sentence.text)))  # an overlong list goes on
        elif position < HEADER_SENTENCES and role in (Role.PARAGRAPH, Role.HEADING):
            fields += _typed_fields(sentence)
        elif position < HEADER_SENTENCES and len(sentence.block.cells) == 2:
            fields += _row_field(sentence)
    return fields


def first_value(fields: list[Field], purpose: str) -> str | None:
    return next((field.value for field in fields if field.purpose == purpose and field.value), None)


def _typed_fields(sentence: Sentence) -> list[Field]:
    """Find the fields in a line. Several may share it, or have been joined into one."""
    text = sentence.text
    names = list(_KNOWN_NAME.finditer(text))
    if not names or (names[0].start() > 0 and len(names) == 1 and not _NEXT_FIELD.search(text)):
        return []
    fields = []
    for name, end in zip(names, [*(later.start() for later in names[1:]), len(text)], strict=True):
        divider = _NEXT_FIELD.search(text, name.end(), end)
        fields.append(Field(name[1], sentence, name.end(), divider.start() if divider else end))
    return fields


def _row_field(sentence: Sentence) -> list[Field]:
    label, value = sentence.block.cells
    name = sentence.block.text[label.start : label.end].rstrip(": ")
    offset = sentence.span.start_char
    field = Field(name, sentence, value.start - offset, value.end - offset)
    return [field] if field.purpose and field.purpose not in PEOPLE else []
