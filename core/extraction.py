"""What one document states: the output of every extractor, and the input of the graph.

The parts point at each other by position: `Citation.passage` indexes `Extraction.passages`, and
`Statement.head` indexes `Extraction.mentions`.
"""

import datetime
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Literal

from .contracts import Contract
from .pages import SentenceBox
from .tables import Table
from .works import Work


class EntityType(StrEnum):
    PERSON = "PERSON"
    ORGANIZATION = "ORGANIZATION"
    PROJECT = "PROJECT"
    MONEY = "MONEY"
    DATE = "DATE"
    DOCUMENT = "DOCUMENT"
    LOCATION = "LOCATION"
    PRODUCT = "PRODUCT"
    CONCEPT = "CONCEPT"


class Relation(StrEnum):
    AUTHORED = "AUTHORED"
    SIGNED = "SIGNED"
    REFERENCES = "REFERENCES"
    SUPERSEDES = "SUPERSEDES"
    WORKS_AT = "WORKS_AT"
    REPORTS_TO = "REPORTS_TO"
    BUDGET = "BUDGET"
    DEADLINE = "DEADLINE"
    PART_OF = "PART_OF"
    LOCATED_IN = "LOCATED_IN"
    RELATED_TO = "RELATED_TO"
    SENT_TO = "SENT_TO"
    CORRESPONDS_WITH = "CORRESPONDS_WITH"
    ATTENDED = "ATTENDED"
    HOLDS_ROLE = "HOLDS_ROLE"  # leads to the document, where that names no employer


class Doubt(IntEnum):
    """About a mention's type. One that is in doubt gives way to what other documents know of the name."""

    NONE = 0  # its place or wording shows it: a header, "Ltd", "Project"
    SLIGHT = 1  # a model is sure
    STRONG = 2
    ENTIRE = 3  # it may be no name at all, but ordinary words in capitals


class Tier(StrEnum):
    CONFIRMED = "CONFIRMED"  # stated outright, with data
    STRONG_INDICATOR = "STRONG_INDICATOR"  # strongly implied
    INFERENCE = "INFERENCE"  # a reasonable conclusion
    SPECULATION = "SPECULATION"  # forecasts and hedges
    UNKNOWN = "UNKNOWN"  # a gap that a report names; it has no quote


class Kind(StrEnum):
    ARCHIVE = "archive"  # never inferred: people set it
    CONTRACT = "contract"
    EMAIL = "email"
    FILING = "filing"
    PAPER = "paper"
    POLICY = "policy"
    PRICING = "pricing"
    PROCESS = "process"
    REPORT = "report"
    REFERENCE = "reference"


@dataclass(frozen=True)
class Passage:
    text: str
    page: int | None = None
    section: str | None = None
    sentence_starts: tuple[int, ...] = (0,)  # a heading, a field or a table's row counts as a sentence
    boxes: tuple[SentenceBox, ...] = ()  # where it stands on its page
    model_read: bool = False  # from a picture, by OCR or Gemini
    empty_sections: tuple[int, ...] = ()  # the starts of the headings that have nothing under them
    headings: tuple[str, ...] = ()  # all that it stands under, the outermost first and `section` last
    language: str = "en"  # an ISO 639 code


@dataclass(frozen=True)
class Citation:
    """A quote and its place: it is `passages[passage].text[start:end]`."""

    passage: int
    start: int
    end: int
    quote: str
    element: str | None = None  # "Table 3"


@dataclass(frozen=True)
class Money:
    amount: float
    currency: str  # ISO 4217


@dataclass(frozen=True)
class CalendarDate:
    start: datetime.date  # the first day of the month, quarter or year
    precision: Literal["day", "month", "quarter", "year"]


@dataclass(frozen=True)
class Mention:
    """One thing that a document names, with its short forms already settled."""

    type: EntityType
    name: str  # the fullest spelling
    spellings: tuple[str, ...]  # each as written, `name` among them; no stand-ins such as "the Company"
    passages: tuple[int, ...]  # where it is named
    subject_of: tuple[int, ...] = ()  # the passages that are about it
    is_document_subject: bool = False
    value: Money | CalendarDate | None = None  # always set for MONEY and DATE
    confidence: float = 1.0
    work: Work | None = None  # for an entry of a bibliography
    doubt: Doubt = Doubt.NONE


@dataclass(frozen=True)
class Tenure:
    """When a relation held, as far as the text says."""

    since: datetime.date | None = None
    until: datetime.date | None = None  # its last day
    ended: bool = False  # "former", "left"


@dataclass(frozen=True)
class Statement:
    """A stated relation. An end that is None is the document itself."""

    head: int | None
    type: Relation
    tail: int | None
    citations: tuple[Citation, ...]
    confidence: float
    label: str | None = None  # the role of WORKS_AT, the wording of RELATED_TO
    tenure: Tenure = Tenure()


@dataclass(frozen=True)
class Provision:
    """The sentence behind one of a contract's terms."""

    name: str  # of a field of `Contract`
    citation: Citation


@dataclass(frozen=True)
class Fact:
    """What a finding asserts, in a form that code can compare.

    Findings are compared only if they have the same subject and `measure`.
    """

    measure: str  # sorted terms: "budget", "europ revenue"; for a claim without a figure, its predicate
    scope: tuple[str, ...] = ()  # sorted terms from outside the sentence that narrow it: its heading's
    value: float | None = None
    unit: str | None = None  # a currency, "%", "days"
    tolerance: float = 0.0  # how far the true value may lie from a rounded one; for `due`, the days after it
    bound: Literal["min", "max"] | None = None  # "more than 400" is a minimum
    due: datetime.date | None = None  # the value, where that is a date
    period_end: datetime.date | None = None
    duration_months: int | None = None  # 0 for a point in time
    negated: bool = False
    modality: Literal["must", "may"] | None = None
    condition: str | None = None  # "unless the trip is longer than six hours"
    label: str = ""  # the measure in the document's own words, for explanations
    line: str | None = None  # of a table by period, with its group: "Net sales: Services"
    written: str | None = None  # the value as written: "about €4.2M"
    holder: str | None = None  # the value, where that is a name (a leader, a city) or a day without a year
    owner: str | None = None  # the organisation for which the document speaks, without its legal form
    is_single_valued: bool = True  # a project has one budget, but a firm may hire five people, then three
    is_changing: bool = False  # a headcount moves with time; a founding date does not
    subject_is_implied: bool = False  # taken from a heading or the document, or absent
    period_is_implied: bool = False  # taken from an earlier sentence, or the report's own period
    lineage: Literal["origin", "builds on"] | None = None  # where the measure is a published work


@dataclass(frozen=True)
class Outcome:
    """What a meeting decided, or gave someone to do."""

    kind: Literal["decision", "action"]
    owner_name: str | None = None
    due_by: datetime.date | None = None


@dataclass(frozen=True)
class Finding:
    claim: str  # stands alone: no dangling "it"
    citation: Citation
    tier: Tier
    salience: float
    about: tuple[int, ...] = ()  # mentions, the subject among them
    subject: int | None = None
    fact: Fact | None = None
    confidence: float | None = None  # Gemini's, where it has read the sentence
    topic: str | None = None  # Gemini's plain words for the measure, as sorted terms
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Threading:
    """A message's place in its thread, by the ids in its header."""

    message_id: str | None
    in_reply_to: str | None
    first_message: str  # the earliest that it knows of; its subject, if it has no ids


@dataclass(frozen=True)
class Extraction:
    title: str
    date: datetime.date | None
    kind: Kind
    passages: tuple[Passage, ...]
    cited_as: tuple[str, ...] = ()  # what other documents may call this one: its title, "PEP 8"
    mentions: tuple[Mention, ...] = ()
    statements: tuple[Statement, ...] = ()
    findings: tuple[Finding, ...] = ()
    warnings: tuple[str, ...] = ()
    dropped_quotes: int = 0  # quotes that could not be placed in the text
    tables: tuple[Table, ...] = ()
    contract: Contract | None = None
    provisions: tuple[Provision, ...] = ()
    work: Work | None = None  # a paper's own authors, year and identifiers
    threading: Threading | None = None

    @property
    def languages(self) -> list[str]:
        """The languages of its passages, the commonest first."""
        return [each for each, _ in Counter(passage.language for passage in self.passages).most_common()]


@dataclass(frozen=True)
class Quotable:
    """A sentence that can be evidence, with the mentions that it names, if only by a stand-in."""

    citation: Citation
    mentions: tuple[int, ...]


@dataclass(frozen=True)
class Draft:
    """The result of the local pass, with what Gemini needs to build on it."""

    extraction: Extraction
    sentences: tuple[Quotable, ...]
