"""Decides which spellings in one document name the same thing, and what type it has."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ...core.extraction import CalendarDate, Doubt, EntityType, Money
from ...core.names import is_body, name_key, name_words, person_words, split_legal_form
from ...core.places import is_country
from .candidates import Candidate, Source
from .definitions import initials
from .lexicon import FORM_OF_STATE, HEADS, head_type, is_generic
from .vocabulary import Vocabulary

FEWEST_USES_OF_AN_ACRONYM = 4
_VOTES = {Source.STRUCTURE: 100.0, Source.FORM: 20.0, Source.CAPITALS: 0.2}
_PROJECT_WORDS = frozenset({"project", "programme", "program", "initiative"})
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,6}s")
_LOCATIVE = re.compile(r"\b(?:[Ii]n|near) $")
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})


@dataclass(eq=False)
class Group:
    """The places where one thing is named."""

    type: EntityType
    name: str
    members: list[Candidate] = field(default_factory=list)
    value: Money | CalendarDate | None = None

    @property
    def is_certain(self) -> bool:
        return any(member.source <= Source.FORM for member in self.members)

    @property
    def place(self) -> tuple[int, int]:
        """The place where it is first named."""
        return min((each.sentence.passage, each.sentence.start + each.start) for each in self.members)

    @property
    def addresses(self) -> list[str]:
        return sorted({member.address for member in self.members if member.address})

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.name, *(member.text for member in self.members), *self.addresses]))

    @property
    def _is_a_noun(self) -> bool:
        """Whether it is used as a noun: counted, with an article, or with only its capitals for it."""
        if self.type in (EntityType.PERSON, EntityType.LOCATION) or not self.name.istitle():
            return False
        if " " in self.name and all(each.source is Source.CAPITALS for each in self.members):
            return True
        roots = [each.span.root for each in self.members]
        counted = sum(
            root.tag_ in ("NNS", "NNPS") or any(child.dep_ in ("det", "poss") for child in root.lefts)
            for root in roots
        )
        return 2 * counted >= len(roots) > 0

    def doubt(self, vocabulary: Vocabulary) -> Doubt:
        """Rate the doubt that it is a name. A model is as sure of "Data Center" as of any company."""
        sure = [each for each in self.members if each.type is self.type and each.confidence > 0.9]
        # A place that things happen "in" is one, whatever else bears its name.
        is_place = self.type is EntityType.LOCATION and (
            is_country(self.name) or any(_LOCATIVE.search(each.sentence.text[: each.start]) for each in sure)
        )
        if self.is_certain or self.value or is_place:
            return Doubt.NONE
        is_rare_acronym = self.name.isupper() and len(self.members) < FEWEST_USES_OF_AN_ACRONYM
        if not head_type(self.name) and (
            is_rare_acronym or vocabulary.is_plain(self.name) or self._is_a_noun
        ):
            return Doubt.ENTIRE
        return Doubt.SLIGHT if sure and self.type is not EntityType.CONCEPT else Doubt.STRONG

    @property
    def confidence(self) -> float:
        return max((member.confidence for member in self.members), default=0.5)


def group(candidates: list[Candidate], aliases: dict[str, str]) -> list[Group]:
    by_key: dict[object, list[Candidate]] = {}
    for candidate in candidates:
        by_key.setdefault(candidate.value or _key(_long_form(candidate.text, aliases)), []).append(candidate)
    groups = [_group_of(members, aliases) for members in by_key.values()]
    names = sorted((g for g in groups if g.value is None), key=_fullness, reverse=True)
    kept: dict[str, list[Group]] = {}  # by each word of the name, and by its initials
    absorbed: set[Group] = set()
    for short in names:
        if long := _only_fit(short, kept):
            long.members += short.members
            absorbed.add(short)
            continue
        for word in dict.fromkeys([*name_words(short.name), initials(short.name)]):
            kept.setdefault(word, []).append(short)
    return [g for g in groups if g not in absorbed]


def short_forms(candidate: Candidate) -> list[str]:
    """What else it may be called: a surname, a company without its legal form, a project's own word."""
    parts = candidate.text.replace(",", "").split()
    if len(parts) < 2:
        return []
    if candidate.type is EntityType.PERSON and candidate.confidence > 0.8:
        return [parts[0], parts[-1]]
    if candidate.type is EntityType.PROJECT:
        return [" ".join(part for part in parts if part.lower() not in _PROJECT_WORDS)]
    if candidate.type is EntityType.ORGANIZATION and (form := split_legal_form(candidate.text)[1]):
        return [" ".join(parts[: -len(form)]), parts[0]]
    return []


def is_short_person(short: str, long: str) -> bool:
    """Whether one name is short for another, as Ortiz and M. Ortiz are for Maria T. Ortiz."""
    few, many = person_words(short), person_words(long)
    if not few or not many:
        return False
    if len(few) == 1:
        surname = next((word for word in reversed(many) if word not in _GENERATIONS), "")
        return few[0] in (many[0], surname)
    if few[-1] != many[-1]:
        return False
    rest = iter(many)
    return all(any(word in (other, other[0]) for other in rest) for word in few)


def _key(text: str) -> str:
    singular = text[:-1] if _PLURAL_ACRONYM.fullmatch(text) else FORM_OF_STATE.sub("", text)
    return re.sub(r"\b0+(?=\d)", "", name_key(singular))


def _long_form(text: str, aliases: dict[str, str]) -> str:
    return aliases.get(text) or aliases.get(text.removesuffix("s")) or text


def _group_of(members: list[Candidate], aliases: dict[str, str]) -> Group:
    votes: dict[EntityType, float] = {}
    for member in members:
        votes[member.type] = votes.get(member.type, 0) + _vote(member)
    counts = Counter(member.text for member in members)
    name = max(counts, key=lambda text: _naming_order(text, aliases, counts))
    type = max(votes, key=lambda type: votes[type])
    # The models take any acronym for an organisation, but none has a plural or a name in lower case.
    is_lower = name.islower() or (
        name in aliases.values() and " " in name and name[1:].islower() and not head_type(name)
    )
    is_noun = is_lower or any(map(_PLURAL_ACRONYM.fullmatch, counts))
    is_stated = any(member.source <= Source.FORM for member in members)
    if is_noun and (type is EntityType.ORGANIZATION or (type is EntityType.PRODUCT and not is_stated)):
        type = EntityType.CONCEPT
    return Group(type, name, members, members[0].value)


def _naming_order(
    text: str, aliases: dict[str, str], counts: Counter[str]
) -> tuple[bool, bool, bool, int, int]:
    is_long_form = text not in aliases and text.removesuffix("s") not in aliases
    return is_long_form, not _PLURAL_ACRONYM.fullmatch(text), not text.isupper(), counts[text], len(text)


def _vote(member: Candidate) -> float:
    weight = _VOTES.get(member.source, 1.0) * member.confidence
    # CONCEPT is what a name is called when nothing is known of it.
    return weight / 20 if member.type is EntityType.CONCEPT and member.confidence <= 0.5 else weight


def _fullness(named: Group) -> tuple[int, int]:
    return len(name_words(named.name)), len(named.name)


def _only_fit(short: Group, kept: dict[str, list[Group]]) -> Group | None:
    near = list(dict.fromkeys(long for word in name_words(short.name) for long in kept.get(word, ())))
    if short.addresses:
        near = [long for long in near if long.addresses in ([], short.addresses)]
    for fits in (_is_same_company, _is_short_form):
        found = [long for long in near if fits(short, long)]
        if found:
            return found[0] if len(found) == 1 else _main_company(found)
    return None


def _main_company(fitting: list[Group]) -> Group | None:
    """Among a company and its subsidiaries, the bare name means the one that is named far more often."""
    companies = [g for g in fitting if g.type is EntityType.ORGANIZATION and split_legal_form(g.name)[1]]
    if not companies or any(g.type is EntityType.PERSON for g in fitting):
        return None
    main, *others = sorted(companies, key=lambda company: -len(company.members))
    return main if len(main.members) >= 3 * max([1, *(len(other.members) for other in others)]) else None


def _is_same_company(short: Group, long: Group) -> bool:
    if long.type is not EntityType.ORGANIZATION or (short.is_certain and short.type is not long.type):
        return False
    if short.type is EntityType.LOCATION and short.confidence > 0.9:
        return False
    (proper, form), (long_proper, long_form) = split_legal_form(short.name), split_legal_form(long.name)
    return proper == long_proper and (not form or _form_key(form) == _form_key(long_form))


def _form_key(form: list[str]) -> list[str]:
    return [word.replace("limited", "ltd").replace("company", "co")[:3] for word in form]


def _is_short_form(short: Group, long: Group) -> bool:
    if short.is_certain and short.type is not long.type:
        return False
    few, many = name_words(short.name), name_words(long.name)
    if short.name.isupper() and few == [initials(long.name)]:
        return len(few[0]) >= 3 or short.type is long.type is EntityType.LOCATION
    if long.type is EntityType.PROJECT:
        return [w for w in few if w not in _PROJECT_WORDS] == [w for w in many if w not in _PROJECT_WORDS]
    if short.type is EntityType.LOCATION and (short.confidence > 0.9 or long.type is not EntityType.PERSON):
        return False
    if long.type is EntityType.PERSON:
        return is_short_person(short.name, long.name)
    if long.type is EntityType.ORGANIZATION and few == many[-1:] and HEADS.get(few[0]) is long.type:
        return True  # "the Foundation"
    if long.type is EntityType.ORGANIZATION and many[: len(few)] == few and not is_generic(short.name):
        # "Tarn Marine Insurance" is as likely a part of "Tarn Marine" as its full name.
        is_clipped = short.type is EntityType.ORGANIZATION and (
            len(few) == 1 or head_type(long.name) is long.type
        )
        # A text gives the full name first. One that comes later, or names a committee, is a part's.
        is_part = is_body(long.name) or short.name.isupper() or short.place < long.place
        return bool(split_legal_form(long.name)[1]) or (is_clipped and not is_part)
    return False
