"""Fit the weights of `evigraph check` on labelled pairs.

    python benchmarks/fit_check_weights.py OUT.json PAIRS.jsonl[:SKIP] [PAIRS.jsonl[:SKIP] ...]

A line of PAIRS is {"a": evidence, "b": claim, "label": "agrees" | "contradicts" | "unrelated"}, with the
evidence's title in "topic" if it has one. The first SKIP lines of a file are not fitted on. The notes of
tests/graph/crossref/judgement_pairs.txt are always added. It prints each set's figures by five-fold
cross-validation, in which pairs with the same evidence share a fold. Needs the `benchmarks` extra.
"""

import argparse
import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from rich.progress import track
from sklearn.linear_model import LogisticRegression

from evigraph.core.settings import Settings, load_settings
from evigraph.providers.local.parser import load_parser
from evigraph.research.checking.excerpts import choose, excerpt_of
from evigraph.research.checking.results import Stance
from evigraph.research.checking.signs import Comparison, Signs, signs_of
from evigraph.research.checking.weighing import Weights, decide

NOTES = Path(__file__).parent.parent / "tests/graph/crossref/judgement_pairs.txt"
FOLDS = 5
MOST_IMPORTANCE = 2.5


@dataclass(frozen=True)
class Example:
    pair: Comparison
    signs: Signs
    label: str
    fold: int


def read_pairs(argument: str) -> list[dict[str, str]]:
    path, _, skip = argument.partition(":")
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()][
        int(skip or 0) :
    ]


def read_notes() -> list[dict[str, str]]:
    lines = [line.split(" | ") for line in NOTES.read_text(encoding="utf-8").splitlines()[1:]]
    labels = {"AGREES": "agrees", "CONTRADICTS": "contradicts", "EXTENDS": "unrelated", "none": "unrelated"}
    return [{"a": a, "b": b, "label": labels[link]} for link, a, b in lines if link in labels]


def example_of(row: dict[str, str], settings: Settings) -> Example:
    parsed = load_parser(settings.downloads, settings.spacy_model)(row["a"], disable=["ner", "lemmatizer"])
    sentences = [sentence.text.strip() for sentence in parsed.sents if sentence.text.strip()]
    pair = Comparison(row["b"], excerpt_of(sentences, choose(row["b"], sentences), row.get("topic", "")))
    fold = zlib.crc32((row.get("topic") or row["a"]).encode()) % FOLDS
    return Example(pair, signs_of(pair, settings), row["label"], fold)


def fit(sets: list[list[Example]], with_model: bool = True) -> Weights:
    """A small set counts for more, within bounds."""
    examples = [example for each in sets for example in each]
    importance = [min(MOST_IMPORTANCE, len(examples) / len(sets) / len(each)) for each in sets for _ in each]
    names = [name for name in examples[0].signs if with_model or not name.startswith("model_")]
    inputs = [[float(example.signs[name]) for name in names] for example in examples]
    fitted = LogisticRegression(C=2, max_iter=2000).fit(inputs, [each.label for each in examples], importance)
    rows = {
        label: [bias, *row]
        for label, bias, row in zip(fitted.classes_, fitted.intercept_, fitted.coef_, strict=True)
    }
    return {
        stance: {
            name: round(float(weight - neither), 3)
            for name, weight, neither in zip(["bias", *names], rows[stance], rows["unrelated"], strict=True)
        }
        for stance in Stance
    }


def report(sets: dict[str, list[Example]], with_model: bool) -> None:
    folds = [
        fit([[each for each in examples if each.fold != fold] for examples in sets.values()], with_model)
        for fold in range(FOLDS)
    ]
    for name, examples in sets.items():
        found = [
            (decide(each.pair, each.signs, folds[each.fold])[0] or "unrelated", each.label)
            for each in examples
        ]
        both = found.count(("contradicts", "contradicts"))
        accuracy = sum(ours == theirs for ours, theirs in found) / len(found)
        precision, recall = (both / max(1, side.count("contradicts")) for side in zip(*found, strict=True))
        print(
            f"{name}: accuracy {accuracy:.1%}, contradiction precision {precision:.1%}, recall {recall:.1%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", metavar="PAIRS[:SKIP]")
    options = parser.parse_args()
    settings = load_settings()
    rows = {argument: read_pairs(argument) for argument in options.sets} | {"notes": read_notes()}
    sets = {name: [example_of(row, settings) for row in track(each, name)] for name, each in rows.items()}
    weights = {}
    for name, with_model in (("with_model", True), ("without_model", False)):
        print(name)
        report(sets, with_model)
        weights[name] = fit(list(sets.values()), with_model)
    options.out.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
