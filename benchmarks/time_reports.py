"""Times every shipped report on a workspace, with the server up.

    python benchmarks/time_reports.py WORKSPACE

Each is run once, so that Neo4j has planned it, and then timed three times. A parameter without a default is
given the workspace's heaviest case: its most named entities, and its longest document.
"""

import statistics
import sys
import time

from evigraph.api import Evigraph

RUNS = 3


def heaviest(graph: Evigraph) -> dict[str, str]:
    first, second = (entity.name for entity in graph.entities(limit=2))
    longest = max(graph.documents(), key=lambda document: document.passages).name
    texts = dict.fromkeys(["name", "about", "topic", "from"], first)
    return texts | {"to": second, "document": longest, "measure": "e"}


def main(workspace: str) -> None:
    with Evigraph(workspace) as graph:
        values = heaviest(graph)
        for report in graph.reports():
            given = {each.name: values[each.name] for each in report.parameters if each.default is None}
            rows, seconds = graph.report(report.name, **given), []
            for _ in range(RUNS):
                start = time.perf_counter()
                graph.report(report.name, **given)
                seconds.append(time.perf_counter() - start)
            print(f"{report.name:24}{len(rows):6} rows{statistics.median(seconds):8.2f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
