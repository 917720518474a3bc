"""The tools that look into a document, or compare two."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Literal

from pydantic import Field

from ....core.errors import NotFoundError
from ....extraction.language.dates import find_dates, settle_day_order
from ....extraction.language.money import find_amounts
from ...answers.quotes import quote_at
from ...answers.results import Quote
from ...changes.compare import compare
from ...retrieval.index import StoredPassage
from .context import Arguments, Result, ToolContext

SUMMARY_SENTENCES = 10
SECTIONS = 60
VALUES = 80
TABLES = 6
CHANGES = 20
_CONTACT = re.compile(
    r"(?P<email>\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    r"|(?P<url>\b(?:https?://|www\.)[^\s<>\"]*[\w/])"
    r"|(?P<phone>(?<!\w)(?:\+\d[\d ()./-]{6,18}\d|\(\d{3}\) ?\d{3}[ .-]\d{4}|\d{3}[.-]\d{3}[.-]\d{4})\b"
    r"|(?i:(?<=tel\. )|(?<=tel: )|(?<=phone: )|(?<=fax: ))\d[\d ()/-]{5,18}\d)"
)


class DocumentSummarize(Arguments):
    """Gives the main statements of a document or of one section, in its own words, and its outline."""

    document: str = Field(description="Its name, title or id.")
    section: str | None = Field(default=None, description="A part of a heading.")


class ExtractData(Arguments):
    """Lists a document's dates, amounts of money or contacts (e-mail, telephone, web), or its tables."""

    document: str = Field(description="Its name, title or id.")
    kind: Literal["tables", "dates", "amounts", "contacts"]
    section: str | None = Field(default=None, description="A part of a heading.")


class CompareDocuments(Arguments):
    """Gives the statements and figures that differ between two documents, the most material first."""

    old: str = Field(description="Its name, title or id.")
    new: str
    aspect: str | None = Field(default=None, description="Only changes on this matter.")


def document_summarize(context: ToolContext, asked: DocumentSummarize) -> Result:
    document = context.document(asked.document)
    where = {"document": document.id, "section": asked.section}
    rows = context.graph.read("agent/main_findings", **where, most=SUMMARY_SENTENCES)
    quotes = context.quotes_at((row["passage"], row["start"], row["end"]) for row in rows)
    # A text without findings is still summed up by its opening.
    quotes = quotes or list(islice(_sentences(_passages(context, **where)), SUMMARY_SENTENCES))
    return {
        "document": document.name,
        "title": document.title,
        "date": document.date,
        "kind": document.kind,
        "sections": context.graph.read("agent/sections", document=document.id)[:SECTIONS],
        "quotes": quotes,
    }


def extract_data(context: ToolContext, asked: ExtractData) -> Result:
    document = context.document(asked.document)
    passages = _passages(context, document.id, asked.section)
    if asked.kind == "tables":
        return {"document": document.name, **_tables(context, document.id, passages)}
    day_first = settle_day_order(passage.text for passage in passages)
    finders: dict[str, Callable[[str], Iterator[Result]]] = {
        "dates": lambda text: _dates(text, day_first),
        "amounts": _amounts,
        "contacts": _contacts,
    }
    found = [
        {**value, "quotes": [quote]}
        for quote in _sentences(passages)
        for value in finders[asked.kind](quote.quote)
    ]
    return {"document": document.name, asked.kind: found[:VALUES], "truncated": len(found) > VALUES}


def compare_documents(context: ToolContext, asked: CompareDocuments) -> Result:
    old, new = context.document(asked.old), context.document(asked.new)
    changes = compare(context.graph, context.settings, old.id, new.id, asked.aspect)
    shown = [
        {
            "change": each.change,
            "explanation": each.explanation,
            "old": context.quotes(filter(None, [each.old_evidence])),
            "new": context.quotes(filter(None, [each.new_evidence])),
        }
        for each in changes[:CHANGES]
    ]
    return {"changes": shown, "truncated": len(changes) > CHANGES}


def _tables(context: ToolContext, document: str, passages: list[StoredPassage]) -> Result:
    """Give a document's tables as their rows, which carry their headers."""
    wanted = {passage.id: passage for passage in passages}
    tables = [
        each
        for each in context.graph.read("agent/tables", document=document)
        if wanted.keys() & each["passages"]
    ]
    shown = []
    for table in tables[:TABLES]:
        own = [wanted[id] for id in table.pop("passages") if id in wanted]
        shown.append(table | {"quotes": list(islice(_sentences(own), VALUES))})
    return {"tables": shown, "truncated": len(tables) > TABLES}


def _passages(context: ToolContext, document: str, section: str | None) -> list[StoredPassage]:
    rows = context.graph.read("agent/passages_of", document=document, section=section)
    if not rows:
        headings = [row["section"] for row in context.graph.read("agent/sections", document=document)]
        raise NotFoundError(
            f"It has no section {section}. It has: {'; '.join(headings[:SECTIONS]) or 'none'}."
        )
    return context.index.passages(row["id"] for row in rows)


def _sentences(passages: list[StoredPassage]) -> Iterator[Quote]:
    return (quote_at(passage, *place) for passage in passages for place in passage.sentences)


def _dates(text: str, day_first: bool | None) -> Iterator[Result]:
    for each in find_dates(text, day_first):
        yield {
            "text": text[each.start : each.end],
            "date": each.value.start,
            "precision": each.value.precision,
        }


def _amounts(text: str) -> Iterator[Result]:
    for each in find_amounts(text):
        yield {"text": text[each.start : each.end], **vars(each.value)}


def _contacts(text: str) -> Iterator[Result]:
    for each in _CONTACT.finditer(text):
        yield {"text": each[0], "type": each.lastgroup}
