"""The `growth` measure of speed.py: fills a workspace in ten rounds, and prints what grows on the way.

No model runs while it fills: it replays stored extractions under varied names (see replay.py), through the
code that writes, resolves and cross-references in an ingest. Cross-reference does without its entailment
model. Questions use the real models.

Ratios are of CPU seconds, Python's and Neo4j's together, which other work on the machine disturbs least.
Java's warming up would flatter them, so another workspace is filled first, and on Linux the time of its
compilers is left out.
"""

import os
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
from evigraph.core.settings import Settings
from evigraph.graph.crossref.pending import cross_reference
from evigraph.graph.database import Transaction
from evigraph.graph.documents.writing import save
from evigraph.graph.server.process import ManagedServer
from evigraph.ingest.pipeline import PASSAGES_A_TRANSACTION

ROUNDS = 10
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


def time_small_work(
    graph: Evigraph, meter: Meter, questions: Sequence[str], more: Iterator[ReadDocument]
) -> dict[str, Spent]:
    """Adding one document shows what an ingest pays for the size of the workspace, however little it adds."""
    costs = {
        name: time_warm(meter, name, getattr(graph, name), questions[:SAMPLES]) for name in ("search", "ask")
    }
    adding = min((fill(graph, meter, islice(more, 1)) for _ in range(3)), key=lambda each: each.cpu)
    print(f"  one more document {adding}; {meter.dearest(4)}", flush=True)
    topics = Spent()
    graph.topics()  # imports its libraries
    fill(graph, meter, islice(more, 1))
    with meter.adding_to(topics):
        graph.topics()
    print(f"  topics after a change {topics}", flush=True)
    return costs | {"adding one document": adding, "topics after a change": topics}


def measure(graph: Evigraph, filled: Settings, questions: Sequence[str], size: int) -> None:
    """`graph` is in a new home, and `filled` are the settings of the home whose documents are replayed."""
    excerpts, step = stored_excerpts(filled), size // ROUNDS
    if not excerpts:
        raise SystemExit("No document has ten passages to replay.")
    os.environ["JAVA_TOOL_OPTIONS"] = "-XX:-UseDynamicNumberOfCompilerThreads"  # so that they can be followed
    graph.db_start()
    server = ManagedServer(graph.settings).process()
    assert server, "This measures the managed server. Unset NEO4J_URI."
    meter, documents = Meter(server), replay(excerpts, graph.settings, seed=1)
    print(f"Replaying {len(excerpts):,} excerpts. No model runs while filling.", flush=True)
    with Evigraph("warm-up", home=graph.settings.home) as other:
        fill(other, meter, islice(replay(excerpts, graph.settings, seed=0), min(step, WARM_UP)))
    meter.dearest(0)
    fills, small = [], []
    for number in range(1, ROUNDS + 1):
        fills.append(fill(graph, meter, islice(documents, step)))
        print(f"{number * step:6,} documents {fills[-1]}; {meter.memory()}; {meter.dearest(6)}", flush=True)
        if number in (1, ROUNDS):
            small.append(time_small_work(graph, meter, questions, documents))
    print(f"The last {step:,} documents / the first: {fills[-1].cpu / fills[0].cpu:.2f}")
    for name, spent in small[-1].items():
        print(f"{name} at {ROUNDS * step:,} documents / at {step:,}: {spent.cpu / small[0][name].cpu:.2f}")
