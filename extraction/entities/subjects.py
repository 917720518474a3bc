"""What a document and each of its passages is about, and for whom the document speaks."""

import re

from ...core.extraction import EntityType, Kind
from ...core.names import is_body, name_key, name_words, split_legal_form
from ...core.text import STOP_WORDS, words
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .candidates import Candidate, Source
from .grouping import Group
from .guesses import described_type
from .lexicon import DESCRIPTORS, head_type, is_generic
from .names import Occurrence
from .signatures import sender_domain, spells_domain
from .trimming import parent_and_body

_QUALIFIER = re.compile(r"\s*\(([^()]*)\)$")
_LIFE_DATES = re.compile(
    r"\(\s?(?:[^()]*[;,] ?)?(?:born|née|died)\b|\([^()]*\d{3,4}\s?[–-][^()]*\d{3,4}\s?\)"
)
_LEAD = re.compile(r"[\"“\s]*(?:The )?([^(,\"”;]+)")
_TITLE_WORD = r"(?!(?i:minutes|meeting|notes|draft|the)\b)[A-Z][A-Za-z&'’-]*"
_TITLE_PART = re.compile(rf"\b{_TITLE_WORD}(?: (?:of |and |& )?{_TITLE_WORD})*")
_WE = re.compile(r"\b(?:[Aa]t NAME,? (?:we|our)|[Ww]e(?:,| here)? at NAME)\b|^NAME and (?:all )?our\b")
_COPULA = re.compile(r" (?:is|was|are|were) (?:an?|the|one|among|\d{4}) ")
_NOT_ABOUT_THEIR_TITLE = (Kind.EMAIL, Kind.CONTRACT, Kind.FILING, Kind.PAPER)
_VALUES = (EntityType.MONEY, EntityType.DATE)
# A note of a few passages without headings or header fields is taken to be about its title.
LONGEST_NOTE = 4


def title_name(profile: Profile, sentences: list[Sentence]) -> str | None:
    """The title without its qualifier, if it names a thing, as an encyclopaedia's titles do."""
    if not profile.has_title or profile.identifier or profile.kind in _NOT_ABOUT_THEIR_TITLE:
        return None
    name = _QUALIFIER.sub("", profile.title)
    opening = _opening(sentences)
    if not words(name) or len(name.split()) > 14 or opening is None:
        return None
    if opening_name(name, sentences):
        return name
    is_note = sentences[-1].passage < LONGEST_NOTE and not any(f.purpose != "title" for f in profile.fields)
    is_plain = not any(s.block.role in (Role.HEADING, Role.ROW) for s in sentences[1:])
    return name if is_note and is_plain and profile.kind is Kind.REFERENCE and not is_generic(name) else None


def opening_name(title: str, sentences: list[Sentence]) -> Candidate | None:
    """The title as the first sentence spells it, in "Ada King Lovelace (1815-1852) was a ..."."""
    opening = _opening(sentences)
    copula = _COPULA.search(opening.text) if opening else None
    if not opening or not copula:
        return None
    place = _place_of_title(title, opening.text[: copula.start()])
    if place is None:
        return None
    start, end = place
    type = _opening_type(opening, copula.end())
    return Candidate(opening, start, end, type or EntityType.CONCEPT, Source.FORM, 0.9 if type else 0.01)


def subject_group(name: str, profile: Profile, opening: Candidate | None, groups: list[Group]) -> Group:
    """The group that the title names. It is added to `groups` if the text never names it."""
    key = name_key(name)
    found = next((g for g in groups if opening in g.members), None)
    found = found or next((g for g in groups if any(name_key(m.text) == key for m in g.members)), None)
    if found is None:
        found = Group(head_type(name) or EntityType.CONCEPT, name)
        groups.append(found)
    qualifier = _QUALIFIER.search(profile.title)
    stated = DESCRIPTORS.get("".join(words(qualifier[1])[-1:])) if qualifier else None
    if stated and found.value is None:
        found.type = stated
    return found


def meeting_body(profile: Profile, sentences: list[Sentence]) -> Candidate | None:
    """The "Audit Committee" of the title "Minutes of the Audit Committee meeting"."""
    line = next((each for each in sentences[:8] if each.text == profile.title), None)
    for name in _TITLE_PART.finditer(line.text) if line and profile.is_meeting else ():
        if line and is_body(name[0]) and len(name[0].split()) > 1:
            return parent_and_body(Candidate(line, *name.span(), EntityType.ORGANIZATION, Source.FORM, 0.9))[
                -1
            ]
    return None


def passage_subjects(occurrences: dict[Sentence, list[Occurrence]], groups: list[Group]) -> dict[int, int]:
    """Find each passage's subject: the one thing in its heading, or its first sentence's subject."""
    subjects: dict[int, int] = {}
    opened: set[int] = set()
    of_section = None
    for sentence, found in occurrences.items():
        named = [o for o in found if groups[o.mention].type not in _VALUES]
        if sentence.block.role is Role.HEADING:
            of_section = named[0].mention if len({o.mention for o in named}) == 1 else None
        if of_section is not None:
            subjects.setdefault(sentence.passage, of_section)
        elif sentence.block.role is Role.PARAGRAPH and sentence.passage not in opened:
            opened.add(sentence.passage)
            agents = [o for o in named if o.span.root.dep_.startswith("nsubj") and not o.is_stand_in]
            if agents:
                subjects.setdefault(sentence.passage, agents[0].mention)
    return subjects


def find_owner(
    sentences: list[Sentence], profile: Profile, groups: list[Group], we: str | None
) -> Group | None:
    if profile.kind in (Kind.CONTRACT, Kind.PAPER):
        return None
    companies = [g for g in groups if g.type is EntityType.ORGANIZATION]
    if declared := profile.filer or we:
        key = name_key(declared)
        return next((g for g in companies if any(name_key(m.text) == key for m in g.members)), None)
    if profile.kind is Kind.EMAIL:
        return _senders_company(profile, companies)
    lines = [s for s in sentences[:8] if _is_letterhead(s)] + [s for s in sentences if _is_running_head(s)][
        :4
    ]
    for line in lines:
        key = name_key(line.text) + " "
        for company in companies:
            if split_legal_form(company.name)[1] and f" {name_key(company.name)} " in f" {key}":
                return company
    return _own_company(sentences, profile, companies) or _speaking_company(profile, companies)


def _speaking_company(profile: Profile, companies: list[Group]) -> Group | None:
    """The one that is named as "we", or whose staff a document speaks to. Being named often is not enough."""
    if profile.is_meeting:
        return None
    speaking = [company for company in companies if any(map(_is_we, company.members))]
    return speaking[0] if len(speaking) == 1 else None


def _is_we(name: Candidate) -> bool:
    text = name.sentence.text
    return bool(_WE.search(f"{text[: name.start]}NAME{text[name.end :]}"))


def _own_company(sentences: list[Sentence], profile: Profile, companies: list[Group]) -> Group | None:
    """The only company in a policy, or the one in the title of a report that says "we"."""
    formal = [company for company in companies if split_legal_form(company.name)[1]]
    if profile.kind is Kind.POLICY:
        return formal[0] if len(formal) == 1 else None
    title = " ".join(name_words(profile.title)) + " "
    titled = [g for g in formal if title.startswith(" ".join(split_legal_form(g.name)[0]) + " ")]
    if profile.kind is Kind.REPORT and len(titled) == 1:
        says_we = any(token.lower_ in ("we", "our") for sentence in sentences for token in sentence.span)
        return titled[0] if says_we else None
    return None


def _is_letterhead(sentence: Sentence) -> bool:
    if sentence.block.role is Role.FIELD:
        return bool(re.match(r"(?i)company|organi[sz]ation|publisher", sentence.text))
    is_prose = any(token.dep_.startswith("nsubj") for token in sentence.span) and sentence.text.endswith(".")
    return sentence.block.role is not Role.ROW and len(sentence.span) <= 30 and not is_prose


def _is_running_head(sentence: Sentence) -> bool:
    return sentence.block.role is Role.FURNITURE and len(sentence.span) <= 30


def _senders_company(profile: Profile, companies: list[Group]) -> Group | None:
    fitting = [company for company in companies if spells_domain(company.name, sender_domain(profile))]
    return fitting[0] if len(fitting) == 1 else None


def _opening(sentences: list[Sentence]) -> Sentence | None:
    return next((sentence for sentence in sentences if sentence.block.role is Role.PARAGRAPH), None)


def _place_of_title(title: str, before_verb: str) -> tuple[int, int] | None:
    start = before_verb.find(title)
    if start >= 0 and not re.search(r"(?i)\b(?:this|of|in|for) $", before_verb[:start]):
        return start, start + len(title)
    lead = _LEAD.match(before_verb)
    if lead and _is_fuller_spelling(lead[1], title.partition(",")[0]):
        return lead.start(1), lead.start(1) + len(lead[1].rstrip())
    return None


def _is_fuller_spelling(lead: str, title: str) -> bool:
    parts, wanted = words(lead), [word for word in words(title) if word not in STOP_WORDS]
    is_name = all(not part.islower() or len(part) <= 3 for part in lead.split()) and len(parts) <= 8
    return (
        is_name
        and bool(wanted)
        and 2 * sum(word in parts for word in wanted) > len(wanted) - (len(wanted) == 2)
    )


def _opening_type(opening: Sentence, predicate: int) -> EntityType | None:
    start = opening.span.start_char + predicate
    noun = next((token for token in opening.span if token.idx >= start and token.dep_ == "attr"), None)
    if noun is not None and noun.lemma_.lower() in DESCRIPTORS:
        return DESCRIPTORS[noun.lemma_.lower()]
    if _LIFE_DATES.search(opening.text[:predicate]):
        return EntityType.PERSON
    return described_type(opening.span[:1])
