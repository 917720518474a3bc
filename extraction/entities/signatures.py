"""The signature beneath a mail: the company for which its sender writes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.extraction import EntityType
from ...core.names import ADDRESS, name_words, person_words, split_legal_form
from ..profile import Profile
from ..sentences import Sentence
from .candidates import Candidate, Source
from .lexicon import head_type, is_generic
from .people import listed_people, looks_like_a_person
from .roles import is_role

_PART = re.compile(r"(?:(?! at | [–—-] )[^,|·•\n])+(?:, (?:Inc|LLC|Ltd)\b\.?)?")


def own_signature(sentences: list[Sentence], profile: Profile) -> list[Sentence]:
    """Find the sender's signature, from the line with their name. A forward ends in someone else's."""
    sender = next(listed_people(profile.sender, True), None) if profile.sender else None
    sender = sender and with_signed_name(sender, sentences)
    names = {word for word in person_words(sender.text) if len(word) > 1} if sender else set()
    lines = [sentence for sentence in sentences if sentence.block.is_signature]
    for position, line in enumerate(lines):
        if names.intersection(person_words(line.text)[:4]):
            return lines[position:][:6]
    return []


def with_signed_name(sender: Candidate, sentences: list[Sentence]) -> Candidate:
    """Give a sender who has only an address the name in the signature, if the address is made from it."""
    mailbox = sender.text.partition("@")[0] if "@" in sender.text else ""
    for line in [sentence.text for sentence in sentences if sentence.block.is_signature][:3]:
        parts = person_words(line)
        if (
            2 <= len(parts) <= 3
            and looks_like_a_person(line)
            and any(len(w) > 2 and w in mailbox for w in parts)
        ):
            return replace(sender, full_name=line)
    return sender


def parts_of(line: Sentence) -> list[re.Match[str]]:
    """Split a line such as "Head of Sales | Tarn Ltd" into its parts."""
    trimmed = (
        re.compile(r"(?:at )?([^\s–—-].*?)\s*$").search(line.text, *p.span())
        for p in _PART.finditer(line.text)
    )
    return [part for part in trimmed if part]


def signature_names(signature: list[Sentence], profile: Profile) -> Iterator[Candidate]:
    """The first part that has a legal form, or that the sender's domain spells."""
    domain = sender_domain(profile)
    parts = [(line, part) for line in signature for part in parts_of(line)]
    for line, part in parts[1:]:
        name = part[1]
        if not name[0].isupper() or re.search(r"[:@/]|\.[a-z]", name) or is_generic(name) or is_role(name):
            continue
        is_company = split_legal_form(name)[1] or head_type(name) is EntityType.ORGANIZATION
        if len(name.split()) <= 6 and (is_company or spells_domain(name, domain)):
            yield Candidate(line, *part.span(1), EntityType.ORGANIZATION, Source.STRUCTURE, 0.9)
            return


def sender_domain(profile: Profile) -> list[str]:
    """List the labels of the sender's domain, but for the last."""
    address = ADDRESS.search(profile.sender.value) if profile.sender else None
    return address[0].partition("@")[2].lower().replace("-", "").split(".")[:-1] if address else []


def spells_domain(name: str, domain: list[str]) -> bool:
    return any(len(label) > 2 and "".join(name_words(name)).startswith(label) for label in domain)
