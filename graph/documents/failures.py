"""The files that could not be read. Each is listed until it is read, removed or gone."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from ..database import Graph
from .catalogue import keys_meant


@dataclass(frozen=True)
class FailedDocument:
    id: str
    key: str
    name: str
    error: str
    file: str | None  # the key of the file to read again, or None if it was sent to the server


def list_failures(graph: Graph) -> list[FailedDocument]:
    return [FailedDocument(**row) for row in graph.read("failures/list")]


def record_failures(graph: Graph, failures: Sequence[FailedDocument]) -> None:
    if failures:
        rows = [vars(each) for each in failures]
        graph.writing(lambda transaction: transaction.run("failures/record", rows=rows))


def dismiss_failures(graph: Graph, ids: list[str]) -> None:
    if ids:
        graph.record("failures/dismiss", ids=ids)


def meant_by(reference: str, failures: Sequence[FailedDocument]) -> list[FailedDocument]:
    """Find the failed documents that an id, a key, a name or a path means."""
    exact = keys_meant(reference)
    return [
        each
        for each in failures
        if exact & {each.id, each.key, each.name, each.file} or each.key.endswith(os.sep + reference)
    ]
