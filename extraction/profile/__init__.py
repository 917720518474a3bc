"""What a document is: its title, date and kind, and what others may call it."""

import datetime
import re
from dataclasses import dataclass

from ...core.extraction import Kind
from ..language.dates import find_dates, settle_day_order, settle_year_end
from ..language.money import settle_currency
from ..readers.blocks import Reading, Role
from ..sentences import Sentence
from .cues import KIND_WORDS, PATTERNS
from .dating import own_date
from .fields import Field, find_fields
from .meetings import attendance, speakers
from .titles import citing_names, contract_title, find_identifier, own_name, own_version, stated_title

COVER_SENTENCES = 60


@dataclass(frozen=True)
class Profile:
    title: str
    date: datetime.date | None
    kind: Kind
    cited_as: tuple[str, ...]
    dated_by: Sentence | None = None  # where the text gives `date`
    has_title: bool = False  # if not, `title` is the file's name
    identifier: str | None = None  # "POL-7"
    version: str | None = None  # "2.1"
    filer: str | None = None  # the company on a filing's cover
    fields: tuple[Field, ...] = ()
    day_first: bool | None = None  # how to read 03/04/2025; None if the document does not show it
    year_end: int = 12  # the last month of its fiscal year
    currency: str | None = None  # in which it says that its amounts are; it settles what "$" and "¥" mean
    warnings: tuple[str, ...] = ()

    @property
    def sender(self) -> Field | None:
        return next((field for field in self.fields if field.plain_name == "from"), None)

    @property
    def is_meeting(self) -> bool:
        """Minutes, a transcript or a chat. A policy on meetings is none."""
        is_titled = self.kind is Kind.REPORT and PATTERNS["meeting"].search(self.title)
        return bool(is_titled) or any(field.purpose == "attendees" for field in self.fields)

    @property
    def series(self) -> str | None:
        """The identifier without its number: "POL-"."""
        return self.identifier.rstrip("0123456789") if self.identifier else None


def describe(name: str, reading: Reading, sentences: list[Sentence]) -> Profile:
    prose = [sentence for sentence in sentences if sentence.block.role is not Role.CODE]
    fields = find_fields(prose)
    day_first = settle_day_order(sentence.text for sentence in prose)
    title = stated_title(name, reading, prose, fields)
    filer = _filer(prose)
    kind = Kind.FILING if filer else _kind(title or name, reading, prose)
    # The day on which a file was saved is no effective date.
    saved = None if kind is Kind.CONTRACT else reading.created
    date, dated_by = own_date(kind, title or "", prose, fields, day_first) or (saved, None)
    if filer:
        title = _filing_title(filer, prose, date)
    elif kind is Kind.CONTRACT:
        title = _contract_name(title, reading, prose)
    identifier = find_identifier(title or "", fields)
    version = own_version(name, title or name, fields, prose)
    # A reply repeats the subject of its thread, and a subject often names some other document.
    cited_as = (name,) if kind is Kind.EMAIL else citing_names(name, title or name, identifier, version)
    return Profile(
        title=title or name,
        date=date,
        kind=kind,
        cited_as=cited_as,
        dated_by=dated_by,
        has_title=title is not None,
        identifier=None if kind is Kind.EMAIL else identifier,
        version=version,
        filer=filer,
        fields=_with_attendance(fields, prose),
        day_first=day_first,
        year_end=settle_year_end(sentence.text for sentence in prose),
        currency=settle_currency(sentence.text for sentence in prose),
        warnings=_date_warnings(prose) if day_first is None else (),
    )


def _with_attendance(fields: list[Field], sentences: list[Sentence]) -> tuple[Field, ...]:
    """Add those present and the speakers to the fields. A speaker's line only looks like a field."""
    text = [sentence for sentence in sentences if sentence.block.role is not Role.FURNITURE]
    turns = speakers(text)
    spoken = {turn.sentence for turn in turns}
    fields = [field for field in fields if field.sentence not in spoken and field.purpose != "attendees"]
    listed = list(attendance(text))
    # "Eligible participants" may head a list of anything.
    has_people = any(token.ent_type_ == "PERSON" for field in listed for token in field.sentence.span)
    return (
        *fields,
        *(listed if has_people else ()),
        *turns,
    )


def _kind(title: str, reading: Reading, sentences: list[Sentence]) -> Kind:
    if reading.is_email:
        return Kind.EMAIL
    if _is_contract(title, sentences):
        return Kind.CONTRACT
    if _is_paper(sentences):
        return Kind.PAPER
    spaced = title.replace("_", " ")
    return next((kind for kind, words in KIND_WORDS.items() if words.search(spaced)), Kind.REFERENCE)


def _is_contract(title: str, sentences: list[Sentence]) -> bool:
    worded = sum(bool(PATTERNS["contract_wording"].search(sentence.text)) for sentence in sentences)
    opens_as_one = any(PATTERNS["contract_opening"].search(sentence.text) for sentence in sentences[:3])
    if opens_as_one or PATTERNS["contract_title"].search(title) or contract_title(sentences):
        return worded >= max(1, len(sentences) / 50)
    return worded >= max(5, len(sentences) / 10)


def _contract_name(title: str | None, reading: Reading, sentences: list[Sentence]) -> str | None:
    """Name a contract. The first heading of a letter agreement is often a job title or an address."""
    line = contract_title(sentences)
    if title and PATTERNS["contract_title"].search(title):
        return line if line and line.endswith(title) else title
    opens_with_it = title and (title == reading.title or title in (each.text for each in sentences[:1]))
    return line or own_name(sentences) or (title if opens_with_it else None)


def _is_paper(sentences: list[Sentence]) -> bool:
    has_abstract = any(re.match(r"(?i)abstract\b", sentence.text) for sentence in sentences[:30])
    return has_abstract and sum("et al" in sentence.text for sentence in sentences) >= 2


def _filer(sentences: list[Sentence]) -> str | None:
    """The name that stands above the words "Exact name of registrant"."""
    cover = "\n".join(sentence.text for sentence in sentences[:COVER_SENTENCES])
    caption = PATTERNS["registrant"].search(cover)
    if not caption:
        return None
    line = cover[: caption.start()].rstrip(" \n_").rpartition("\n")[2]
    return re.split(r"\d{3,}|_{3,}", line)[-1].strip() or None


def _filing_title(filer: str, sentences: list[Sentence], date: datetime.date | None) -> str:
    form = PATTERNS["form"].search(" ".join(sentence.text for sentence in sentences[:COVER_SENTENCES]))
    title = f"{filer} Form {form[1]}" if form else f"{filer} filing"
    return f"{title}, {date.isoformat()}" if date else title


def _date_warnings(sentences: list[Sentence]) -> tuple[str, ...]:
    for sentence in sentences:
        for date in find_dates(sentence.text):
            if date.is_ambiguous:
                written = sentence.text[date.start : date.end]
                return (
                    f"Nothing shows whether {written} has the day or the month first; read as day first.",
                )
    return ()
