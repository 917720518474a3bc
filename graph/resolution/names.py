"""A name, normalised for its type, and the keys that it is filed under. Each depends on the name alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...core.extraction import EntityType
from ...core.names import ADDRESS, name_words, person_words, split_legal_form
from ...core.text import WORD_LISTS, word_list

WORDS = Path(__file__).parent / "words"
SMALL_WORDS = word_list(WORDS / "small.txt")
GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr", "ii": "ii", "iii": "iii", "iv": "iv"}
PROJECT_WORDS = {"project", "programme", "program", "initiative"}
# Types whose names are long and distinctive enough for one wrong letter to be a slip.
FUZZY_TYPES = {EntityType.ORGANIZATION, EntityType.PROJECT}
SHORTEST_WORD_WITH_A_SLIP = 6
# The types that have acronyms, and the fewest letters of one that is safe to join by initials alone.
SHORTEST_ACRONYM = {
    EntityType.ORGANIZATION: 3,
    EntityType.PROJECT: 3,
    EntityType.PRODUCT: 4,
    EntityType.CONCEPT: 4,
    EntityType.LOCATION: 2,
}

_PLURAL_ACRONYM = re.compile(r"(?<=[A-Z]{3})s$")

Outcome = tuple[Literal["same", "review", "different"], str]  # with its reason


def word_groups(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


USUAL_LEGAL_FORM = {form: group[0] for group in word_groups(WORD_LISTS / "legal_forms.txt") for form in group}


@dataclass(frozen=True, order=True)
class Name:
    type: EntityType
    words: tuple[str, ...]
    suffix: str = ""  # a person's generation, a company's legal form

    @property
    def letters(self) -> str:
        return "".join(self.words)

    @property
    def is_address(self) -> bool:
        return "@" in self.words[0]

    @property
    def key(self) -> str:
        return " ".join([*self.words, self.suffix]).strip()

    @property
    def block(self) -> str:
        """Names that may be the same outright share it. A short form has a block of its own."""
        if self.type is EntityType.PERSON and len(self.words) > 1:
            return f"{self.words[0][:2]} {self.words[-1]}"
        return self.letters

    @property
    def outline(self) -> str | None:
        """What a slip leaves unchanged: the short words, and the ends of the long ones."""
        if len(self.words) < 2:
            return None
        if self.type is EntityType.CONCEPT:  # a plural only: absorption is not adsorption
            return self.letters.removesuffix("s")
        return " ".join(map(_outline, self.words)) if self.type in FUZZY_TYPES else None

    @property
    def initials(self) -> "Name | None":
        """The name by its initials: J. Smith for John Smith, and WHO for the World Health Organization."""
        if self.type is EntityType.PERSON:
            *given, family = self.words
            return Name(self.type, (given[0][0], family)) if given and len(given[0]) > 1 else None
        letters = "".join(word[0] for word in self.words if word not in SMALL_WORDS)
        if self.type in SHORTEST_ACRONYM and len(letters) >= SHORTEST_ACRONYM[self.type]:
            return Name(self.type, (letters,)) if letters.isalpha() else None
        return None


def _outline(word: str) -> str:
    return word if len(word) < SHORTEST_WORD_WITH_A_SLIP else f"{word[0]}-{word.rstrip('s')[-2:]}"


def is_within(few: Sequence[str], many: Sequence[str]) -> bool:
    """Whether `many` has all of `few`, in their order, with or without others between them."""
    remaining = iter(many)
    return all(each in remaining for each in few)


def is_acronym(text: str) -> bool:
    """Whether it is written as an acronym, as WHO is and Who is not."""
    bare = text.removeprefix("the ").removeprefix("The ").removesuffix("'s").removesuffix("s").strip()
    return bare.isupper() and " " not in bare.replace(". ", ".")


def normalise(text: str, type: EntityType) -> Name:
    if type is EntityType.PERSON and ADDRESS.fullmatch(text):
        return Name(type, (text.lower(),))
    if type is EntityType.PERSON:
        words, suffix = _person(text)
    elif type is EntityType.ORGANIZATION:
        words, forms = split_legal_form(text)
        suffix = USUAL_LEGAL_FORM[forms[-1]] if forms else ""
    else:
        words, suffix = name_words(_PLURAL_ACRONYM.sub("", text)), ""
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
