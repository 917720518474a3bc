"""Keeps the Spelling and Entity nodes in step with the mentions and the decisions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...core.extraction import Doubt, EntityType
from ...core.names import ADDRESS, is_body, name_key
from ...core.works import Work
from ..database import Row, Transaction
from .clusters import cluster
from .spellings import Spelling, value_of
from .ties import read_tied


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
    return cluster_again(transaction, transaction.column("resolution/add_spellings", spellings=rows))


def drop_names(transaction: Transaction, documents: list[str]) -> Changes:
    return cluster_again(transaction, transaction.column("resolution/drop_spellings", ids=documents))


def _spellings(
    transaction: Transaction, documents: list[str], mentions: list[Row]
) -> Iterator[tuple[str, Spelling]]:
    own = transaction.run("derived/own_names", ids=documents)
    set_apart = {document["id"]: document["set_apart"] for document in own}
    for mention in mentions:
        for text in {mention["name"], *mention["spellings"]}:
            spelling = _spelling(transaction.workspace, mention, text)
            names_apart = set_apart[mention["document"]]
            if names_apart and spelling.identity.name_id(transaction.workspace) in names_apart:
                spelling = replace(
                    spelling, apart_in=mention["document"], employers=(), work=None, addresses=()
                )
            yield mention["id"], spelling
    for document in own:
        for text in set(document["names"]):
            is_title = name_key(text) == name_key(document["title"])
            work = Work.from_properties(text, document["work"]) if is_title else None
            yield (
                document["id"],
                Spelling(
                    transaction.workspace, EntityType.DOCUMENT, text, text, document=document["id"], work=work
                ),
            )


def _spelling(workspace: str, mention: Row, text: str) -> Spelling:
    addresses = {each.lower() for each in mention["spellings"] if ADDRESS.fullmatch(each)}
    return Spelling(
        workspace,
        EntityType(mention["type"]),
        text,
        mention["name"],
        value_of(mention["details"]),
        employers=_employers(mention["employers"]),
        work=Work.from_properties(mention["name"], mention["details"]),
        addresses=tuple(sorted(addresses)) if mention["type"] == EntityType.PERSON else (),
        doubt=Doubt(mention["doubt"]),
    )


def _employers(stated: list[Row]) -> tuple[str, ...]:
    """List the employers that tell namesakes apart. A committee does not, nor does a former job alone."""
    jobs = [each for each in stated if not is_body(each["name"])]
    has_a_job = not all(each["is_former"] for each in jobs)
    return tuple(sorted({each["name"] for each in jobs})) if has_a_job else ()


def cluster_again(transaction: Transaction, blocks: list[str]) -> Changes:
    tied = read_tied(transaction, set(blocks))
    stored = {row["spelling"]["id"]: row["spelling"] for row in tied.rows}
    spellings = [Spelling.from_properties(row["spelling"]) for row in tied.rows if row["in_use"]]
    clusters = cluster(spellings, tied.rulings, tied.crowded)
    entities = [entity for each in clusters if (entity := each.entity())]
    transaction.run(
        "resolution/save_entities",
        entities=[{"properties": entity, "label": label_of(entity["type"])} for entity in entities],
    )
    changed = []
    for each in clusters:
        # Through its blocks, a change finds the whole entity even when what joined them is gone.
        joined = sorted({spelling.block for spelling in each.spellings})
        now = {"targets": each.targets(), "entity_blocks": joined if len(joined) > 1 else None}
        for old in (stored[spelling.id] for spelling in each.spellings):
            if any(old.get(name) != value for name, value in now.items()):
                changed.append({"id": old["id"], "now": now, "moves": old.get("targets") != now["targets"]})
    former = {target for spelling in stored.values() for target in spelling.get("targets", ())}
    return Changes(
        mentions=transaction.column("resolution/retarget", spellings=changed),
        unused_entities=sorted(former - {entity["id"] for entity in entities}),
        unused_spellings=[row["spelling"]["id"] for row in tied.rows if not row["in_use"]],
    )


def label_of(type: str) -> str:
    return "CitedDocument" if type == EntityType.DOCUMENT else type.capitalize()
