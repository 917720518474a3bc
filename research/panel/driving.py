"""Runs a panel's jobs in threads of this process, side by side."""

import queue
import threading
import time

from ...core import progress
from ...core.settings import Settings
from ...graph.database import Graph
from .jobs import SYNTHESIS, due_jobs, run_job

SECONDS_BETWEEN_LOOKS = 1.0


def drive(graph: Graph, settings: Settings, id: str) -> None:
    """Run a panel's jobs until it has ended, or waits for its owner."""
    tried: set[str] = set()
    while jobs := due_jobs(graph, settings, id):
        if tried >= set(jobs):  # another process has them, and may yet die
            time.sleep(SECONDS_BETWEEN_LOOKS)
        tried.update(jobs)
        if jobs == [SYNTHESIS]:
            run_job(graph, settings, id, SYNTHESIS)
        else:
            _side_by_side(graph, settings, id, jobs)


def _side_by_side(graph: Graph, settings: Settings, id: str, jobs: list[str]) -> None:
    """Run jobs in daemon threads. A pool's would hold Ctrl-C up until the slowest model had replied."""
    ended: queue.Queue[Exception | None] = queue.Queue()

    def run(job: str) -> None:
        try:
            run_job(graph, settings, id, job)
            ended.put(None)
        except Exception as error:
            ended.put(error)

    for job in jobs:
        threading.Thread(target=run, args=[job], name=f"panel-{job}", daemon=True).start()
    errors = []
    with progress.task("Asking the models", len(jobs)) as task:
        for _ in jobs:
            errors.append(ended.get())
            task.advance()
    if error := next(filter(None, errors), None):
        raise error
