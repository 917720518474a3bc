"""Times an ingest with the `fast` extractor against its models' bare inference, and against a second run.

    python benchmarks/time_ingest.py FOLDER

It works in a home of its own, so that nothing is cached. Bare inference is spaCy's pipeline and the
embedder on the passages that the ingest stored, in as many processes as the ingest has workers, with the
models loaded.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from evigraph.api import Evigraph
from evigraph.core.settings import load_settings
from evigraph.ingest.pool import ONE_THREAD

PASSAGES = "MATCH (p:Passage {workspace: $workspace}) RETURN p.text AS text"
PASSAGES_A_BATCH = 50


def infer(texts: list[str]) -> None:
    from evigraph.providers.local.parser import load_parser
    from evigraph.providers.local.ranking import embed

    settings = load_settings()
    list(load_parser(settings.downloads, settings.spacy_model).pipe(texts))
    embed(settings, texts)


def time_inference(texts: list[str], workers: int) -> float:
    batches = [texts[start : start + PASSAGES_A_BATCH] for start in range(0, len(texts), PASSAGES_A_BATCH)]
    with ProcessPoolExecutor(workers, initializer=infer, initargs=(texts[:1],)) as pool:
        list(pool.map(infer, batches[:workers]))
        start = time.perf_counter()
        list(pool.map(infer, batches))
        return time.perf_counter() - start


def time_ingest(folder: str, home: str) -> float:
    variables = os.environ | {"EVIGRAPH_HOME": home, "EVIGRAPH_EXTRACTOR": "fast"}
    start = time.perf_counter()
    command = [Path(sys.executable).with_name("evigraph"), "ingest", folder, "--json"]
    subprocess.run(command, env=variables, capture_output=True, check=True)
    return time.perf_counter() - start


def main(folder: str) -> None:
    with tempfile.TemporaryDirectory() as home, Evigraph(home=home) as graph:
        try:
            graph.documents()  # starts the server
            first, second = time_ingest(folder, home), time_ingest(folder, home)
            texts = [row["text"] for row in graph.query(PASSAGES)]
        finally:
            graph.db_stop()
    os.environ.update(ONE_THREAD)
    bare = time_inference(texts, graph.settings.workers)
    print(f"{len(texts):,} passages. Bare inference: {bare:.0f} s")
    print(f"Ingest: {first:.0f} s, {first / bare:.2f} times that")
    print(f"Unchanged: {second:.1f} s, {second / first:.1%} of the ingest")


if __name__ == "__main__":
    main(sys.argv[1])
