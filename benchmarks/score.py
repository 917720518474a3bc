"""Score evigraph on one public data set, through its command line alone.

    python benchmarks/score.py DATA/qa-2wiki [--limit N] [--mode hybrid] [--misses] [--fresh]

The folder's name picks the scorer; README.md has each set's source and layout. The last line printed is a
JSON object of figures, in percent unless the name says otherwise. Each set keeps a workspace of its own, so
a second run skips the unchanged documents.
"""

import argparse
import json
from pathlib import Path

from scoring import desks, documents, names, questions, reviews, tables
from scoring.run import Run

SCORERS = {
    "desk-": desks.desk,
    "chat-": desks.conversations,
    "written-": desks.written,
    "qa-": questions.multi_hop,
    "languages-": questions.languages,
    "claims-": questions.claims,
    "docs-financebench": questions.pages,
    "docs-sec-10q": questions.filings,
    "ner-": names.entities,
    "names-": names.matches,
    "docs-peps": documents.proposals,
    "docs-contracts": documents.contracts,
    "docs-papers": documents.papers,
    "docs-formats": documents.formats,
    "review-": reviews.cells,
    "tables-": tables.adjacency,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--limit", type=int, help="score the first N items only")
    parser.add_argument("--mode", default="graph", help="the mode of search")
    parser.add_argument("--fresh", action="store_true", help="extract unchanged documents again")
    parser.add_argument("--misses", action="store_true", help="print what went wrong")
    run = Run(**vars(parser.parse_args()))
    for prefix, scorer in SCORERS.items():
        if run.folder.name.startswith(prefix):
            print(json.dumps({"set": run.folder.name} | scorer(run)))
            return
    parser.error(f"The folder's name must begin with one of {', '.join(SCORERS)}.")


if __name__ == "__main__":
    main()
