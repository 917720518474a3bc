"""The name that a decision is about, out of the several that an entity may have."""

from dataclasses import dataclass

from ...core.errors import NotFoundError
from ..database import Graph, Row, Transaction


@dataclass(frozen=True)
class Subject:
    """One end of a decision.

    `id` is hashed from the type and the normalised name, and for a namesake from what tells it apart.
    """

    id: str
    name: str
    type: str
    entity: str


def subject_of(transaction: Transaction, entity: str, reference: str | None = None) -> Subject:
    """The entity's full name that has this spelling or former id, or else the one that names the entity."""
    rows = transaction.run("resolution/spellings_of", id=entity, document=None)
    own = _with_id(rows, entity)
    found = _with_id(rows, reference) or _spelled(own, reference) or _spelled(rows, reference) or own
    if not found:
        raise NotFoundError("The entity has just changed. List the entities, and try again.")
    return _subject(found[0], entity)


def has_spelling(transaction: Transaction, entity: str, spelling: str) -> bool:
    return bool(_spelled(transaction.run("resolution/spellings_of", id=entity, document=None), spelling))


def separable_spellings(graph: Graph, entity: str) -> set[str]:
    """The spellings that can be split off: not another form of its own name, nor a document's word for it."""
    rows = graph.read("resolution/spellings_of", id=entity, document=None)
    own = _with_id(rows, entity)
    names = {row["spelling"]["full_name"] for row in rows} if own else set()
    return {
        name
        for name in names
        if _subject((_spelled(own, name) or _spelled(rows, name))[0], entity).id
        != _subject(own[0], entity).id
    }


def name_in(transaction: Transaction, entity: str, document: str) -> Subject | None:
    """The name that one document has for the entity, without what tells it from namesakes."""
    rows = transaction.run("resolution/spellings_of", id=entity, document=document)
    return _subject(rows[0] | {"has_namesakes": False}, entity) if rows else None


def _with_id(rows: list[Row], id: str | None) -> list[Row]:
    return [row for row in rows if id and id in (row["spelling"]["name_id"], row["spelling"]["namesake_id"])]


def _spelled(rows: list[Row], text: str | None) -> list[Row]:
    """Keep the rows whose full name this is. As a short form of a fuller one, it is that document's own."""
    return [row for row in rows if text and row["spelling"]["full_name"].casefold() == text.casefold()]


def _subject(row: Row, entity: str) -> Subject:
    spelling = row["spelling"]
    id = (row["has_namesakes"] and spelling["namesake_id"]) or spelling["name_id"]
    return Subject(id, spelling["full_name"], spelling["type"], entity)
