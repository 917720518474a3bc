"""Brings the SUPERSEDES links that no document states in line with the documents and people's decisions."""

from ..database import Graph, Row, Transaction
from .families import Pair, find_families
from .members import Member
from .pairs import VersionPair

INFERRED, DECIDED = "inferred", "person"
CONFIDENCE = {INFERRED: 0.85, DECIDED: 1.0}


def link_versions(graph: Graph) -> None:
    graph.writing(relink)


def relink(transaction: Transaction) -> None:
    """Works the links out afresh, and writes those that differ."""
    members = {row["key"]: Member.of(row) for row in transaction.run("versions/members", ids=None)}
    decided, refused = _decisions(transaction, members)
    present = transaction.run("versions/links")
    chosen = {(each.old.id, each.new.id) for each in decided}
    overruled = refused | {(new, old) for old, new in refused | chosen}
    stated = {_ends(row) for row in present if row["method"] is None} - overruled
    families = find_families(list(members.values()), stated | chosen, refused)
    wanted = [
        _link(each, "SUPERSEDES", DECIDED) for each in decided if (each.old.id, each.new.id) not in stated
    ]
    wanted += [_link(each, "SUPERSEDES", INFERRED) for each in families.successions]
    wanted += [_link(each, "EDITION_OF", INFERRED) for each in families.editions]
    kept = {_identity(row) for row in wanted}
    stale = [row for row in present if _identity(row) not in kept and not _is_stated(row, stated)]
    known = {_identity(row) for row in present}
    transaction.run("versions/unlink", links=stale)
    transaction.run("versions/link", links=[row for row in wanted if _identity(row) not in known])


def _decisions(transaction: Transaction, members: dict[str, Member]) -> tuple[list[VersionPair], set[Pair]]:
    """Read the pairs that people have joined, and those they have parted, where both are present."""
    decided, refused = [], set()
    for row in transaction.run("versions/decisions"):
        old, new = members.get(row["old"]), members.get(row["new"])
        if old and new and row["kind"] == "supersede":
            decided.append(VersionPair(old, new))
        elif old and new:
            refused.add((old.id, new.id))
    return decided, refused


def _link(relation: VersionPair, type: str, method: str) -> Row:
    ends = {"old": relation.old.id, "new": relation.new.id}
    return ends | {"type": type, "method": method, "since": relation.since, "confidence": CONFIDENCE[method]}


def _ends(row: Row) -> Pair:
    return row["old"], row["new"]


def _identity(row: Row) -> tuple[object, ...]:
    return *_ends(row), row["type"], row["method"], row["since"]


def _is_stated(row: Row, stated: set[Pair]) -> bool:
    return row["method"] is None and _ends(row) in stated
