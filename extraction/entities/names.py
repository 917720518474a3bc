"""The things that a document names, and where."""

from dataclasses import dataclass, field

from spacy.tokens import Span

from ...core.extraction import Mention
from ..sentences import Sentence


@dataclass(frozen=True)
class Occurrence:
    span: Span
    mention: int  # an index into `Names.mentions`
    is_stand_in: bool = False  # "the Company", "we", "she"


@dataclass(frozen=True)
class Names:
    mentions: list[Mention]
    occurrences: dict[Sentence, list[Occurrence]]  # for every sentence, in order, without overlaps
    owner: int | None = None  # the organisation for which the document speaks, where that is clear
    subject: int | None = None  # the thing that the title names
    links: dict[Sentence, list[int]] = field(default_factory=dict)  # documents cited without an occurrence
    terms: dict[str, int] = field(default_factory=dict)  # the parties, by the terms defined for them
    sender: int | None = None  # of a mail
    body: int | None = None  # the committee or the organisation whose meeting this records
    signature: list[Sentence] = field(default_factory=list)  # the sender's own
