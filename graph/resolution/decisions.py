"""Merges and splits. They are kept by the names that they concern, and so outlast the documents."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...core.errors import NotFoundError, UsageError
from ...core.extraction import EntityType
from ...core.ids import document_id, make_id
from ...core.text import shortened
from .. import derived
from ..database import Graph, Row, Transaction
from .subjects import Subject, name_in, subject_of

Reference = tuple[str, str | None]  # an entity's id, and the spelling or id by which someone called it


@dataclass(frozen=True)
class EntityDecision:
    """A merge or a split.

    It is dormant while a name or its document is absent, and overruled while a split prevents a merge. The
    ids are those of the entities that bear the names now.
    """

    id: str
    kind: Literal["merge", "split"]
    state: Literal["active", "dormant", "overruled"]
    decided_by: Literal["person", "model"]
    name: str | None
    other_name: str | None
    entity_id: str | None
    other_entity_id: str | None
    document: str | None = None
    document_id: str | None = None


def list_decisions(graph: Graph) -> list[EntityDecision]:
    return graph.reading(_read)


def decide(graph: Graph, kind: str, first: Reference, second: Reference) -> EntityDecision:
    def write(transaction: Transaction) -> EntityDecision:
        subject, other = subject_of(transaction, *first), subject_of(transaction, *second)
        if subject.id == other.id:
            raise UsageError(_the_same_name(kind, subject))
        if {subject.type, other.type} & {EntityType.MONEY, EntityType.DATE}:
            raise UsageError("Amounts and dates are known by their value, and are not merged or split.")
        splits = _splits_between(transaction, {subject.entity, other.entity}) if kind == "merge" else []
        return _read(transaction, record(transaction, kind, subject, other, "person", splits))[0]

    return graph.writing(write)


def record(
    transaction: Transaction,
    kind: str,
    subject: Subject,
    other: Subject,
    decided_by: str,
    overriding: Sequence[str] = (),
) -> str:
    """Store a decision, and return its id.

    It replaces those in `overriding` and the same decider's on the pair, and keeps them for `undo`.
    """
    id = make_id(transaction.workspace, "decision", "names", decided_by, *sorted([subject.id, other.id]))
    row = {"id": id, "kind": kind, "subject": subject.id, "other": other.id, "decided_by": decided_by}
    # A model's decision holds no text, since nothing of a removed document may stay.
    names = _names(kind, subject.name, other.name) if decided_by == "person" else {"name": kind}
    row |= names
    replaced = _stored(transaction, [id, *overriding])
    if len(replaced) == 1 and row.items() <= replaced[0].items():
        return id
    transaction.run("resolution/undo", ids=[each["id"] for each in replaced])
    _store(transaction, [row | {"replaced": replaced}])
    _resolve(transaction, [row, *replaced])
    return id


def set_apart(graph: Graph, entity: str, key: str) -> EntityDecision:
    """Decide that the document with this key means another by the entity's name."""
    document = document_id(graph.workspace, key)

    def write(transaction: Transaction) -> EntityDecision:
        subject = name_in(transaction, entity, document)
        if subject is None:
            raise UsageError("The document does not name this entity. `entities show` lists those that do.")
        if subject.type in (EntityType.MONEY, EntityType.DATE):
            raise UsageError("Amounts and dates are known by their value, and are not merged or split.")
        row = {"kind": "split", "subject": subject.id, "decided_by": "person"}
        id = _record_in(transaction, key, row | _names("split", subject.name, None))
        _derive_again(transaction, document)
        return _read(transaction, id)[0]

    return graph.writing(write)


def undo(graph: Graph, id: str) -> EntityDecision:
    """Delete a decision, and bring back those that it replaced. Returns it as it was."""

    def write(transaction: Transaction) -> EntityDecision:
        rows = transaction.run("resolution/decisions", id=id)
        if not rows:
            raise NotFoundError(f"The workspace {graph.workspace} has no merge or split {id}. List them.")
        [stored], decision = _stored(transaction, [id]), _decision(rows[0])
        transaction.run("resolution/undo", ids=[id])
        if "other" in stored:
            # What someone has decided on one of those pairs since then stands.
            restored = [each for each in stored["replaced"] if not _stored(transaction, [each["id"]])]
            _store(transaction, restored)
            _resolve(transaction, [stored, *restored])
        elif decision.document_id and decision.document:
            _derive_again(transaction, decision.document_id)
        return decision

    return graph.writing(write)


def move_splits(transaction: Transaction, old_key: str, key: str) -> None:
    for stored in transaction.column("resolution/splits_in", key=old_key):
        transaction.run("resolution/undo", ids=[stored["id"]])
        _record_in(transaction, key, stored)


def _record_in(transaction: Transaction, key: str, row: Row) -> str:
    id = make_id(transaction.workspace, "decision", "split", key, row["subject"])
    transaction.run("resolution/decide", decisions=[row | {"id": id, "document_key": key}])
    return id


def _splits_between(transaction: Transaction, entities: set[str]) -> list[str]:
    """Whoever merges two entities takes back what kept them apart, by whichever of their names."""
    splits = [each for each in _read(transaction) if each.kind == "split" and each.decided_by == "person"]
    return [
        each.id
        for each in splits
        if {each.entity_id, each.other_entity_id} == entities and not each.document_id
    ]


def _stored(transaction: Transaction, ids: Sequence[str]) -> list[Row]:
    rows = transaction.column("resolution/stored", ids=list(ids))
    return [row | {"replaced": json.loads(row.get("replaced", "[]"))} for row in rows]


def _store(transaction: Transaction, decisions: list[Row]) -> None:
    rows = [
        each | {"replaced": json.dumps(each["replaced"], sort_keys=True) if each["replaced"] else None}
        for each in decisions
    ]
    transaction.run("resolution/decide", decisions=rows)


def _resolve(transaction: Transaction, decisions: list[Row]) -> None:
    subjects = sorted({each[end] for each in decisions for end in ("subject", "other")})
    derived.resolve_again(transaction, transaction.column("resolution/blocks_of", ids=subjects))


def _derive_again(transaction: Transaction, document: str) -> None:
    derived.retract(transaction, [document])
    derived.extend(transaction, [document])


def _names(kind: str, name: str, other: str | None) -> Row:
    caption = shortened(f"{kind} {' / '.join(filter(None, [name, other]))}")
    return {"name": caption, "value": name, "other_value": other}


def _the_same_name(kind: str, subject: Subject) -> str:
    if kind == "merge":
        return f"Both are {subject.name} already. Give two entities."
    return (
        f"Both stand for {subject.name}. Give another of its full names, "
        "or the document in which the name means something else."
    )


def _read(transaction: Transaction, id: str | None = None) -> list[EntityDecision]:
    return [_decision(row) for row in transaction.run("resolution/decisions", id=id)]


def _decision(row: Row) -> EntityDecision:
    stored, apart = row["decision"], row["apart"]
    first, second = (next((end for end in row["ends"] if end["side"] == side), {}) for side in (0, 1))
    entities = first.get("entity"), (apart or second).get("entity")
    if not (apart or all(entities)):
        state = "dormant"
    else:
        state = "active" if (entities[0] == entities[1]) == (stored["kind"] == "merge") else "overruled"
    key = stored.get("document_key")
    return EntityDecision(
        stored["id"],
        stored["kind"],
        "active" if apart and entities[0] != entities[1] else state,
        stored["decided_by"],
        stored.get("value") or first.get("name"),
        stored.get("other_value") or second.get("name"),
        *entities,
        apart and apart["name"],
        key and document_id(stored["workspace"], key),
    )
