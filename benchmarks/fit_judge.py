"""Fit the weights by which the judge gives its verdict, and print how they do on pairs held out.

    python benchmarks/fit_judge.py OUT.json PAIRS.jsonl[=N] ...

A line of PAIRS is {"a": evidence, "b": claim, "label": "agrees" | "contradicts" | "unrelated"}, and may have
a "topic". The last N lines of a file are used, or all. claim_pairs.txt is always added.
Needs the `benchmarks` extra.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.progress import track
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from evigraph.core.settings import Settings, load_settings
from evigraph.extraction.claims.excerpts import Sentence, excerpt_for
from evigraph.extraction.claims.features import Comparison, Features, features_of
from evigraph.extraction.claims.judge import Verdict, Weights, decide
from evigraph.extraction.claims.parsing import parse
from evigraph.providers.local.parser import load_parser

OWN_PAIRS = Path(__file__).with_name("claim_pairs.txt")
OF_THE_MODEL = ("best_", "whole_", "contradicts_with_", "entails_with_")
# A set weighs as this power of its size, so that the largest does not decide alone.
DAMPING = 0.35


class Example(NamedTuple):
    source: str
    claim: str
    features: Features
    verdict: Verdict


def read_pairs(argument: str) -> list[dict[str, str]]:
    path, _, count = argument.partition("=")
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").split("\n") if line]
    return [row | {"set": Path(path).parent.name} for row in rows[-int(count or 0) :]]


def own_pairs() -> Iterator[dict[str, str]]:
    for line in OWN_PAIRS.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            yield dict(zip(("label", "a", "b"), line.split(" | "), strict=True)) | {"set": "own"}


def example_of(row: dict[str, str], settings: Settings) -> Example:
    lines = load_parser(settings.downloads, settings.spacy_model).pipe(row["a"].split("\n"), disable=["ner"])
    texts = [each.text.strip() for line in lines for each in line.sents if each.text.strip()]
    claim = parse(row["b"])
    excerpt = excerpt_for(claim, [Sentence(text, row.get("topic", "")) for text in texts], settings)
    verdict = Verdict(row["label"].replace("unrelated", "unknown"))
    return Example(row["set"], row["b"], features_of(Comparison(claim, excerpt), settings), verdict)


def fit(examples: list[Example]) -> Weights:
    names, sizes = list(examples[0].features), Counter(each.source for each in examples)
    weights = np.array([sizes[each.source] ** (DAMPING - 1) for each in examples])
    inputs = [[float(each.features[name]) for name in names] for each in examples]
    model = LogisticRegression(C=2, max_iter=2000)
    model.fit(inputs, [each.verdict.value for each in examples], sample_weight=weights / weights.mean())
    rows = dict(zip(model.classes_, np.column_stack([model.intercept_, model.coef_]), strict=True))
    return {
        verdict: dict(zip(["bias", *names], (rows[verdict] - rows["unknown"]).round(3).tolist(), strict=True))
        for verdict in ("agrees", "contradicts")
    }


def held_out(examples: list[Example]) -> list[tuple[Verdict, float]]:
    """Five folds. A claim that comes again, as ContractNLI's do, stays in one."""
    verdicts = {}
    for training, testing in GroupKFold(5).split(examples, groups=[each.claim for each in examples]):
        weights = fit([examples[each] for each in training])
        verdicts |= {each: decide(examples[each].features, weights) for each in testing}
    return [verdicts[each] for each in range(len(examples))]


def report(examples: list[Example]) -> None:
    results = list(zip(examples, held_out(examples), strict=True))
    for source in dict.fromkeys(each.source for each in examples):
        counts = Counter((each.verdict, found) for each, (found, _) in results if each.source == source)
        right = sum(counts[verdict, verdict] for verdict in Verdict)
        found, wanted = (sum(n for pair, n in counts.items() if pair[end] == "contradicts") for end in (1, 0))
        hits = counts[Verdict.CONTRADICTS, Verdict.CONTRADICTS]
        print(
            f"{source}: accuracy {right / counts.total():.1%}; contradictions: {hits} of {wanted}, "
            f"in {found} found"
        )
    for tenth in range(5, 10):
        band = [
            each.verdict == found for each, (found, chance) in results if int(min(chance, 0.99) * 10) == tenth
        ]
        print(f"confidence 0.{tenth} and up: {np.mean(band):.0%} of {len(band)} are right")


def without_model(example: Example) -> Example:
    features = {name: value for name, value in example.features.items() if not name.startswith(OF_THE_MODEL)}
    return example._replace(features=features)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", metavar="PAIRS[=N]")
    options, settings = parser.parse_args(), load_settings()
    rows = [*own_pairs(), *(row for argument in options.sets for row in read_pairs(argument))]
    examples = [example_of(row, settings) for row in track(rows, "Judging")]
    report(examples)
    weights = {"with_model": fit(examples), "without_model": fit([without_model(each) for each in examples])}
    options.out.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
