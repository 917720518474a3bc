"""A name, normalised for its type."""

from dataclasses import dataclass

from ...core.extraction import EntityType
from ...core.names import name_words, person_words, split_legal_form
from ...core.text import WORD_LISTS

GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr", "ii": "ii", "iii": "iii", "iv": "iv"}
PROJECT_WORDS = {"project", "programme", "program", "initiative"}
# Types whose names are long and distinctive enough for one wrong letter to be a slip.
FUZZY_TYPES = {EntityType.ORGANIZATION, EntityType.PROJECT}


def _usual_legal_forms() -> dict[str, str]:
    lines = (WORD_LISTS / "legal_forms.txt").read_text(encoding="utf-8").splitlines()
    groups = [line.split() for line in lines if not line.startswith("#")]
    return {spelling: group[0] for group in groups for spelling in group}


USUAL_LEGAL_FORM = _usual_legal_forms()


@dataclass(frozen=True, order=True)
class Name:
    type: EntityType
    words: tuple[str, ...]
    suffix: str = ""  # a person's generation, a company's legal form

    @property
    def letters(self) -> str:
        return "".join(self.words)

    @property
    def key(self) -> str:
        return " ".join([*self.words, self.suffix]).strip()

    @property
    def block(self) -> str:
        """Only names of one block are compared. It depends on the name alone, and on no other."""
        if self.type is EntityType.PERSON:
            return self.words[-1]
        if self.type in FUZZY_TYPES:
            return f"{self.letters[:4]} {self.letters.rstrip('s')[-2:]}"
        return self.letters


def normalise(text: str, type: EntityType) -> Name:
    if type is EntityType.PERSON:
        words, suffix = _person(text)
    elif type is EntityType.ORGANIZATION:
        words, forms = split_legal_form(text)
        suffix = USUAL_LEGAL_FORM[forms[-1]] if forms else ""
    else:
        words, suffix = name_words(text), ""
    if type is EntityType.PROJECT:
        words = [word for word in words if word not in PROJECT_WORDS] or words
    if type is EntityType.DOCUMENT:
        words = [word.lstrip("0") or "0" if word.isdecimal() else word for word in words]
    return Name(type, tuple(words) or (text.strip(),), suffix)


def _person(text: str) -> tuple[list[str], str]:
    before, _, after = text.partition(",")
    family, given = person_words(before), person_words(after)
    is_inverted = len(family) == 1 and given and given[0] not in GENERATIONS  # "Ortiz, Maria"
    words = given + family if is_inverted else person_words(text)
    if len(words) > 1 and words[-1] in GENERATIONS:
        return words[:-1], GENERATIONS[words[-1]]
    return words, ""
