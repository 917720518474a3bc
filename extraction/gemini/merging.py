"""Merges Gemini's reading into the local extraction. What a sentence does not bear out is dropped."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ...core.extraction import (
    Citation,
    EntityType,
    Extraction,
    Finding,
    Quotable,
    Relation,
    Statement,
    Tier,
)
from ...core.text import shortened, stems
from ..claims.vetting import Grounds
from ..findings.assertions import measure_of
from ..language.measures import terms_of
from ..language.negation import is_negated
from ..quotes import verified
from ..relations import MOST_CITATIONS
from .mentions import Mentions
from .replies import ReadEntity, ReadFinding, ReadPassage, ReadRelation

Part = TypeVar("Part", ReadEntity, ReadRelation, ReadFinding)

# None is the document itself.
_DOCUMENTS = {None, EntityType.DOCUMENT}
_PARTIES = {EntityType.PERSON, EntityType.ORGANIZATION}
_THINGS = set(EntityType) - {EntityType.MONEY, EntityType.DATE}
ENDS = {
    Relation.AUTHORED: (_PARTIES, _DOCUMENTS),
    Relation.SIGNED: (_PARTIES, _DOCUMENTS),
    Relation.REFERENCES: (_DOCUMENTS, _DOCUMENTS),
    Relation.SUPERSEDES: (_DOCUMENTS, _DOCUMENTS),
    Relation.WORKS_AT: ({EntityType.PERSON}, {EntityType.ORGANIZATION}),
    Relation.REPORTS_TO: ({EntityType.PERSON}, {EntityType.PERSON}),
    Relation.BUDGET: ({EntityType.PROJECT}, {EntityType.MONEY}),
    Relation.DEADLINE: ({EntityType.PROJECT, *_DOCUMENTS}, {EntityType.DATE}),
    Relation.PART_OF: (_THINGS, _THINGS),
    Relation.LOCATED_IN: (_THINGS, {EntityType.LOCATION}),
    Relation.RELATED_TO: (_THINGS, set(EntityType)),
}
# For a finding that the local pass did not make.
SALIENCE = {Tier.CONFIRMED: 0.6, Tier.STRONG_INDICATOR: 0.45, Tier.INFERENCE: 0.35, Tier.SPECULATION: 0.25}


def merged(local: Extraction, read: list[tuple[list[Quotable], ReadPassage]]) -> Extraction:
    """Merge Gemini's replies into the local extraction. `read` has each passage's sentences and reply."""
    merger = _Merger(local)
    kept: list[bool] = []
    for sentences, passage in read:
        kept += _each(merger.add_entity, passage.entities, sentences)
    for sentences, passage in read:
        kept += _each(merger.add_relation, passage.relations, sentences)
        kept += _each(merger.add_finding, passage.findings, sentences)
    return verified(merger.extraction(dropped=kept.count(False)))


def _each(
    add: Callable[[Part, list[Quotable]], bool], parts: list[Part], sentences: list[Quotable]
) -> list[bool]:
    """Add each part, given the passage up to its own sentence, and say which were kept."""
    return [0 < part.sentence <= len(sentences) and add(part, sentences[: part.sentence]) for part in parts]


class _Merger:
    def __init__(self, local: Extraction) -> None:
        self._local = local
        self.mentions = Mentions(local.mentions)
        self._statements = list(local.statements)
        self._positions = {_identity(statement): n for n, statement in enumerate(local.statements)}
        self._findings: dict[Citation, list[Finding]] = defaultdict(list)
        for finding in local.findings:
            self._findings[finding.citation].append(finding)

    def extraction(self, dropped: int) -> Extraction:
        places = sorted(self._findings, key=lambda citation: (citation.passage, citation.start))
        return replace(
            self._local,
            mentions=tuple(self.mentions.all),
            statements=tuple(self._statements),
            findings=tuple(finding for place in places for finding in self._findings[place]),
            dropped_quotes=self._local.dropped_quotes + dropped,
        )

    def add_entity(self, entity: ReadEntity, so_far: list[Quotable]) -> bool:
        return self.mentions.add(entity, so_far[-1])

    def add_relation(self, relation: ReadRelation, so_far: list[Quotable]) -> bool:
        """Add a relation. One end may be named earlier in the passage, and that sentence is cited too."""
        sentence = so_far[-1]
        ends: list[int | None] = []
        naming = []
        for name in (relation.head, relation.tail):
            found = self._last_named(name, so_far) if name else None
            if name and found is None:
                return False
            ends.append(found[0] if found else None)
            naming += [found[1]] if found else []
        head, tail = ends
        types = [None if end is None else self.mentions.all[end].type for end in ends]
        fits = all(type in allowed for type, allowed in zip(types, ENDS[relation.type], strict=True))
        if sentence not in naming or head == tail or not fits:
            return False
        label = _label(relation, sentence)
        if relation.type is Relation.RELATED_TO and not label:
            return False
        citations = tuple(dict.fromkeys(each.citation for each in (sentence, *naming)))
        self._state(Statement(head, relation.type, tail, citations, relation.confidence, label))
        return True

    def add_finding(self, read: ReadFinding, so_far: list[Quotable]) -> bool:
        citation = so_far[-1].citation
        claim = " ".join((read.claim or citation.quote).split())
        named = self._last_named(read.subject, so_far) if read.subject else None
        subject = named[0] if named else None
        sources = self._sources(so_far)
        if (
            not claim
            or is_negated(claim) != is_negated(citation.quote)
            or not sources.has_only_its_names(claim)
        ):
            return False
        if read.subject and subject is None and not sources.has_only_its_names(read.subject):
            return False
        tier = Tier(read.tier)
        topic = None if sources.inventions(read.measure) else measure_of(terms_of(read.measure))
        mentioned = set(self.mentions.of(so_far[-1]))
        about = tuple(sorted(mentioned if subject is None else mentioned | {subject}))
        own = Finding(
            claim, citation, tier, SALIENCE[tier], about, subject, None, read.confidence, topic or None
        )
        self._findings[citation] = _revised(self._findings[citation], own)
        return True

    def _sources(self, so_far: list[Quotable]) -> Grounds:
        """Gather what a restated claim may draw on: earlier sentences' names, but not their figures."""
        citation = so_far[-1].citation
        named = [self.mentions.all[number] for each in so_far for number in self.mentions.of(each)]
        names = [mention.name for mention in named if mention.value is None]
        section = self._local.passages[citation.passage].section
        return Grounds([citation.quote], [self._local.title, section, *names])

    def _last_named(self, name: str, sentences: list[Quotable]) -> tuple[int, Quotable] | None:
        for sentence in reversed(sentences):
            mention = self.mentions.named(name.strip(), sentence)
            if mention is not None:
                return mention, sentence
        return None

    def _state(self, new: Statement) -> None:
        position = self._positions.setdefault(_identity(new), len(self._statements))
        if position == len(self._statements):
            self._statements.append(new)
        old = self._statements[position]
        self._statements[position] = replace(
            old,
            citations=tuple(dict.fromkeys((*old.citations, *new.citations)))[:MOST_CITATIONS],
            confidence=max(old.confidence, new.confidence),
            label=old.label or new.label,
        )


def _identity(statement: Statement) -> tuple[int | None, Relation, int | None, str | None]:
    label = statement.label if statement.type is Relation.RELATED_TO else None
    return statement.head, statement.type, statement.tail, label


def _label(relation: ReadRelation, sentence: Quotable) -> str | None:
    is_wanted = relation.type in (Relation.WORKS_AT, Relation.RELATED_TO)
    if is_wanted and relation.label and stems(relation.label) & stems(sentence.citation.quote):
        return shortened(relation.label)
    return None


def _revised(findings: list[Finding], read: Finding) -> list[Finding]:
    """The findings of one sentence. Gemini gives the tier and the topic, and what code can compare stays."""
    unread = [finding for finding in findings if finding.confidence is None]
    if not unread:
        is_new = all((each.subject, each.topic) != (read.subject, read.topic) for each in findings)
        return [*findings, read] if is_new else findings
    # A sentence with several figures has a finding for each.
    nearest = max(unread, key=lambda finding: len(_terms(finding) & set((read.topic or "").split())))
    revised = replace(nearest, tier=read.tier, confidence=read.confidence, topic=read.topic)
    if nearest.fact is None and read.subject is not None:
        revised = replace(revised, subject=read.subject, about=tuple(sorted({*nearest.about, *read.about})))
    return [revised if finding is nearest else finding for finding in findings]


def _terms(finding: Finding) -> set[str]:
    return set(finding.fact.measure.split()) if finding.fact else set()
