"""Times evigraph on a folder of documents, each measure side by side with what it is held against.

    python benchmarks/speed.py SET [MEASURE...] [--baseline COMMIT] [--documents N]

SET has `docs/` and `questions.jsonl`, as the desk sets do. All measures run by default, in a new home with a
server of its own. Each line gives wall-clock time, and then CPU time (Neo4j's included), which other work on
the machine disturbs less. `hybrid` needs neo4j-graphrag, which asks for a newer driver than neomodel allows,
but runs on this one: `pip install --no-deps neo4j-graphrag json-repair pypdf scipy`.
"""

import argparse
import io
import json
import os
import resource
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple
from unittest.mock import patch

import psutil
import scale

from evigraph.api import Evigraph
from evigraph.core.text import words
from evigraph.graph.server.process import ManagedServer
from evigraph.ingest.pipeline import FINISHING
from evigraph.providers.local.encoder import Encoder
from evigraph.providers.local.ranking import embed

COMMANDS_TIMED = 7
COLD_STARTS = 2
SEARCH_ROUNDS = 5
HITS = "MATCH (d)-[:CONTAINS]->(node) RETURN d.name AS document, node.text AS text, score ORDER BY score DESC"
EVIGRAPH = (sys.executable, "-P", "-c", "from evigraph.api.cli import main; main()")


class Time(NamedTuple):
    wall: float
    cpu: float


@dataclass
class Bench:
    graph: Evigraph
    folder: Path
    questions: list[str]
    baseline: str
    documents: int

    def timed(self, work: Callable[[], object], graph: Evigraph | None = None) -> Time:
        """`graph` is the one whose server counts."""
        server = ManagedServer((graph or self.graph).settings)

        def cpu() -> float:
            process, children = server.process(), resource.getrusage(resource.RUSAGE_CHILDREN)
            return sum(children[:2]) + (sum(process.cpu_times()[:2]) if process else 0)

        others, own, wall = cpu(), time.process_time(), time.perf_counter()
        work()
        wall, own = time.perf_counter() - wall, time.process_time() - own
        return Time(wall, own + cpu() - others)

    def stop(self) -> None:
        """Also reap the server, or its CPU time would count for whatever starts a process next."""
        process = ManagedServer(self.graph.settings).process()
        self.graph.db_stop()
        psutil.wait_procs([process] if process else [], timeout=1)

    def fill(self) -> None:
        if not self.graph.documents():
            run(self.graph, "ingest", self.folder)


def run(graph: Evigraph, *arguments: str | Path, source: Path | None = None) -> dict[str, float]:
    """Run a command, from other source code if that is given. Gives when each line of progress appeared."""
    variables = {"EVIGRAPH_HOME": str(graph.settings.home), "EVIGRAPH_WORKSPACE": graph.settings.workspace}
    variables |= {"PYTHONPATH": str(source)} if source else {}
    start = time.perf_counter()
    with Popen(
        [*EVIGRAPH, *arguments], env=os.environ | variables, stdout=DEVNULL, stderr=PIPE, text=True
    ) as command:
        lines = {line.strip(): time.perf_counter() - start for line in command.stderr or ()}
    if command.returncode:
        raise SystemExit("\n".join(lines))
    return lines


def show(name: str, ours: Sequence[Time], against: str, theirs: Sequence[Time]) -> None:
    """Medians, and their ratio."""
    wall, cpu = (
        f"{a:.3g} s / {b:.3g} s = {a / b:.2f}"
        for a, b in zip(
            *(map(statistics.median, zip(*each, strict=True)) for each in (ours, theirs)), strict=True
        )
    )
    print(f"{name} / {against}: {wall}; CPU {cpu}", flush=True)


def ingest(bench: Bench) -> None:
    """Each in a new home: on a server that has just been set up, and then again with nothing cached."""
    with new_home() as old:
        source = old.settings.home / "source"
        archive = ["git", "-C", Path(__file__).parents[1], "archive", bench.baseline]
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(archive))) as files:
            files.extractall(source / "evigraph", filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", source], check=True)
        before = _ingest_twice(bench, old, source)
    with new_home() as new:
        now = _ingest_twice(bench, new, None)
    for server, (ours, lines), (theirs, _) in zip(("new", "warm"), now, before, strict=True):
        show(f"ingest, {server} server", [ours], bench.baseline, [theirs])
        ready = next((at for line, at in lines.items() if line.startswith(FINISHING)), ours.wall)
        print(f"  until it can be asked / whole: {ready:.3g} s / {ours.wall:.3g} s = {ready / ours.wall:.2f}")


def _ingest_twice(bench: Bench, graph: Evigraph, source: Path | None) -> list[tuple[Time, dict[str, float]]]:
    def once() -> tuple[Time, dict[str, float]]:
        lines: dict[str, float] = {}
        return bench.timed(
            lambda: lines.update(run(graph, "ingest", bench.folder, source=source)), graph
        ), lines

    run(graph, "db", "start", source=source)
    first = once()
    run(graph, "workspace", "delete", graph.settings.workspace, "--yes", source=source)
    return [first, once()]


def ask(bench: Bench) -> None:
    bench.fill()
    imports = partial(subprocess.run, [sys.executable, "-c", "import neo4j, onnxruntime"], check=True)
    ours, theirs = [], []
    for question in bench.questions[:COMMANDS_TIMED]:
        bench.graph.ask(question)  # so that Neo4j has planned its queries
        ours.append(bench.timed(partial(run, bench.graph, "ask", question)))
        theirs.append(bench.timed(imports))
    show("warm `evigraph ask`", ours, "importing neo4j and onnxruntime", theirs)


def chat(bench: Bench) -> None:
    """Bare inference is each question's calls to the models, made again with nothing between them."""
    bench.fill()
    ours, theirs = [], []
    for question in bench.questions:
        with patch.object(Encoder, "run", autospec=True, side_effect=Encoder.run) as calls:
            bench.graph.ask(question)
        ours.append(bench.timed(partial(bench.graph.ask, question)))
        theirs.append(
            bench.timed(lambda made=calls.call_args_list: [Encoder.run(*each.args) for each in made])
        )
    show("a question in a running process", ours, "its models' bare inference", theirs)


def first_ask(bench: Bench) -> None:
    bench.fill()
    ours, theirs = [], []
    for question in bench.questions[:COLD_STARTS]:
        bench.stop()
        theirs.append(bench.timed(ManagedServer(bench.graph.settings).start))
        bench.stop()
        ours.append(bench.timed(partial(run, bench.graph, "ask", question)))
    show("first `evigraph ask`", ours, "Neo4j's start", theirs)


def hybrid(bench: Bench) -> None:
    """On the same indexes, with the same embedder. A time is that of all the questions."""
    if not find_spec("neo4j_graphrag"):
        return print("hybrid: left out, as neo4j-graphrag is not installed.")
    from neo4j_graphrag.retrievers import HybridCypherRetriever

    bench.fill()
    graph = bench.graph
    retriever = HybridCypherRetriever(graph._graph.database.driver, "passage_meaning", "passage_words", HITS)

    def retrieve(question: str) -> None:
        # It hands the text to Lucene as syntax, which fails on a question's brackets and slashes.
        [vector] = embed(graph.settings, [question])
        retriever.get_search_results(" ".join(words(question)), vector.tolist(), top_k=5)

    def each_question(search: Callable[[str], object]) -> Time:
        return bench.timed(lambda: list(map(search, bench.questions)))

    searchers = partial(graph.search, k=5, mode="hybrid"), retrieve
    rounds = [list(map(each_question, searchers)) for _ in range(2 * SEARCH_ROUNDS)]
    ours, theirs = zip(*rounds[SEARCH_ROUNDS:], strict=True)  # Java compiles during the others
    return show(f"{len(bench.questions)} hybrid searches", ours, "neo4j-graphrag", theirs)


def growth(bench: Bench) -> None:
    bench.fill()
    bench.graph.db_stop()
    with new_home() as graph:
        scale.measure(graph, bench.graph.settings, bench.questions, bench.documents)


@contextmanager
def new_home() -> Iterator[Evigraph]:
    with tempfile.TemporaryDirectory() as home, Evigraph(home=home) as graph:
        try:
            yield graph
        finally:
            graph.db_stop()


MEASURES = {each.__name__.replace("_", "-"): each for each in (ingest, ask, chat, hybrid, first_ask, growth)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path)
    parser.add_argument("measures", nargs="*", help=", ".join(MEASURES))
    parser.add_argument("--baseline", default="3709f83", help="the commit that `ingest` is held against")
    parser.add_argument("--documents", type=int, default=10_000, help="how far `growth` goes")
    given = parser.parse_args()
    if unknown := set(given.measures) - set(MEASURES):
        parser.error(f"There is no measure {unknown.pop()}. Choose from {', '.join(MEASURES)}.")
    lines = (given.set / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    questions = [json.loads(line)["question"] for line in lines]
    with new_home() as graph:
        bench = Bench(graph, given.set / "docs", questions, given.baseline, given.documents)
        for name in given.measures or MEASURES:
            MEASURES[name](bench)


if __name__ == "__main__":
    main()
