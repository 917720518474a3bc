"""Keeps the Spelling and Entity nodes in step with the mentions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...core.extraction import EntityType
from ..database import Row, Transaction
from .clusters import cluster
from .spellings import Spelling, value_of


@dataclass(frozen=True)
class Changes:
    """What is left to do after names were clustered again."""

    mentions: list[str]  # that now refer to something else
    unused_entities: list[str]
    unused_spellings: list[str]


def add_names(transaction: Transaction, documents: list[str], mentions: list[Row]) -> Changes:
    properties: dict[str, Row] = {}
    users: dict[str, list[str]] = defaultdict(list)
    for user, spelling in _spellings(transaction, documents, mentions):
        if spelling.id not in properties:
            properties[spelling.id] = spelling.properties()
        users[spelling.id].append(user)
    rows = [{"properties": properties[id], "users": users[id]} for id in properties]
    return _cluster_again(transaction, transaction.column("resolution/add_spellings", spellings=rows))


def drop_names(transaction: Transaction, documents: list[str]) -> Changes:
    return _cluster_again(transaction, transaction.column("resolution/drop_spellings", ids=documents))


def _spellings(
    transaction: Transaction, documents: list[str], mentions: list[Row]
) -> Iterator[tuple[str, Spelling]]:
    workspace = transaction.workspace
    for mention in mentions:
        type, value = EntityType(mention["type"]), value_of(mention["value"])
        for text in {mention["name"], *mention["spellings"]}:
            yield mention["id"], Spelling(workspace, type, text, mention["name"], value)
    for document in transaction.run("derived/own_names", ids=documents):
        for text in set(document["names"]):
            yield (
                document["id"],
                Spelling(workspace, EntityType.DOCUMENT, text, text, document=document["id"]),
            )


def _cluster_again(transaction: Transaction, blocks: list[str]) -> Changes:
    rows = _affected_spellings(transaction, set(blocks))
    old_targets = {row["spelling"]["id"]: row["spelling"].get("targets") for row in rows}
    clusters = cluster([Spelling.from_properties(row["spelling"]) for row in rows if row["in_use"]])
    entities = [entity for each in clusters if (entity := each.entity())]
    transaction.run(
        "resolution/save_entities",
        entities=[{"properties": entity, "label": label_of(entity["type"])} for entity in entities],
    )
    retargeted = []
    for each in clusters:
        targets = each.targets()
        changed = [spelling for spelling in each.spellings if old_targets[spelling.id] != targets]
        retargeted += [{"id": spelling.id, "targets": targets} for spelling in changed]
    former = {target for targets in old_targets.values() for target in targets or ()}
    return Changes(
        mentions=transaction.column("resolution/retarget", spellings=retargeted),
        unused_entities=sorted(former - {entity["id"] for entity in entities}),
        unused_spellings=[row["spelling"]["id"] for row in rows if not row["in_use"]],
    )


def _affected_spellings(transaction: Transaction, blocks: set[str]) -> list[Row]:
    """Those of these blocks, and of every block that a short form ties to them."""
    found: dict[str, Row] = {}
    seen: set[str] = set()
    while blocks:
        seen |= blocks
        rows = transaction.run("resolution/blocks", blocks=sorted(blocks))
        found |= {row["spelling"]["id"]: row for row in rows}
        tied = {row["spelling"].get(key) for row in rows for key in ("block", "short_block")}
        blocks = {block for block in tied - seen if block}
    return list(found.values())


def label_of(type: str) -> str:
    return "CitedDocument" if type == EntityType.DOCUMENT else type.capitalize()
