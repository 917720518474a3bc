"""Tables, by the measure of the ICDAR 2013 competition: detection and structure together."""

import json
from collections.abc import Iterator
from itertools import pairwise
from statistics import mean

from .measures import Tally, key
from .run import Figures, Row, Run

Neighbours = tuple[int, str, str]


def adjacency(run: Run) -> Figures:
    """The mean over files. Where a file can be read in two ways, the better counts."""
    paths = sorted(run.folder.glob("gold/*.json"))[: run.limit]
    scores = []
    for row, document in run.extract([json.loads(path.read_text(encoding="utf-8")) for path in paths]):
        readings = filter(None, (row["tables"], row.get("alternative_tables")))
        found = _all_neighbours(document["tables"])
        scores.append(max((Tally().add(found, _all_neighbours(each)).f1 for each in readings), default=0.0))
        if scores[-1] < 90:
            run.miss(row["file"], scores[-1])
    return {"files": len(scores), "adjacency_f1": round(mean(scores), 1)}


def _all_neighbours(tables: list[Row]) -> list[Neighbours]:
    return [pair for table in tables for pair in _neighbours(table)]


def _neighbours(table: Row) -> Iterator[Neighbours]:
    """Each filled cell with the nearest filled one to its right, and the nearest below."""
    cells = [cell for cell in table["cells"] if key(cell["text"])]
    grid = {
        (cell["row"] + down, cell["col"] + across): index
        for index, cell in enumerate(cells)
        for down in range(cell["row_span"])
        for across in range(cell["col_span"])
    }
    for axis in (0, 1):
        places = sorted(grid, key=lambda place: (place[axis], place[1 - axis]))
        in_line = {(grid[a], grid[b]) for a, b in pairwise(places) if a[axis] == b[axis]}
        for first, second in in_line:
            if first != second:
                yield axis, key(cells[first]["text"]), key(cells[second]["text"])
