"""Lists the documents of a workspace, and finds the one that a person means."""

import datetime
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import NotFoundError, UsageError
from ...core.extraction import Kind
from ...core.ids import document_id
from ...core.keys import key_of, storable
from ..database import Graph, Row
from .contracts import stored_contract


@dataclass(frozen=True)
class StoredVersion:
    """Which bytes the graph holds for a key, and what read them."""

    id: str
    key: str
    name: str
    parent: str | None
    sha256: str
    extractor: str
    extractor_version: int


@dataclass(frozen=True)
class DocumentSummary:
    id: str
    key: str
    name: str
    path: str  # the shortest end of the key that no other document shares
    title: str
    date: datetime.date | None
    kind: str
    tags: list[str]
    extractor: str
    warnings: list[str]
    passages: int
    findings: int
    entities: int


@dataclass(frozen=True)
class DocumentDetails(DocumentSummary):
    named: list[Row]  # {name, type, passages}, the most often named first
    relations: list[Row]  # {head, type, tail, label, quote, page}
    claims: list[Row]  # {claim, tier, salience, quote, page}, the most salient first
    contract: Row | None = None  # its parties, signatories and terms, with their quotes


@dataclass(frozen=True)
class Filters:
    """Narrows a search. A document must pass all that are set."""

    documents: Sequence[str] = ()
    folder: str | Path | None = None
    tag: str | None = None
    kind: Kind | str | None = None
    since: datetime.date | None = None
    as_of: datetime.date | None = None  # leaves out what is known to be later


def stored_versions(graph: Graph) -> list[StoredVersion]:
    return [StoredVersion(**row) for row in graph.read("documents/versions")]


def versions_bearing_on(
    graph: Graph,
    keys: Sequence[str],
    files: Sequence[str] = (),
    checksums: Sequence[str] = (),
    folders: Sequence[str] = (),
) -> list[StoredVersion]:
    """Find the documents at these keys, in these files or with these bytes."""
    # Those in `folders` that have a person's decision come too.
    ids = [document_id(graph.workspace, key) for key in keys]
    starts = [each.rstrip(os.sep) + os.sep for each in folders]
    rows = graph.read("documents/bearing_on", ids=ids, files=files, checksums=checksums, folders=starts)
    return [StoredVersion(**row) for row in rows]


def versions_of(graph: Graph, id: str) -> list[StoredVersion]:
    """List the stored document with this id, if there is one."""
    return [each for each in _candidates(graph, id) if each.id == id]


def passage_texts(graph: Graph, id: str) -> dict[str, str]:
    """Read the texts of a document's passages in their order, by id."""
    return {row["id"]: row["text"] for row in graph.read("documents/texts", id=id)}


def summaries(graph: Graph, ids: list[str] | None = None) -> list[DocumentSummary]:
    rows = graph.read("documents/list", ids=ids)
    names = list({row["name"] for row in rows})
    paths = shortest_paths(rows if ids is None else graph.read("documents/namesakes", names=names))
    return [DocumentSummary(**row, path=paths.get(row["id"]) or row["name"]) for row in rows]


def details(graph: Graph, reference: str) -> DocumentDetails:
    document = find_one(graph, reference)
    found, parts = summaries(graph, [document.id]), graph.read("documents/show", id=document.id)
    if not (found and parts):  # it was removed just now
        raise _not_found(graph, reference)
    contract = stored_contract(graph, document.id, parts[0]["relations"])
    return DocumentDetails(**vars(found[0]), **parts[0], contract=contract)


def find(graph: Graph, references: Sequence[str]) -> list[StoredVersion]:
    """Find documents by id, key, name or path, with the records, messages or attachments in them."""
    found = [document for reference in references for document in _find(graph, reference)]
    return with_attachments(graph, found)


def with_attachments(graph: Graph, documents: Sequence[StoredVersion]) -> list[StoredVersion]:
    messages = [each.key for each in documents if each.name.lower().endswith((".eml", ".msg"))]
    rows = graph.read("documents/attachments", messages=messages) if messages else []
    return list(dict.fromkeys([*documents, *(StoredVersion(**row) for row in rows)]))


def find_one(graph: Graph, reference: str) -> StoredVersion:
    found = _find(graph, reference)
    if len(found) > 1:
        raise UsageError(
            f"{reference} holds {len(found)} documents. Name one of them, such as {found[0].name}."
        )
    return found[0]


def narrow(graph: Graph, filters: Filters) -> list[str] | None:
    """The ids of the documents that pass, or None if nothing is filtered."""
    if not any(vars(filters).values()):
        return None
    if filters.kind and filters.kind.lower() not in list(Kind):
        raise UsageError(f"There is no kind {filters.kind}. The kinds are {', '.join(Kind)}.")
    rows = graph.read(
        "documents/narrow",
        ids=[document.id for document in find(graph, filters.documents)] if filters.documents else None,
        folder=resolved(filters.folder).rstrip(os.sep) + os.sep if filters.folder else None,
        tag=filters.tag,
        kind=filters.kind and filters.kind.lower(),
        since=filters.since,
        as_of=filters.as_of,
    )
    return [row["id"] for row in rows]


def shortest_paths(documents: Sequence[Row]) -> dict[str, str]:
    """Give each document its name, or as much of its key as tells it from its namesakes."""
    namesakes: dict[str, list[Row]] = defaultdict(list)
    for document in documents:
        namesakes[document["name"]].append(document)
    paths = {}
    for name, group in namesakes.items():
        endings = [name] * len(group)
        for depth in range(1, max(len(Path(document["key"]).parts) for document in group) + 1):
            if len(set(endings)) == len(group):
                break
            endings = [str(Path(*Path(document["key"]).parts[-depth:])) for document in group]
        paths.update(zip((document["id"] for document in group), endings, strict=True))
    return paths


def _candidates(graph: Graph, reference: str) -> list[StoredVersion]:
    keys = list(keys_meant(reference))
    rows = graph.read(
        "documents/candidates",
        ids=[reference, *(document_id(graph.workspace, key) for key in keys)],
        reference=reference,
        ending=os.sep + reference,
        parents=[os.sep + reference, *keys],
    )
    return [StoredVersion(**row) for row in rows]


def _find(graph: Graph, reference: str) -> list[StoredVersion]:
    reference = storable(reference)
    stored = _candidates(graph, reference)
    if by_id := [each for each in stored if each.id == reference]:
        return by_id
    named = [each for each in stored if each.name == reference or each.key.endswith(os.sep + reference)]
    if len(named) > 1:
        candidates = "".join(f"\n  {each.key}" for each in named)
        raise UsageError(
            f"{len(named)} documents are called {reference}. Give one of these keys:{candidates}"
        )
    exact = keys_meant(reference)
    found = named or [each for each in stored if each.key in exact]
    found = found or [each for each in stored if each.parent in exact]
    files = {each.parent for each in stored if each.parent and each.parent.endswith(os.sep + reference)}
    if not found and len(files) == 1:
        found = [each for each in stored if each.parent in files]
    if not found:
        raise _not_found(graph, reference)
    return found


def _not_found(graph: Graph, reference: str) -> NotFoundError:
    return NotFoundError(
        f"The workspace {graph.workspace} has no document {reference}. See `evigraph documents list`."
    )


def keys_meant(reference: str) -> set[str]:
    """List the keys that a reference may mean: itself, a file's path, or a part of a file."""
    path = os.path.realpath(os.path.expanduser(reference))  # noqa: PTH111 - never raises, whatever the text
    return {storable(reference), storable(path), key_of(path)}


def resolved(path: str | Path) -> str:
    return key_of(os.path.expanduser(path))  # noqa: PTH111 - never raises, whatever the text
