"""Fit the weights by which one of the reader's spans is chosen as the answer.

    python benchmarks/fit_answer_weights.py OUT.json WORKSPACE=QUESTIONS.jsonl[=N] ...

Each workspace must hold its set's corpus. A line of QUESTIONS is {"question": "…", "answers": ["…"]}.
The last 100 questions of a set are used, or N after a further "=". So measure on the first.
Needs the `benchmarks` extra.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from rich.progress import track
from scipy.optimize import minimize
from scipy.special import log_softmax

from evigraph.core.settings import load_settings
from evigraph.core.text import words
from evigraph.graph.database import Graph
from evigraph.graph.schema import open_database
from evigraph.research.answers.ask import as_question
from evigraph.research.answers.chained import PASSAGES_READ, candidates_in
from evigraph.research.retrieval.chains import rank_by_chains
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.seeds import Features

LEAST_OVERLAP = 0.6

# The spans proposed for one question, and how far each agrees with its answer.
Example = tuple[list[Features], np.ndarray]


def overlap(a: str, b: str) -> float:
    first, second = (set(words(text)) - {"a", "an", "the"} for text in (a, b))
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def collect(workspace: str, questions: Path, limit: int) -> Iterator[Example]:
    settings = load_settings(workspace=workspace)
    rows = [json.loads(line) for line in questions.read_text(encoding="utf-8").splitlines()][-limit:]
    with closing(open_database(settings)) as database:
        for row in track([row for row in rows if row.get("type") != "comparison"], workspace):
            question = as_question(Index(Graph(database, workspace), settings, None), row["question"])
            spans = candidates_in(question, rank_by_chains(question)[:PASSAGES_READ]) or {}
            overlaps = [max(overlap(span.text, answer) for answer in row["answers"]) for span in spans]
            if max(overlaps, default=0) >= LEAST_OVERLAP:
                yield list(spans.values()), np.array(overlaps)


def fit(examples: list[Example]) -> dict[str, float]:
    """A softmax over each question's spans, with a unit ridge."""
    names = list(examples[0][0][0])
    questions = [
        (np.array([[span[name] for name in names] for span in spans], float), overlaps == overlaps.max())
        for spans, overlaps in examples
    ]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = weights @ weights / 2, weights.copy()
        for inputs, is_best in questions:
            logarithms = log_softmax(inputs @ weights)
            loss -= logarithms[is_best].mean()
            gradient += np.exp(logarithms) @ inputs - inputs[is_best].mean(axis=0)
        return loss, gradient

    weights = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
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
        examples += collect(workspace, Path(questions), int(limit[0]) if limit else 100)
    options.out.write_text(json.dumps(fit(examples), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
