"""Fit the weights that give a cell of the matrix its confidence.

    python benchmarks/fit_matrix_weights.py OUT.json WORKSPACE=FILE ...

Each workspace holds a set's documents. Its file is the gold.jsonl of a `review-*` set, or the questions.jsonl
of a `desk-*` set, whose questions are each put to the documents that answer them and to two that do not.
One set of weights is for columns that have examples, and one for bare questions. It prints the F1 that
each threshold gives, where a question is scored by weights fitted without it. Needs the `benchmarks` extra.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from rich.progress import track
from scoring.reviews import covers
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from evigraph.core.settings import load_settings
from evigraph.graph.database import Graph, Row
from evigraph.graph.documents.catalogue import Filters
from evigraph.graph.schema import open_database
from evigraph.research.matrix.candidates import Query, described_candidates
from evigraph.research.matrix.columns import Column
from evigraph.research.matrix.rows import Text, subjects_in
from evigraph.research.retrieval.chains import probability
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.search import open_index

FOLDS = 12
THRESHOLDS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4)
SHORTEST_PART = 60  # characters, for a sentence to count as a part of a longer clause


@dataclass(frozen=True)
class Example:
    """One cell, with its candidates."""

    workspace: str
    question: str
    has_examples: bool
    has_an_answer: bool
    features: list[dict[str, float]]
    are_right: list[bool]


def from_reviews(index: Index, rows: list[Row]) -> Iterator[Example]:
    """Each question is asked bare, and again with the examples that it borrows."""
    gold = {Path(row["file"]).name: row["clauses"] for row in rows}
    bare, helped = ([Query(index, Column(question=each)) for each in rows[0]["clauses"]] for _ in range(2))
    for query in bare:
        query.column = query.asked
    for subject in track(subjects_in(index, are_named=True), "Reading"):
        text = Text(index, subject.document.id)
        for query in [*bare, *(each for each in helped if each.column.like)]:
            clauses = gold[subject.document.name][query.asked.question]
            yield _example(text, query, bool(clauses), partial(_is_in, clauses))


def from_desk(index: Index, rows: list[Row]) -> Iterator[Example]:
    texts = [Text(index, each.document.id) for each in subjects_in(index, are_named=False)]
    for row in track([each for each in rows if each["accept"]], "Reading"):
        query, accepts = Query(index, Column(question=row["question"])), partial(_accepts, row["accept"])
        query.column = query.asked
        ranked = sorted(
            texts, key=lambda text: -max(index.cosine(row["question"], each) for each in text.passages)
        )
        answering = [text for text in ranked if any(accepts(each.text) for each in text.sentences)]
        for text in (
            [*answering[:1], *[each for each in ranked if each not in answering][1:3]] if answering else []
        ):
            yield _example(text, query, text in answering, accepts)


def _example(text: Text, query: Query, has_an_answer: bool, is_right: Callable[[str], bool]) -> Example:
    found = described_candidates(text, query)
    features, are_right = [each.features for each in found], [is_right(each.sentence.text) for each in found]
    return Example(
        query.index.graph.workspace,
        query.asked.question,
        bool(query.column.like),
        has_an_answer,
        features,
        are_right,
    )


def _accepts(choices: list[list[str]], sentence: str) -> bool:
    return any(all(each.casefold() in sentence.casefold() for each in choice) for choice in choices)


def _is_in(clauses: list[str], sentence: str) -> bool:
    return any(
        covers(sentence, each) or (len(sentence) > SHORTEST_PART and covers(each, sentence))
        for each in clauses
    )


def fit(examples: list[Example]) -> dict[str, float]:
    names = DictVectorizer(sparse=False)
    features = names.fit_transform([each for example in examples for each in example.features])
    model = LogisticRegression(C=0.3).fit(
        features, [each for example in examples for each in example.are_right]
    )
    weights = zip(
        ["bias", *names.feature_names_], [*np.ravel(model.intercept_), *model.coef_[0]], strict=True
    )
    return {name: round(float(weight), 3) for name, weight in weights}


def report(examples: list[Example]) -> None:
    """By the likeliest sentence alone. A cell's second quote adds a little."""
    folds = {
        question: n % FOLDS for n, question in enumerate(dict.fromkeys(each.question for each in examples))
    }
    weights = {n: fit([each for each in examples if folds[each.question] != n]) for n in set(folds.values())}
    for workspace in dict.fromkeys(each.workspace for each in examples):
        own = [each for each in examples if each.workspace == workspace and each.features]
        chances = [[probability(weights[folds[e.question]], each) for each in e.features] for e in own]
        best = [
            max(zip(each, example.are_right, strict=True)) for each, example in zip(chances, own, strict=True)
        ]
        given = {least: [is_right for chance, is_right in best if chance >= least] for least in THRESHOLDS}
        gold = sum(each.has_an_answer for each in own)
        print(
            workspace,
            {least: round(200 * sum(cells) / (len(cells) + gold), 1) for least, cells in given.items()},
        )


def main(out: str, *sets: str) -> None:
    examples, weights = [], {}
    for workspace, _, file in (each.partition("=") for each in sets):
        rows = [json.loads(line) for line in Path(file).read_text(encoding="utf-8").splitlines()]
        settings = load_settings(workspace=workspace)
        with closing(open_database(settings)) as database:
            index = open_index(Graph(database, workspace), settings, Filters())
            examples += (from_reviews if "clauses" in rows[0] else from_desk)(index, rows)
    for name in ("with_examples", "bare"):
        own = [each for each in examples if each.has_examples == (name != "bare")]
        print(name)
        report(own)
        weights[name] = fit(own)
    Path(out).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
