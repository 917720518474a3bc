"""Runs the hot paths under PROFILE, and prints each query that reads a whole label or a whole workspace.

    python benchmarks/find_scans.py WORKSPACE

It adds a short message to the workspace, searches, asks, and removes it again. Use a workspace with
thousands of documents: on a small database the planner rightly prefers scans.
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from evigraph import cypher
from evigraph.api import Evigraph
from evigraph.graph.database import Row, Transaction, rows

# The people are fictional.
MESSAGE = """From: Ana Ruiz <ana@example.com>
Subject: Heron
Date: Mon, 5 May 2025 10:00:00 +0000

Ana Ruiz works at Acme Corp. Ana Ruiz reports to John Smith. The budget for Project Heron is €2 million.
"""
QUESTIONS = ["Who does Ana report to?", "What was Acme's revenue in Q1 2025?", "Why is Heron late?"]
BY_WORKSPACE_ALONE = re.compile(r":\w+\(workspace\) WHERE")
FEW_ROWS = 100


def scans(plan: dict[str, Any]) -> Iterator[str]:
    operator, details = plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    if (operator.endswith("Scan") or BY_WORKSPACE_ALONE.search(details)) and plan["rows"] > FEW_ROWS:
        yield f"{operator} of {plan['rows']:,} rows: {details}"
    for child in plan.get("children", ()):
        yield from scans(child)


def walk_hot_paths(graph: Evigraph, message: Path) -> None:
    graph.ingest(message)
    graph.document(message)
    graph.search("Heron's budget")
    for question in QUESTIONS:
        graph.ask(question)
    graph.remove(message)


def main(workspace: str) -> None:
    found: dict[str, set[str]] = {}

    def profiled(transaction: Transaction, name: str, /, **parameters: Any) -> list[Row]:
        query: Any = f"PROFILE {cypher.load(name)}"
        result = transaction._transaction.run(query, parameters, workspace=transaction.workspace)
        answer, plan = rows(result), result.consume().profile
        found.setdefault(name, set()).update(scans(plan) if plan else ())
        return answer

    with tempfile.TemporaryDirectory() as folder, Evigraph(workspace) as graph:
        message = Path(folder, "heron.eml")
        message.write_text(MESSAGE, encoding="utf-8")
        with patch.object(Transaction, "run", profiled):
            walk_hot_paths(graph, message)
    for name, its_scans in sorted(found.items()):
        for scan in sorted(its_scans):
            print(f"{name}: {scan}")
    print(f"{sum(map(bool, found.values()))} of {len(found)} queries read across the workspace.")


if __name__ == "__main__":
    main(sys.argv[1])
