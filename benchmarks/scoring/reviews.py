"""The review matrix, against the clauses that lawyers marked."""

import time
from pathlib import Path

from .measures import Tally, words
from .run import Figures, Run

LONGEST_QUOTES = 1200  # characters


def cells(run: Run) -> Figures:
    """A filled cell is right if its first two quotes cover a marked clause."""
    gold = run.rows("gold.jsonl")
    run.call("ingest", *(run.folder / row["file"] for row in gold))
    asked = [part for question in gold[0]["clauses"] for part in ("--question", question)]
    seconds, found = {}, []
    for name in ("first_seconds", "second_seconds"):
        start = time.monotonic()
        found = run.call("matrix", *asked)
        seconds[name] = round(time.monotonic() - start, 1)
    by_place, tally = {(cell["document"], cell["question"]): cell for cell in found}, Tally()
    for row in gold:
        for question, clauses in row["clauses"].items():
            cell = by_place[Path(row["file"]).name, question]
            quoted = " ".join(each["quote"] for each in cell["citations"][:2])[:LONGEST_QUOTES]
            is_right = any(covers(quoted, clause) for clause in clauses)
            tally.add([is_right] * bool(cell["answer"]), [True] * bool(clauses))
            if not is_right and (cell["answer"] or clauses):
                run.miss(row["file"], question, "|", quoted, "|", clauses[:1])
    return tally.figures("cell") | seconds


def covers(quoted: str, clause: str) -> bool:
    """Whether the quote has half of the clause's runs of three words."""
    wanted, held = words(clause.replace("<omitted>", " ")), " ".join(words(quoted))
    runs = [" ".join(wanted[start : start + 3]) for start in range(max(1, len(wanted) - 2))]
    return 2 * sum(each in held for each in runs) >= len(runs)
