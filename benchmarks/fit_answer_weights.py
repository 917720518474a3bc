"""Fit the weights that give an answer its confidence, and that choose a span along a chain.

    python benchmarks/fit_answer_weights.py OUT.json WORKSPACE=QUESTIONS.jsonl[=N] ...

Each workspace must hold its set's documents. With N, only a set's last N questions are used, so measure on
the first.
A line of QUESTIONS has `question`, perhaps `history`, and its gold in one of three forms:

- `accept`: lists of strings, of which one list must stand whole in the answer; null if there is no answer
- `history` and `support`: the names of the documents that answer; empty if there is none
- `answers`: short ones, to a question of several hops

It prints what each threshold gives on each set, by weights fitted on the other sets. Needs the `benchmarks`
extra.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import track
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from evigraph.core.settings import load_settings
from evigraph.core.text import words
from evigraph.graph.database import Graph
from evigraph.graph.schema import open_database
from evigraph.research.answers.ask import as_question
from evigraph.research.answers.chains import leading_passages, read_chain, spans_in
from evigraph.research.answers.conversation import checked_history, topic_of
from evigraph.research.answers.gathering import gather
from evigraph.research.answers.local import worked_out
from evigraph.research.answers.passages import may_have_hops
from evigraph.research.answers.reading import describe_units
from evigraph.research.answers.scope import scope_of
from evigraph.research.retrieval.chains import probability
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.seeds import Features
from evigraph.research.retrieval.units import Unit

LEAST_OVERLAP = 0.5
THRESHOLDS = (0.0, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)
Row = dict[str, Any]
Labelled = tuple[Features, bool]


@dataclass
class Example:
    """What was read for one question, and which of it is right."""

    set: str
    is_answerable: bool
    units: list[Labelled] = field(default_factory=list)
    chain: Labelled | None = None
    spans: list[tuple[Features, float]] = field(
        default_factory=list
    )  # with each one's overlap with the answer


def overlap(a: str, b: str) -> float:
    first, second = (set(words(text)) - {"a", "an", "the"} for text in (a, b))
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def is_accepted(text: str, row: Row) -> bool:
    """A bare yes or no is in no document, so its quote stands for it."""
    wanted = [each for each in row["accept"] or () if each not in (["yes"], ["no"])]
    wanted += [[row["quote"]]] if row.get("quote") and row["accept"] else []
    return any(
        all("".join(words(string)) in "".join(words(text)) for string in strings) for strings in wanted
    )


def answers(unit: Unit, row: Row) -> bool:
    return is_accepted(unit.text, row) if "accept" in row else unit.passage.document in row["support"]


def example_of(index: Index, name: str, row: Row) -> Example:
    history = checked_history(row.get("history", []))
    question = as_question(index, row["question"], history)
    scope, has_hops = scope_of(question), not {"accept", "history"} & row.keys()
    example = Example(name, bool(row.get("accept") or row.get("support")))
    if not has_hops and worked_out(question):  # no weight has a say in it
        return example
    if has_hops:
        spans = spans_in(question, leading_passages(question)).items()
        example.spans = [
            (each, max(overlap(span.text, one) for one in row["answers"])) for span, each in spans
        ]
    else:
        readings = describe_units(question, scope, gather(question, scope, topic_of(history)))
        example.units = [(each.features, answers(each.unit, row)) for each in readings]
    if may_have_hops(question, scope) and (chained := read_chain(question, scope)):
        [short], quote = chained.found.answers, chained.found.steps[-1].quotes[0]
        if has_hops:
            example.chain = (
                chained.features,
                max(overlap(short, one) for one in row["answers"]) >= LEAST_OVERLAP,
            )
        else:
            example.chain = (
                chained.features,
                is_accepted(short, row) if "accept" in row else quote.document in row["support"],
            )
    return example


def collect(workspace: str, questions: Path, limit: int) -> Iterator[Example]:
    settings = load_settings(workspace=workspace)
    rows = [json.loads(line) for line in questions.read_text(encoding="utf-8").splitlines()][-limit:]
    with closing(open_database(settings)) as database:
        for row in track([row for row in rows if row.get("type") != "comparison"], workspace):
            yield example_of(Index(Graph(database, workspace), settings, None), workspace, row)


def logistic(labelled: list[Labelled], without: str = "?") -> dict[str, float]:
    names = [name for name in labelled[0][0] if not name.startswith(without)]
    inputs = [[float(features[name]) for name in names] for features, _ in labelled]
    model = LogisticRegression(max_iter=1000).fit(inputs, [label for _, label in labelled])
    return _rounded(["bias", *names], [*model.intercept_, *model.coef_[0]])


def softmax(examples: list[Example]) -> dict[str, float]:
    """Over each question's spans, with a unit ridge."""
    useful = [each.spans for each in examples if any(share >= LEAST_OVERLAP for _, share in each.spans)]
    names, questions = list(useful[0][0][0]), []
    for spans in useful:
        shares = np.array([share for _, share in spans])
        questions.append(
            (np.array([[each[name] for name in names] for each, _ in spans], float), shares == shares.max())
        )

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = weights @ weights / 2, weights.copy()
        for inputs, is_best in questions:
            logarithms = log_softmax(inputs @ weights)
            loss -= logarithms[is_best].mean()
            gradient += np.exp(logarithms) @ inputs - inputs[is_best].mean(axis=0)
        return loss, gradient

    return _rounded(names, minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B").x)


def fit(examples: list[Example]) -> dict[str, dict[str, float]]:
    units = [unit for each in examples for unit in each.units]
    return {
        "unit": logistic(units),
        "unit_without_reader": logistic(units, without="margin"),
        "span": softmax(examples),
        "chain": logistic([each.chain for each in examples if each.chain]),
    }


def report(examples: list[Example]) -> None:
    for name in dict.fromkeys(each.set for each in examples if each.units):
        weights = logistic([unit for each in examples if each.set != name for unit in each.units])
        best = [
            (
                *max((probability(weights, features), is_right) for features, is_right in each.units),
                each.is_answerable,
            )
            for each in examples
            if each.set == name and each.units
        ]
        chance, is_right, is_answerable = map(np.array, zip(*best, strict=True))
        print(name, "right/wrong/unanswerable declined:", end=" ")
        for least in THRESHOLDS:
            given = chance >= least
            shares = (
                (given & is_right)[is_answerable],
                (given & ~is_right)[is_answerable],
                ~given[~is_answerable],
            )
            print(
                f"{least}: " + "/".join(f"{100 * each.sum() / max(each.size, 1):.0f}" for each in shares),
                end="  ",
            )
        print()


def _rounded(names: list[str], weights: Any) -> dict[str, float]:
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", metavar="WORKSPACE=QUESTIONS[=N]")
    options = parser.parse_args()
    examples: list[Example] = []
    for argument in options.sets:
        workspace, questions, *limit = argument.split("=")
        examples += collect(workspace, Path(questions), int(limit[0]) if limit else 0)
    report(examples)
    options.out.write_text(json.dumps(fit(examples), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
