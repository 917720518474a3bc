"""Fit the weights by which the multilingual embedder finds names.

    python benchmarks/fit_foreign_tagger.py OUT.json DOCS.jsonl ...

A line of DOCS has an English `text` and its `entities`, each with `start`, `end` and `type`. Needs the
`benchmarks` extra.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from evigraph.core.settings import load_settings
from evigraph.providers.local.foreign_tagger import LABELS, load_layers

LABEL_OF = {"PERSON": "PER", "ORGANIZATION": "ORG", "LOCATION": "LOC"}
# Weights that fit English closely do not carry over.
LOOSENESS = 0.003


def label_at(start: int, end: int, entities: list[dict]) -> int:
    types = (each["type"] for each in entities if start < each["end"] and each["start"] < end)
    return LABELS.index(LABEL_OF.get(next(types, ""), ""))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="+", type=Path)
    options = parser.parse_args()
    rows = [json.loads(line) for path in options.sets for line in path.read_text("utf-8").splitlines()]
    encoder = load_layers(load_settings().downloads)
    encodings = [encoder.encode(row["text"]) for row in rows]
    states = np.concatenate([each[1:-1] for each in encoder.run(encodings)])
    labels = [
        label_at(*place, row["entities"])
        for row, encoding in zip(rows, encodings, strict=True)
        for place in encoding.offsets[1:-1]
    ]
    spread = states.std(axis=0)
    model = LogisticRegression(C=LOOSENESS, max_iter=60).fit(states / spread, labels)
    weights = np.column_stack([model.coef_ / spread, model.intercept_]).astype(float).round(3)
    options.out.write_text(json.dumps(weights.tolist()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
