"""Fit the weights that give an answer its confidence where the question or the text is not in English.

    python benchmarks/fit_foreign_weights.py OUT.json WORKSPACE=QUESTIONS.jsonl[=N] ...

As fit_answer_weights.py. A line of QUESTIONS has `question`, its `language`, and either `accept`, or
`answers` and their `support` documents. Each set counts as much as the largest, because the models are much
surer of questions that were written from a paragraph than of those that people ask. It prints what each
threshold gives in each language, by weights fitted on the others.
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
from evigraph.graph.documents.catalogue import Filters, stored_versions
from evigraph.graph.schema import open_database
from evigraph.research.answers.ask import as_question
from evigraph.research.answers.gathering import gather
from evigraph.research.answers.reading import describe_units
from evigraph.research.answers.scope import scope_of
from evigraph.research.retrieval.index import Index
from evigraph.research.retrieval.search import open_index


def example_of(index: Index, row: Row, accept: list[list[str]] | None) -> Example:
    question = as_question(index, row["question"])
    scope = scope_of(question)
    readings = describe_units(question, scope, gather(question, scope))
    units = [
        (each.features, is_accepted(each.unit.text, row | {"accept": accept}))
        for each in readings
        if scope.is_foreign(each.unit.passage)
    ]
    return Example(f"{index.graph.workspace} {row['language']}", bool(accept), units)


def collect(workspace: str, questions: Path, limit: int) -> Iterator[Example]:
    """A question with `support` is also asked without those documents, as one that has no answer."""
    settings = load_settings(workspace=workspace)
    rows = [json.loads(line) for line in questions.read_text(encoding="utf-8").splitlines()][-limit:]
    with closing(open_database(settings)) as database:
        graph = Graph(database, workspace)
        for row in track(rows, workspace):
            index = open_index(graph, settings, Filters(), question=row["question"])
            yield example_of(index, row, row.get("accept", [[each] for each in row.get("answers", ())]))
            if "support" in row:
                others = [each.id for each in stored_versions(graph) if each.name not in row["support"]]
                yield example_of(index.within(others), row, None)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", metavar="WORKSPACE=QUESTIONS[=N]")
    options = parser.parse_args()
    sets = []
    for argument in options.sets:
        workspace, questions, *limit = argument.split("=")
        sets.append(list(collect(workspace, Path(questions), int(limit[0]) if limit else 0)))
    examples = [each for own in sets for each in own * round(max(map(len, sets)) / len(own))]
    report(examples)
    weights = logistic([unit for each in examples for unit in each.units])
    options.out.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
