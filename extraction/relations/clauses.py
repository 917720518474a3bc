"""Relations from the dependency parse: a subject, a verb or a describing noun, and an object."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from ...core.extraction import EntityType, Relation
from ..entities.lexicon import ROLES
from ..entities.names import Occurrence
from ..entities.roles import ROLE
from .edges import Edge, Line, is_asserted
from .wording import EMPTY_VERBS, RELATED_NOUNS, RELATED_PHRASES, UNSURE_VERBS, VERB_RULES

_VALUES = (EntityType.MONEY, EntityType.DATE)


@dataclass(frozen=True)
class Clause:
    subject: Occurrence
    predicate: Token  # a verb, or a noun that describes the subject
    preposition: str  # empty before a direct object
    object: Occurrence

    @property
    def phrase(self) -> str:
        return f"{self.predicate.lemma_.lower()} {self.preposition}".strip()

    @property
    def wording(self) -> str:
        particles = [child.lower_ for child in self.predicate.rights if child.dep_ == "prt"]
        return " ".join([self.predicate.lower_, *particles, self.preposition]).strip()


def clause_edges(line: Line) -> Iterator[Edge]:
    names = [occurrence for occurrence in line.occurrences if line.type_of(occurrence) not in _VALUES]
    if len(names) < 2:
        return
    at = {token.i: occurrence for occurrence in names for token in occurrence.span}
    for subject in names:
        for predicate in _predicates(subject.span.root, at):
            if _is_out_of_reach(subject, predicate, at):
                continue
            for preposition, token in _objects(predicate, at):
                clause = Clause(subject, predicate, preposition, at[token.i])
                if is_asserted(predicate) and (edge := _edge(clause, line)):
                    yield edge


def _is_out_of_reach(subject: Occurrence, predicate: Token, at: dict[int, Occurrence]) -> bool:
    """Whether the parser has wrongly tied a later item of a long list to the first name."""
    between = predicate.doc[subject.span.end : predicate.i]
    if predicate.dep_ == "appos":
        return any(token.i in at and at[token.i].mention != subject.mention for token in between)
    return ";" in between.text and subject.span.root.head.dep_ != "ROOT"


def _predicates(name: Token, at: dict[int, Occurrence]) -> Iterator[Token]:
    """The verbs whose subject the name is, and the nouns that describe it."""
    described = [child for child in name.children if child.dep_ in ("appos", "relcl", "acl")]
    while name.dep_ == "conj" and name.head.i in at:
        name = name.head
    if name.dep_ == "appos" and name.head.i not in at:  # "our supplier, Acme, delivers"
        name = name.head
    pending = [token for token in described if token.dep_ != "relcl" or _has_relative_subject(token)]
    if name.dep_ in ("nsubj", "nsubjpass"):
        pending.append(name.head)
    elif name.dep_ == "attr" and is_asserted(name.head):  # "the supplier for Heron is Tarn"
        pending += [token for token in name.head.lefts if token.dep_ == "nsubj"]
    while pending:
        predicate = pending.pop(0)
        if predicate.i not in at:
            yield predicate
            pending += _further_predicates(predicate)


def _has_relative_subject(verb: Token) -> bool:
    return any("subj" in child.dep_ and child.lower_ in ("who", "which", "that") for child in verb.children)


def _further_predicates(predicate: Token) -> Iterator[Token]:
    is_passive = any(child.dep_ == "auxpass" for child in predicate.children)
    for child in predicate.rights:
        has_own_subject = any("subj" in token.dep_ for token in child.children)
        is_complement = child.dep_ in ("attr", "acomp", "acl") or (child.dep_ == "oprd" and is_passive)
        if is_complement or (child.dep_ == "conj" and not has_own_subject):
            yield child
        elif child.lower_ == "as" and (is_passive or predicate.lemma_ in ("serve", "work", "act")):
            yield from (token for token in child.children if token.dep_ == "pobj")


def _objects(predicate: Token, at: dict[int, Occurrence]) -> Iterator[tuple[str, Token]]:
    for child in predicate.rights:
        if child.dep_ == "dobj":
            yield from (("", token) for token in _names_under(child, at))
        elif child.dep_ in ("prep", "agent"):
            for target in (token for token in child.rights if token.dep_ == "pobj"):
                yield from ((child.lower_, token) for token in _names_under(target, at))
                if predicate.lemma_.lower() in ROLES and child.lower_ == "of":  # "head of sales at Acme"
                    yield from (pair for pair in _objects(target, at) if pair[0] == "at")


def _names_under(noun: Token, at: dict[int, Occurrence]) -> Iterator[Token]:
    """The noun, the names joined to it by "and", and the name in "the director, Ada Lovelace"."""
    if noun.i in at:
        yield noun
    for child in noun.rights:
        is_listed = child.dep_ == "conj" and not any(
            token.dep_ == "neg" for token in (*noun.rights, *child.lefts)
        )
        # In "Tarn, a unit of Fell, and Scar", the last name is no object of "unit".
        if is_listed and noun.head.head.dep_ == "appos" and ", and" in noun.doc[noun.i : child.i].text:
            continue
        # In "the purchase of Tarn and Scar", the last name goes with "of", wherever the parser has put it.
        if noun.i not in at and any(token.dep_ == "prep" for token in noun.doc[noun.i : child.i]):
            continue
        if is_listed or (child.dep_ == "appos" and noun.i not in at and child.i in at):
            yield from _names_under(child, at)


def _edge(clause: Clause, line: Line) -> Edge | None:
    head, tail = clause.subject.mention, clause.object.mention
    types = line.type_of(clause.subject), line.type_of(clause.object)
    for rule in VERB_RULES:
        if clause.phrase in rule.phrases and rule.fits(*types):
            head, tail = (tail, head) if rule.is_reversed else (head, tail)
            role = _role_after_as(clause.predicate, line) if rule.relation is Relation.WORKS_AT else None
            is_chair = rule.relation is Relation.WORKS_AT and clause.predicate.lemma_ == "chair"
            return Edge(head, rule.relation, tail, line.sentence, 0.85, "Chair" if is_chair else role)
    is_role = clause.predicate.lemma_.lower() in ROLES and clause.predicate.pos_ != "VERB"
    if is_role and types == (EntityType.PERSON, EntityType.ORGANIZATION):
        is_post = clause.preposition in ("of", "at", "for", "with")
        return (
            Edge(head, Relation.WORKS_AT, tail, line.sentence, 0.85, _role(clause.predicate, line))
            if is_post
            else None
        )
    if _is_clear(clause) and _is_sure(clause.subject, line) and _is_sure(clause.object, line):
        return Edge(head, Relation.RELATED_TO, tail, line.sentence, 0.7, clause.wording)
    return None


def _is_clear(clause: Clause) -> bool:
    predicate = clause.predicate
    if clause.phrase in RELATED_PHRASES:
        return True
    if predicate.pos_ != "VERB":
        return predicate.lemma_.lower() in RELATED_NOUNS and clause.preposition in ("of", "to", "for")
    is_duty = any(child.lower_ in ("shall", "must", "can") for child in predicate.children)
    is_word = predicate.is_lower and predicate.is_alpha
    if predicate.lemma_ in EMPTY_VERBS or predicate.lemma_ in UNSURE_VERBS or is_duty or not is_word:
        return False
    if clause.preposition == "by":
        return predicate.tag_ == "VBN"
    # In "issued a decision against A, B and C", the parser may take C for an object of the verb.
    is_past_a_phrase = any(
        token.dep_ == "prep" and token.is_lower
        for token in predicate.doc[predicate.i : clause.object.span.start]
    )
    return not (clause.preposition or clause.object.is_stand_in or is_past_a_phrase)


def _is_sure(occurrence: Occurrence, line: Line) -> bool:
    mention = line.names.mentions[occurrence.mention]
    if line.after(occurrence).startswith(("'s", "’s")):  # it only owns what the verb is about
        return False
    return mention.is_document_subject or mention.confidence > 0.5


def _role_after_as(verb: Token, line: Line) -> str | None:
    nouns = (token for child in verb.rights if child.lower_ == "as" for token in child.rights)
    return next((_role(noun, line) for noun in nouns if noun.lemma_.lower() in ROLES), None)


def _role(noun: Token, line: Line) -> str:
    start = min(
        (child.left_edge.i for child in noun.lefts if child.dep_ in ("compound", "amod")), default=noun.i
    )
    at = {token.i for each in line.occurrences for token in each.span}
    written = noun.doc[start : noun.i + 1].text
    whole = re.compile(ROLE).match(noun.doc[start:].text)
    # In "director of Tarn Ltd", what follows the title is the employer.
    is_field = whole and not any(token.i in at for token in noun.doc[noun.i : noun.i + 3])
    return max(written, whole[0], key=len) if whole and is_field else written
