"""A relation as one sentence states it, and the sentence as the rules see it."""

from dataclasses import dataclass, field

from spacy.tokens import Token

from ...core.extraction import EntityType, Relation, Tenure
from ..entities.names import Names, Occurrence
from ..sentences import Sentence
from .wording import UNSURE_NOUNS, UNSURE_VERBS, UNSURE_WORDS


@dataclass(frozen=True)
class Edge:
    head: int | None
    type: Relation
    tail: int | None
    sentence: Sentence
    confidence: float
    label: str | None = None
    tenure: Tenure = field(default_factory=Tenure)


def post_edge(
    person: int, employer: int | None, sentence: Sentence, confidence: float, role: str | None
) -> Edge:
    type = Relation.HOLDS_ROLE if employer is None else Relation.WORKS_AT
    return Edge(person, type, employer, sentence, confidence, role)


@dataclass(frozen=True)
class Line:
    """A sentence with its names."""

    sentence: Sentence
    names: Names

    @property
    def occurrences(self) -> list[Occurrence]:
        return self.names.occurrences[self.sentence]

    def type_of(self, occurrence: Occurrence) -> EntityType:
        return self.names.mentions[occurrence.mention].type

    def of_type(self, *types: EntityType) -> list[Occurrence]:
        return [occurrence for occurrence in self.occurrences if self.type_of(occurrence) in types]

    def within(self, start: int, end: int) -> list[Occurrence]:
        """The names that touch these characters of the block."""
        return [o for o in self.occurrences if o.span.start_char < end and start < o.span.end_char]

    def before(self, occurrence: Occurrence) -> str:
        return self.sentence.block.text[self.sentence.span.start_char : occurrence.span.start_char]

    def after(self, occurrence: Occurrence) -> str:
        return self.sentence.block.text[occurrence.span.end_char : self.sentence.span.end_char]

    def between(self, first: Occurrence, second: Occurrence) -> str:
        return self.sentence.block.text[first.span.end_char : second.span.start_char]


def is_asserted(predicate: Token) -> bool:
    """False where the clause is negated, conditional, only wished for, or a question."""
    if predicate.sent[-1].text == "?":
        return False
    if (
        predicate.sent[0].lower_ in ("if", "unless")
        and "," not in predicate.doc[predicate.sent.start : predicate.i].text
    ):
        return False
    token = predicate
    while True:
        if any(_casts_doubt(child) for child in token.children):
            return False
        if token.dep_ in ("acl", "relcl", "ccomp") and token.head.lemma_.lower() in UNSURE_NOUNS:
            return False
        shares_auxiliary = token.dep_ == "conj" and not any("subj" in child.dep_ for child in token.children)
        if token.dep_ not in ("xcomp", "ccomp", "attr", "acomp", "pcomp", "prep") and not shares_auxiliary:
            return True
        token = token.head
        if token.lemma_.lower() in UNSURE_VERBS:
            return False


def _casts_doubt(child: Token) -> bool:
    if child.dep_ == "neg" or child.lower_ in ("never", "neither", "nor", "no", "former", "formerly"):
        return True
    if child.lower_ in UNSURE_WORDS and child.pos_ != "PROPN":
        return True
    below = {token.lower_ for token in child.children}
    if child.dep_ == "advcl":
        return bool(below & {"if", "unless"})
    return child.dep_ in ("advmod", "nsubj", "dobj") and bool(below & {"no", "neither"})
