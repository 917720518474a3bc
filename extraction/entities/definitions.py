"""What a document defines: acronyms, short names, and terms such as "the Supplier"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...core.extraction import EntityType
from ...core.text import STOP_WORDS, words
from ..sentences import Sentence
from .candidates import Candidate, Source
from .lexicon import head_type, is_generic

_BRACKET = re.compile(r"\(([^()]{2,200})\)")
_QUOTED_TERM = re.compile(r"[\"“]\s?([A-Za-z][^\"“”]{0,50}?)[,.]?\s?[\"”]")
_DEFINED_IN_TEXT = re.compile(
    r"[\"“]([A-Z][^\"“”]{1,50})[\"”],? (?:shall )?(?:means?|includes?|refers? to|has the meaning)"
    r"|(?:referred to (?:herein )?as|hereinafter(?: called)?) (?:the |a )?"
    r"[\"“]([A-Z][^\"“”]{1,50}?)[,.]?[\"”]"
)
_ACRONYM = re.compile(
    r"\(\s?(?:the )?[\"“]?([A-Z][A-Za-z&-]{0,7}[A-Z])s?[\"”]?\s?\)|, or (?:the )?([A-Z]{2,6})s?[,.]"
)
_OR_ACRONYM = re.compile(r", or (?:the )?([A-Z]{2,6})s?[,.]")
_EXPANDED = re.compile(r"\b([A-Z]{2,6})s? \(([A-Za-z][A-Za-z -]{5,80})\)")
# What may stand between a party's name and the bracket that gives it a short one.
_DESCRIPTION = re.compile(
    r"[\s,]*(?:$|\(|(?:an?|with|having|whose|located|of|and its|and their|together|including"
    r"|on behalf|residing|registered|incorporated|organi[sz]ed|for itself|its|or its)\b|\d+ [A-Z])"
)
_PARTIES = (EntityType.ORGANIZATION, EntityType.PERSON)


@dataclass
class Definitions:
    aliases: dict[str, str] = field(default_factory=dict)  # "WHO" is a spelling of its long form
    stand_ins: dict[str, str] = field(default_factory=dict)  # "Supplier" stands for a party
    terms: set[str] = field(default_factory=set)  # "Confidential Information" names nothing


def spelled_out(sentence: Sentence) -> Iterator[Candidate]:
    """The long form before each bracketed acronym. One in lower case is a concept."""
    text = sentence.text
    for match in _ACRONYM.finditer(text):
        start = _start_of_long_form(text[: match.start()].rstrip(), match[1] or match[2])
        if start is not None:
            yield _long_form(sentence, start, text[start : match.start()].rstrip())
    for match in _expansions(text):
        yield _long_form(sentence, match.start(2), match[2])


def _expansions(text: str) -> list[re.Match[str]]:
    """Find acronyms that are spelled out after them, as in: VAT (value added tax)."""
    return [match for match in _EXPANDED.finditer(text) if _start_of_long_form(match[2], match[1]) == 0]


def _long_form(sentence: Sentence, start: int, name: str) -> Candidate:
    type = head_type(name) if name[0].isupper() else None
    source = Source.FORM if type else Source.REPEAT
    return Candidate(sentence, start, start + len(name), type or EntityType.CONCEPT, source, 0.8)


def find_definitions(candidates: dict[Sentence, list[Candidate]]) -> Definitions:
    definitions = Definitions()
    for sentence, found in candidates.items():
        text = sentence.text
        names = [candidate for candidate in found if candidate.value is None]
        previous_end = 0
        for bracket in _BRACKET.finditer(text):
            before = [name for name in names if previous_end <= name.start and name.end <= bracket.start()]
            if _define(definitions, bracket, before):
                previous_end = bracket.end()
        for name in names:
            if (gloss := _OR_ACRONYM.match(text, name.end)) and _is_short_for(gloss[1], name.text):
                definitions.aliases.setdefault(gloss[1], name.text)
        for match in _expansions(text):
            definitions.aliases.setdefault(match[1], match[2])
        for match in _DEFINED_IN_TEXT.finditer(text):
            if match[2] and "(" not in text[: match.start()].rpartition(")")[2]:
                before = [name for name in names if name.end <= match.start()]
                _define_term(definitions, match[2], _party(before, text), None)
            else:
                definitions.terms.add(match[1] or match[2])
    definitions.terms -= definitions.aliases.keys()
    return definitions


def initials(name: str) -> str:
    return "".join(word[0] for word in words(name) if word not in STOP_WORDS)


def _define(definitions: Definitions, bracket: re.Match[str], before: list[Candidate]) -> bool:
    text = bracket.string
    adjacent = before[-1] if before and not text[before[-1].end : bracket.start()].strip(" ,.") else None
    terms = _QUOTED_TERM.findall(bracket[1])
    if not terms:
        term = bracket[1].strip().removeprefix("the ")
        if not (adjacent and term[:1].isupper() and len(term.split()) <= 3):
            return False
        if _is_short_for(term, adjacent.text) or (
            adjacent.type in _PARTIES and bracket[1].startswith("the ")
        ):
            _define_term(definitions, term, adjacent, adjacent)
            return True
        return False
    is_for_several = re.search(r"(?i)\b(?:each|collectively|together)\b.*part(?:y|ies)", bracket[1])
    for term in terms:
        origin = next((name for name in before if _is_short_for(term, name.text) and name.text != term), None)
        if adjacent and term.isupper() and _is_short_for(term, adjacent.text) and not is_generic(term):
            definitions.aliases.setdefault(term, adjacent.text)
        elif origin and origin.type in _PARTIES and not is_generic(term):
            definitions.aliases.setdefault(term, origin.text)
        else:
            party = (
                None if is_for_several and "part" in term.lower() else _party(before, text[: bracket.start()])
            )
            _define_term(definitions, term, party, adjacent)
    return True


def _define_term(
    definitions: Definitions, term: str, party: Candidate | None, adjacent: Candidate | None
) -> None:
    named = party or adjacent
    if is_generic(term) or named is None or is_generic(named.text):
        definitions.terms.add(term)
        if party and _is_role(term):
            definitions.stand_ins.setdefault(term, party.text)
    elif named is adjacent or _is_short_for(term, named.text) or term.isupper():
        definitions.aliases.setdefault(term, named.text)
    else:
        definitions.terms.add(term)


def _is_role(term: str) -> bool:
    """Whether a defined term is a party's role, unlike "Agreement", which may follow a name by chance."""
    return bool(
        re.search(
            r"(?i)(?:[eo]r|ee|[ae]nt|ive|company|corporation|party|bank|firm|group|^we|^us|^you)$", term
        )
    ) and (not re.search(r"(?i)ment$|letter|offer|merger|order", term))


def _party(before: list[Candidate], text: str) -> Candidate | None:
    """The person or company that the words up to the bracket describe."""
    parties = [name for name in before if name.type in _PARTIES and not is_generic(name.text)]
    parties = [
        name for name in parties if _DESCRIPTION.match(text[name.end :]) and len(text) - name.end < 300
    ]
    formal = [name for name in parties if name.source <= Source.FORM]
    # The names after the first are those of its address.
    parties = [
        name for name in parties if not re.search(r"(?:\d|\bat|\bof) $", text[: name.start])
    ] or parties
    return formal[-1] if formal else next(iter(parties), None)


def _is_short_for(term: str, name: str) -> bool:
    short, long = words(term), words(name)
    if not short or not long:
        return False
    if set(short) <= set(long):
        return True
    letters = "".join(short).removesuffix("s") if term[-1] == "s" else "".join(short)
    is_acronym = sum(map(str.isupper, term)) >= 2 and len(short) <= 2 and letters[:1] == long[0][0]
    if len(long) == 2 and long[1][0] not in letters:
        return False
    rest = iter("".join(long))
    return is_acronym and all(letter in rest for letter in letters)


def _start_of_long_form(before: str, acronym: str) -> int | None:
    wanted = [letter.lower() for letter in acronym if letter.isupper()]
    for word in reversed(list(re.finditer(r"[^\W\d_][\w'’]*|(?<![A-Z])\.|[^\s\w&.-]|\d+", before[-150:]))):
        if word[0][0].lower() == wanted[-1] and (len(wanted) > 1 or word[0].lower() not in STOP_WORDS):
            wanted.pop()
            if not wanted:
                return max(0, len(before) - 150) + word.start()
        elif word[0].lower() not in STOP_WORDS and word[0] != "based":
            break
    return None
