"""Fit the weights of the chain search on sets of multi-hop questions.

    python benchmarks/fit_chain_weights.py OUT WORKSPACE=QUESTIONS.jsonl [WORKSPACE=QUESTIONS.jsonl ...]

Each workspace must hold its set's corpus. A line of QUESTIONS is {"question": "…", "support": [document
names]}. OUT gets all.json, fitted on every set, and for each set a without-WORKSPACE.json, fitted on the
others. Measure a set with the latter, through EVIGRAPH_CHAIN_WEIGHTS. Needs the `benchmarks` extra.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from rich.progress import track
from sklearn.linear_model import LogisticRegression

from evigraph.core.settings import load_settings
from evigraph.graph.database import Graph
from evigraph.graph.schema import open_database
from evigraph.research.retrieval.hops import Hop
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.seeds import Features, Question, seed_features

# Hops are learned from right seeds only, as a chain's chance is that of its seed times that of its hop.
RIGHT_SEEDS_FOLLOWED = 2

Examples = dict[str, list[tuple[Features, bool]]]


def examples_of(question: Question, support: set[str]) -> Examples:
    seeds = seed_features(question)
    right = sorted(
        (each for each in seeds if each.document in support), key=lambda each: -seeds[each]["reranked"]
    )
    hops = [
        (features, passage.document in support)
        for seed in right[:RIGHT_SEEDS_FOLLOWED]
        for passage, features in Hop(question, (seed,)).features().items()
        if passage.document != seed.document
    ]
    return {"seed": [(features, each.document in support) for each, features in seeds.items()], "hop": hops}


def collect(workspace: str, questions: Path, limit: int) -> Examples:
    settings = load_settings(workspace=workspace)
    rows = [json.loads(line) for line in questions.read_text(encoding="utf-8").splitlines()][-limit:]
    collected: Examples = {"seed": [], "hop": []}
    with closing(open_database(settings)) as database:
        for row in track(rows, workspace):
            question = Question(Index(Graph(database, workspace), settings, None), row["question"])
            for model, examples in examples_of(question, set(row["support"])).items():
                collected[model] += examples
    return collected


def fit(sets: list[Examples], model: str) -> dict[str, float]:
    """Each set counts the same, whatever its size."""
    examples = [example for each in sets for example in each[model]]
    importance = [len(examples) / len(sets) / len(each[model]) for each in sets for _ in each[model]]
    names = list(examples[0][0])
    inputs = [[features[name] for name in names] for features, _ in examples]
    fitted = LogisticRegression(max_iter=2000).fit(inputs, [label for _, label in examples], importance)
    weights = {"bias": fitted.intercept_[0], **dict(zip(names, fitted.coef_[0], strict=True))}
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def save(sets: list[Examples], path: Path) -> None:
    weights = {model: fit(sets, model) for model in ("seed", "hop")}
    path.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", metavar="WORKSPACE=QUESTIONS")
    parser.add_argument("--limit", type=int, default=200, help="use the last N questions of each set")
    options = parser.parse_args()
    pairs = [argument.split("=", 1) for argument in options.sets]
    sets = {workspace: collect(workspace, Path(questions), options.limit) for workspace, questions in pairs}
    options.out.mkdir(parents=True, exist_ok=True)
    save(list(sets.values()), options.out / "all.json")
    for held_out in sets:
        if others := [examples for workspace, examples in sets.items() if workspace != held_out]:
            save(others, options.out / f"without-{held_out}.json")


if __name__ == "__main__":
    main()
