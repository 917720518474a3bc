"""Fit the weights that give an answer its confidence where the question or the text is not in English.

    python benchmarks/fit_foreign_weights.py OUT.json WORKSPACE QUESTIONS.jsonl [--last N]

A line of QUESTIONS has `question`, `answers`, the `support` documents and their `language`. Each is also
asked without those documents, as a question that has no answer. It prints what each threshold gives in each
language, by weights fitted on the others. Needs the `benchmarks` extra.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from fit_answer_weights import Example, Row, is_accepted, logistic, report
from rich.progress import track

from evigraph.core.settings import load_settings
from evigraph.graph.database import Graph
from evigraph.graph.documents.catalogue import stored_versions
from evigraph.graph.schema import open_database
from evigraph.research.answers.ask import as_question
from evigraph.research.answers.gathering import gather
from evigraph.research.answers.reading import describe_units
from evigraph.research.answers.scope import scope_of
from evigraph.research.retrieval.index import Index


def examples_of(whole: Index, row: Row) -> Iterator[Example]:
    others = [each.id for each in stored_versions(whole.graph) if each.name not in row["support"]]
    gold = {"accept": [[answer] for answer in row["answers"]]}
    for index in (whole, whole.within(others)):
        question = as_question(index, row["question"])
        scope = scope_of(question)
        readings = describe_units(question, scope, gather(question, scope))
        units = [(each.features, index is whole and is_accepted(each.unit.text, gold)) for each in readings]
        yield Example(row["language"], index is whole, units)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("workspace")
    parser.add_argument("questions", type=Path)
    parser.add_argument("--last", type=int, default=0)
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.questions.read_text(encoding="utf-8").splitlines()]
    settings = load_settings(workspace=options.workspace)
    with closing(open_database(settings)) as database:
        index = Index(Graph(database, options.workspace), settings, None)
        examples = [each for row in track(rows[-options.last :]) for each in examples_of(index, row)]
    report(examples)
    weights = logistic([unit for each in examples for unit in each.units])
    options.out.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
