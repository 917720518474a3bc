"""Fills a workspace to 10,000 documents and 100,000 passages, and prints what grows on the way.

    python benchmarks/scale.py NEW_HOME [--documents N]

No model runs while it fills: it replays the extractions stored in EVIGRAPH_HOME under varied names (see
replay.py), through the code that writes, resolves and cross-references in an ingest. So ingest some real
documents there first. Cross-reference does without its entailment model. Searches use the real models.

Ratios are of CPU seconds, Python's and Neo4j's together, which other work on the machine disturbs least.
Java's warming up would flatter them, so another workspace is filled first, and on Linux the time of its
compilers is left out.
"""

import argparse
import os
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
from replay import PASSAGES, replay, stored_excerpts

from evigraph.api import Evigraph
from evigraph.core.documents import ReadDocument
from evigraph.core.settings import load_settings
from evigraph.graph.crossref.pending import cross_reference
from evigraph.graph.database import Transaction
from evigraph.graph.documents.writing import save
from evigraph.graph.server.process import ManagedServer
from evigraph.ingest.pipeline import PASSAGES_A_TRANSACTION

ROUND = 1000  # documents in one ingest
WARM_UP = 400
SAMPLES = 12
TICKS_A_SECOND = 100  # in /proc


@dataclass
class Spent:
    wall: float = 0.0
    python: float = 0.0
    neo4j: float = 0.0

    @property
    def cpu(self) -> float:
        return self.python + self.neo4j

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s, CPU {self.python:6.2f} s in Python and {self.neo4j:6.2f} s in Neo4j"


class Meter:
    def __init__(self, server: psutil.Process) -> None:
        self._server = server
        threads = Path(f"/proc/{server.pid}/task").glob("*/comm")
        self._compilers = [each.with_name("stat") for each in threads if "CompilerThre" in each.read_text()]
        self.by_query: Counter[str] = Counter()  # Neo4j's CPU seconds

    @contextmanager
    def adding_to(self, spent: Spent) -> Iterator[None]:
        run = Transaction.run

        def timed(transaction: Transaction, name: str, /, **parameters: Any) -> Any:
            before = self._server_seconds()
            rows = run(transaction, name, **parameters)
            self.by_query[name] += self._server_seconds() - before  # pyright: ignore[reportArgumentType]
            return rows

        wall, python, neo4j = time.monotonic(), time.process_time(), self._server_seconds()
        with patch.object(Transaction, "run", timed):
            yield
        spent.wall += time.monotonic() - wall
        spent.python += time.process_time() - python
        spent.neo4j += self._server_seconds() - neo4j

    def dearest(self, many: int) -> str:
        """Since it was last asked."""
        found, self.by_query = self.by_query.most_common(many), Counter()
        return ", ".join(f"{name} {seconds:.2f}" for name, seconds in found)

    def memory(self) -> str:
        python, neo4j = (each.memory_info().rss / 1e9 for each in (psutil.Process(), self._server))
        return f"{python:.2f} + {neo4j:.2f} GB"

    def _server_seconds(self) -> float:
        ticks = [each.read_text().rpartition(")")[2].split()[11:13] for each in self._compilers]
        compiling = sum(int(user) + int(system) for user, system in ticks) / TICKS_A_SECOND
        return sum(self._server.cpu_times()[:2]) - compiling


def fill(graph: Evigraph, meter: Meter, documents: Iterator[ReadDocument]) -> Spent:
    spent = Spent()
    while group := list(islice(documents, PASSAGES_A_TRANSACTION // PASSAGES)):
        with meter.adding_to(spent):
            save(graph._graph, group, {})
    without_model = patch("evigraph.providers.local.optional.judge_entailment", return_value=None)
    with without_model, meter.adding_to(spent):
        cross_reference(graph._graph, graph.settings)
    return spent


def time_warm(meter: Meter, name: str, work: Callable[[str], object], inputs: Sequence[str]) -> Spent:
    for each in inputs:
        work(each)
    spent = Spent()
    with meter.adding_to(spent):
        for each in inputs:
            work(each)
    print(f"  {len(inputs)} x {name:7}{spent}; {meter.dearest(4)}", flush=True)
    return spent


def time_reads(graph: Evigraph, meter: Meter, sample: Sequence[ReadDocument]) -> dict[str, Spent]:
    questions = [random.Random(0).choice(each.extraction.findings).claim[:150] for each in sample]
    return {
        "search": time_warm(meter, "search", graph.search, questions),
        "show": time_warm(meter, "show", graph.document, [each.name for each in sample]),
    }


def measure(graph: Evigraph, rounds: int) -> None:
    excerpts = stored_excerpts(load_settings())
    if not excerpts:
        raise SystemExit("EVIGRAPH_HOME has no document of ten passages to replay. Ingest some there first.")
    os.environ["JAVA_TOOL_OPTIONS"] = "-XX:-UseDynamicNumberOfCompilerThreads"  # so that they can be followed
    graph.db_start()
    server = ManagedServer(graph.settings).process()
    assert server, "This measures the managed server. Unset NEO4J_URI."
    meter, documents = Meter(server), replay(excerpts, graph.settings, seed=1)
    print(f"Replaying {len(excerpts):,} excerpts. No model runs while filling.", flush=True)
    with Evigraph("warm-up", home=graph.settings.home) as other:
        fill(other, meter, islice(replay(excerpts, graph.settings, seed=0), WARM_UP))
    meter.dearest(0)
    early = islice(replay(excerpts, graph.settings, seed=1), ROUND)
    sample = list(islice((each for each in early if each.extraction.findings), SAMPLES))
    fills, reads = [], []
    for number in range(1, rounds + 1):
        fills.append(fill(graph, meter, islice(documents, ROUND)))
        print(f"{number * ROUND:6,} documents {fills[-1]}; {meter.memory()}; {meter.dearest(10)}", flush=True)
        if number in (1, rounds):
            reads.append(time_reads(graph, meter, sample))
    print(*graph.workspaces(), f"Memory at the end: {meter.memory()}", sep="\n")
    print(f"The last {ROUND:,} documents against the first: {fills[-1].cpu / fills[0].cpu:.2f}")
    for name in reads[0]:
        print(f"{name} at the end against after the first: {reads[-1][name].cpu / reads[0][name].cpu:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fills a new home, and prints what grows on the way.")
    parser.add_argument("home", type=Path, help="a folder that does not exist yet")
    parser.add_argument("--documents", type=int, default=10_000)
    arguments = parser.parse_args()
    if arguments.home.exists():
        parser.error(f"{arguments.home} exists. The figures are those of a new home.")
    with Evigraph("scale", home=arguments.home) as graph:
        try:
            measure(graph, max(1, arguments.documents // ROUND))
        finally:
            graph.db_stop()


if __name__ == "__main__":
    main()
