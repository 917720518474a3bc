"""Reads a sample of each current document, and gives the named groups that they fall into."""

import re
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from ...core.batches import batched
from ...core.languages import ENGLISH
from ...core.text import STOP_WORDS, unaccented
from ..database import Graph, Row
from .clustering import Sample, group
from .naming import names

# Of each document, the number of passages that keeps all of them within a budget.
PASSAGES_READ, FEWEST_OF_A_DOCUMENT, MOST_OF_A_DOCUMENT = 20_000, 2, 24
DOCUMENTS_AT_A_TIME = 500


class Group(NamedTuple):
    """`documents` are ids: the most typical first, and copies and replaced versions last."""

    name: str
    keywords: list[str]
    documents: list[str]


def groups_of(graph: Graph, documents: list[Row]) -> list[Group]:
    """The largest first. `documents` are rows of topics/documents."""
    current = _current(documents)
    clusters = group(_samples(graph, [id for id in current if current[id] == id]))
    members = [[sample.id for sample in cluster] for cluster in clusters]
    joined = {id: ids for ids in members for id in ids}
    for id, successor in current.items():
        if successor != id and successor in joined:
            joined[successor].append(id)
    groups = [Group(*name, ids) for name, ids in zip(names(clusters), members, strict=True)]
    return sorted(groups, key=lambda each: (-len(each.documents), each.name))


def _current(documents: list[Row]) -> dict[str, str]:
    """Map each document to the one that stands for it: itself, its original or its latest version."""
    follows = {row["id"]: row["follows"] for row in documents}

    def last(id: str) -> str:
        seen = []
        while follows[id] in follows and id not in seen:
            seen.append(id)
            id = follows[id]
        return seen[0] if id in seen else id

    return {id: last(id) for id in follows}


def _samples(graph: Graph, ids: list[str]) -> list[Sample]:
    most = min(MOST_OF_A_DOCUMENT, max(FEWEST_OF_A_DOCUMENT, PASSAGES_READ // max(1, len(ids))))
    batches = batched(ids, DOCUMENTS_AT_A_TIME)
    return [_sample(row) for batch in batches for row in graph.read("topics/samples", ids=batch, most=most)]


def _sample(row: Row) -> Sample:
    file_name, passages = re.sub(r"[-_]", " ", PurePath(row["name"]).stem), row["passages"]
    return Sample(
        row["id"],
        file_name if row["title"] == row["name"] else row["title"],
        file_name,
        [each["section"] or "" for each in passages],
        "\n".join(each["text"] for each in passages),
        np.mean([each["embedding"] for each in passages], axis=0),
        _stop_words(tuple(row["languages"] or ())),
    )


@cache
def _stop_words(languages: tuple[str, ...]) -> frozenset[str]:
    """The English ones, and spaCy's for each other language, with and without their accents."""
    found = set(STOP_WORDS)
    for language in set(languages) - {ENGLISH}:
        with suppress(ImportError):
            found |= import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS
    return frozenset(found | set(map(unaccented, found)))
