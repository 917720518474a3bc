"""Times a panel of five models that each take 2 s, against the tests' stand-in for the vendors.

    python benchmarks/time_panel.py

It works in a workspace of its own in your home, and deletes that. The first run includes importing the SDKs.
"""

import runpy
import secrets
import time
from pathlib import Path

from evigraph.api import Evigraph

SECONDS_A_MODEL = 2
RUNS = 4


def main() -> None:
    running = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "vendors.py"))["running"]
    name = f"time-panel-{secrets.token_hex(4)}"
    with running() as vendors, Evigraph(name, **vendors.settings) as graph:
        vendors.script = lambda call: time.sleep(SECONDS_A_MODEL)
        graph.workspaces()  # starts the database
        try:
            for run in range(1, RUNS + 1):
                started = time.time()
                panel = graph.panel("What does a crane cost?", skip_synthesis=True).panel
                assert panel and len(panel.completed) == 5
                last = max(each.finished.timestamp() for each in panel.results if each.finished)
                print(f"Run {run}: all five were back {last - started:.2f} s after the request.")
        finally:
            graph.delete_workspace(name)


if __name__ == "__main__":
    main()
