"""What a document lends to a sentence that leaves it unsaid: a subject, a period and a scope."""

from dataclasses import dataclass, field

from ...core.extraction import EntityType, Kind
from ...core.names import name_key, split_legal_form
from ..entities.names import Names, Occurrence
from ..language.dates import find_dates
from ..language.measures import heading_terms
from ..language.periods import Period, read_period
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .cues import has

# In a document with more sentences, the same words mean different things under different headings.
LONG_DOCUMENT = 80
TOPICS = (EntityType.PROJECT, EntityType.PRODUCT)
ACTORS = (*TOPICS, EntityType.ORGANIZATION, EntityType.PERSON)


@dataclass
class Context:
    """What is known at a place in a document. `enter` each sentence in turn."""

    profile: Profile
    names: Names
    length: int  # in sentences
    own_period: Period | None  # of a periodic report or filing
    speaker: int | None  # who "we" is
    owner: int | None  # whose figures and rules these are: the speaker, or else the only company named
    title_topic: int | None = None
    section_topic: int | None = None
    paragraph_topic: int | None = None
    paragraph_period: Period | None = None
    section_period: Period | None = None
    section_place: int | None = None
    paragraph: list[Sentence] = field(default_factory=list, repr=False)  # so far
    _previous: Sentence | None = field(default=None, repr=False)

    @classmethod
    def of(cls, sentences: list[Sentence], profile: Profile, names: Names) -> "Context":
        speaker = names.owner if names.owner is not None else _only_company(profile, names, in_title=True)
        owner = speaker if speaker is not None else _only_company(profile, names, in_title=False)
        if speaker is not None and _writes_of_another(speaker, names):
            owner = None
        return cls(profile, names, len(sentences), _own_period(profile), speaker, owner)

    @property
    def is_long(self) -> bool:
        return self.length > LONG_DOCUMENT

    @property
    def owner_name(self) -> str | None:
        if self.owner is None:
            return None
        return " ".join(split_legal_form(self.names.mentions[self.owner].name)[0])

    @property
    def implied_subject(self) -> int | None:
        topics = (self.paragraph_topic, self.section_topic, self.title_topic)
        return next((topic for topic in topics if topic is not None), self._likely_owner())

    def _likely_owner(self) -> int | None:
        """Guess whose figures these are."""
        # A note's only company may be a supplier, and its places not that one's.
        named = self.names.occurrences[self._previous] if self._previous else []
        names_a_place = any(self.type_of(name) is EntityType.LOCATION for name in named)
        return None if names_a_place and self.speaker is None else self.owner

    def type_of(self, occurrence: Occurrence) -> EntityType:
        return self.names.mentions[occurrence.mention].type

    def enter(self, sentence: Sentence) -> None:
        previous, self._previous = self._previous, sentence
        if previous is None or previous.block is not sentence.block:
            self.paragraph_topic = self.paragraph_period = None
            self.paragraph = []
        else:
            self._remember(previous)
        self.paragraph.append(sentence)
        if sentence.block.role is Role.HEADING:
            self.section_period = _only_period(sentence.text)
            self.section_topic = self._topic(sentence, (*TOPICS, EntityType.ORGANIZATION))
            if sentence.text == self.profile.title:
                self.title_topic = self._topic(sentence, TOPICS)
            else:
                self.section_place = self._topic(sentence, (EntityType.LOCATION,))

    def scope(self, sentence: Sentence, subject_is_implied: bool) -> tuple[str, ...]:
        terms: set[str] = set()
        is_anonymous = subject_is_implied and self.owner is None
        if self.profile.kind is Kind.PAPER or (self.is_long and is_anonymous):
            terms |= heading_terms(self.profile.title)
        if self.is_long and (subject_is_implied or self.profile.kind is Kind.FILING):
            terms |= heading_terms(sentence.section or "")
        if subject_is_implied and self.section_place is not None:
            terms |= heading_terms(self.names.mentions[self.section_place].name)
        return tuple(sorted(terms))

    def _remember(self, sentence: Sentence) -> None:
        if (topic := self._topic(sentence, TOPICS)) is not None:
            self.paragraph_topic = topic
        if find_dates(sentence.text):
            self.paragraph_period = _only_period(sentence.text)

    def _topic(self, sentence: Sentence, types: tuple[EntityType, ...]) -> int | None:
        named = {found.mention for found in self.names.occurrences[sentence] if self.type_of(found) in types}
        return named.pop() if len(named) == 1 else None


def _only_company(profile: Profile, names: Names, in_title: bool) -> int | None:
    if profile.kind in (Kind.CONTRACT, Kind.PAPER):
        return None
    title = f" {name_key(profile.title)} "
    # A company that is named only in a table is one of several there.
    in_prose = {
        name.mention
        for sentence, found in names.occurrences.items()
        if sentence.block.role is not Role.ROW
        for name in found
    }
    companies = []
    for number, mention in enumerate(names.mentions):
        proper, legal_form = split_legal_form(mention.name)
        is_placed = f" {' '.join(proper)} " in title if in_title else number in in_prose
        if mention.type is EntityType.ORGANIZATION and legal_form and is_placed:
            companies.append(number)
    return companies[0] if len(companies) == 1 else None


def _writes_of_another(speaker: int, names: Names) -> bool:
    """Whether the speaker is named only in the byline, and writes of another company, as an auditor does."""
    lines = [
        sentence
        for sentence, found in names.occurrences.items()
        if any(name.mention == speaker and not name.is_stand_in for name in found)
    ]
    companies = [each for each in names.mentions if each.type is EntityType.ORGANIZATION]
    is_only_author = bool(lines) and all(has("byline", line.text) for line in lines)
    return is_only_author and sum(bool(split_legal_form(each.name)[1]) for each in companies) > 1


def _own_period(profile: Profile) -> Period | None:
    if profile.kind is Kind.FILING:
        return Period(profile.date, None) if profile.date else None
    title = profile.title.replace("_", " ")
    if profile.kind is not Kind.REPORT and not has("periodic_title", title):
        return None
    return _only_period(title)


def _only_period(text: str) -> Period | None:
    dates = find_dates(text)
    return read_period(text, dates[0]).period if len(dates) == 1 else None
