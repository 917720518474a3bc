"""Finds the things that a document names."""

from dataclasses import replace

from ...core.extraction import Doubt, EntityType, Mention
from ..profile import Profile
from ..readers.blocks import Block
from ..sentences import Sentence
from .candidates import Candidate, Source, Spotted, without_overlaps
from .concepts import key_concepts
from .definitions import Definitions, find_definitions, initials
from .grouping import Group, group, short_forms
from .layout import readable
from .lexicon import is_generic
from .links import earlier_versions, linked_files, project_papers
from .names import Names, Occurrence
from .sifting import names_only
from .signatures import own_signature, signature_names, with_signed_name
from .spotting import Tagger, repeats, spot
from .stand_ins import Referents, with_stand_ins
from .subjects import find_owner, meeting_body, opening_name, passage_subjects, subject_group, title_name
from .technical import is_technical, typed_by_shape
from .trimming import trimmed
from .vocabulary import Vocabulary


def find_names(sentences: list[Sentence], profile: Profile, tagger: Tagger | None) -> Names:
    text = readable(sentences)
    vocabulary = Vocabulary(text)
    spotted = spot(text, profile, vocabulary, tagger)
    if is_technical(profile, vocabulary):
        spotted = typed_by_shape(spotted, vocabulary)
    spotted = trimmed(spotted, vocabulary)
    definitions = find_definitions(spotted)
    spotted = names_only(spotted, sentences, profile, definitions, vocabulary)
    title = title_name(profile, text)
    opening = opening_name(title, text) if title else None
    if opening:
        opening = _put_in_place(opening, spotted[opening.sentence])
    if body := meeting_body(profile, text):
        _put_in_place(body, spotted[body.sentence])
    signature = _read_signature(sentences, profile, spotted)
    if profile.is_meeting:
        definitions.aliases = _by_initials(spotted) | definitions.aliases
    headers = {
        field.sentence for field in profile.fields if field.purpose == "recipients" or field == profile.sender
    }
    candidates = _with_repeats(spotted, _spellings(spotted, definitions, vocabulary, title), headers)
    if title and opening and title != opening.text:
        definitions.aliases[title] = opening.text
    unwritten = [*linked_files(text), *project_papers(candidates), *earlier_versions(text, profile)]
    groups = group([*candidates, *unwritten], definitions.aliases)
    subject = subject_group(title, profile, opening, groups) if title else None
    we = definitions.stand_ins.get("we") or definitions.stand_ins.get("Company")
    owner = find_owner(sentences, profile, groups, we)

    index = {member.text: number for number, named in enumerate(groups) for member in named.members}
    occurrences, links = _places(sentences, groups)
    referents = Referents(
        types=[named.type for named in groups],
        terms={term: index[name] for term, name in definitions.stand_ins.items() if name in index},
        owner=groups.index(owner) if owner else None,
        subject=groups.index(subject) if subject else None,
        sender=_listed_person(spotted.get(profile.sender.sentence, []), index) if profile.sender else None,
        speakers=_speakers(profile, spotted, index),
    )
    occurrences = with_stand_ins(occurrences, referents)
    mentions = _mentions(groups, passage_subjects(occurrences, groups), vocabulary)
    if title and referents.subject is not None:
        mentions[referents.subject] = _as_subject(mentions[referents.subject], title, sentences)
    # A concept has no occurrences, so that it becomes the subject of no finding and the end of no relation.
    mentions += key_concepts(text, profile, mentions)
    return Names(
        mentions,
        occurrences,
        referents.owner,
        referents.subject,
        links,
        referents.terms,
        sender=referents.sender,
        body=index.get(body.text) if body else referents.owner if profile.is_meeting else None,
        signature=signature,
    )


def _read_signature(sentences: list[Sentence], profile: Profile, spotted: Spotted) -> list[Sentence]:
    """Add what a mail's signature says of its sender to `spotted`, and return its lines."""
    signature = own_signature(sentences, profile)
    if signature and profile.sender:
        line = profile.sender.sentence
        spotted[line] = [with_signed_name(each, sentences) for each in spotted[line]]
    spotted |= {company.sentence: [company] for company in signature_names(signature, profile)}
    return signature


def _by_initials(spotted: Spotted) -> dict[str, str]:
    """Minutes often call those present by their initials."""
    listed = [each for found in spotted.values() for each in found if each.source is Source.STRUCTURE]
    people = sorted({each.text for each in listed if each.type is EntityType.PERSON and " " in each.text})
    letters = [initials(name).upper() for name in people]
    pairs = zip(letters, people, strict=True)
    return {short: name for short, name in pairs if letters.count(short) == 1 and not is_generic(short)}


def _put_in_place(opening: Candidate, found: list[Candidate]) -> Candidate:
    """The title's own boundaries replace those that were guessed. A guessed type is better than none."""
    same = next((other for other in found if other.text == opening.text and other.value is None), None)
    if same and opening.type is EntityType.CONCEPT:
        return same
    found[:] = [other for other in found if not other.overlaps(opening.start, opening.end)] + [opening]
    return opening


def _spellings(
    spotted: Spotted, definitions: Definitions, vocabulary: Vocabulary, title: str | None
) -> dict[str, EntityType]:
    """What is worth looking for in the rest of the document."""
    names = [c for found in spotted.values() for c in found if c.value is None and c.source < Source.CAPITALS]
    spellings = {candidate.text: candidate.type for candidate in names}
    for candidate in names:
        for short in short_forms(candidate):
            # With a Jan de Wit among those present, "Jan" is no month.
            is_given = candidate.source is Source.STRUCTURE and candidate.type is EntityType.PERSON
            is_word = vocabulary.is_common_word(short) if is_given else vocabulary.is_ordinary(short)
            if len(short) > 2 and short not in definitions.terms and not is_word:
                spellings.setdefault(short, candidate.type)
    for alias, name in definitions.aliases.items():
        if name in spellings:
            spellings.setdefault(alias, spellings[name])
    if title and not is_generic(title):
        spellings.setdefault(title, EntityType.CONCEPT)
    return spellings


def _with_repeats(
    spotted: Spotted, spellings: dict[str, EntityType], headers: set[Sentence]
) -> list[Candidate]:
    for repeat in repeats([sentence for sentence in spotted if sentence not in headers], spellings):
        found = spotted[repeat.sentence]
        touched = [other for other in found if other.overlaps(repeat.start, repeat.end)]
        is_part_of_longer = any(other.end - other.start > repeat.end - repeat.start for other in touched)
        if not is_part_of_longer:
            # A name known from elsewhere beats a model's guess at a piece of it.
            pieces = [o for o in touched if o.source is Source.MODEL and o.text != repeat.text]
            found[:] = [other for other in found if other not in pieces] + [repeat]
    return [candidate for found in spotted.values() for candidate in without_overlaps(found)]


def _places(
    sentences: list[Sentence], groups: list[Group]
) -> tuple[dict[Sentence, list[Occurrence]], dict[Sentence, list[int]]]:
    occurrences: dict[Sentence, list[Occurrence]] = {sentence: [] for sentence in sentences}
    links: dict[Sentence, list[int]] = {}
    members = [(member, number) for number, named in enumerate(groups) for member in named.members]
    for member, number in sorted(members, key=lambda pair: pair[0].start):
        found = occurrences[member.sentence]
        if member.start == member.end:
            links.setdefault(member.sentence, []).append(number)
        elif not found or found[-1].span.end <= member.span.start:  # two names may share a token
            found.append(Occurrence(member.span, number))
    return occurrences, links


def _speakers(profile: Profile, spotted: Spotted, index: dict[str, int]) -> dict[Block, int]:
    """Whom "I" means in each turn of a transcript."""
    turns = [field.sentence for field in profile.fields if field.name == "speaker"]
    found = {turn.block: _listed_person(spotted.get(turn, []), index) for turn in turns}
    return {block: speaker for block, speaker in found.items() if speaker is not None}


def _listed_person(found: list[Candidate], index: dict[str, int]) -> int | None:
    listed = (each for each in found if each.type is EntityType.PERSON and each.source is Source.STRUCTURE)
    return next((index.get(each.text) for each in listed), None)


def _mentions(groups: list[Group], subjects: dict[int, int], vocabulary: Vocabulary) -> list[Mention]:
    passages_about: dict[int, list[int]] = {}
    for passage, number in subjects.items():
        passages_about.setdefault(number, []).append(passage)
    return [
        Mention(
            type=named.type,
            name=named.name,
            spellings=named.spellings,
            passages=tuple(sorted({member.sentence.passage for member in named.members})),
            subject_of=tuple(passages_about.get(number, ())),
            value=named.value,
            confidence=round(max(named.confidence, 0.4), 2),
            doubt=named.doubt(vocabulary),
        )
        for number, named in enumerate(groups)
    ]


def _as_subject(mention: Mention, title: str, sentences: list[Sentence]) -> Mention:
    return replace(
        mention,
        spellings=tuple(dict.fromkeys([*mention.spellings, title])),
        passages=mention.passages or (0,),
        subject_of=tuple(range(sentences[-1].passage + 1)),
        is_document_subject=True,
        doubt=Doubt.NONE,
    )
