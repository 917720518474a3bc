"""What is done for one document or one question must not read a whole label, or a whole workspace."""

import re

from evigraph import cypher
from evigraph.graph.database import Transaction, rows

MESSAGE = """From: Ana Ruiz <ana@example.com>
Subject: Heron
Date: Mon, 5 May 2025 10:00:00 +0000

Ana Ruiz works at Acme Corp. Ana Ruiz reports to John Smith. The budget for Project Heron is €{} million.
"""
QUESTIONS = ["Who does Ana report to?", "What was Acme's revenue in Q1 2025?", "Why is Heron late?"]
# These hold only what is waiting or has failed.
FEW = ("Workspace", "Bucket", "Failure", "AlertRule", "Channel", "DigestSchedule")
BOUNDED = {
    "workspaces/embedding_model",  # stops at the first document
    "search/vector_exact",  # for a workspace with fewer passages than a search asks for
}
# docs/faults.md names these.
ACROSS_THE_WORKSPACE = {"health/workspace", "figures/periods"}
BY_WORKSPACE_ALONE = re.compile(r":(\w+)\(workspace\) WHERE")


def scans(plan):
    operator, details = plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    is_scan = operator.endswith("Scan") and not operator.endswith(("ContainsScan", "EndsWithScan"))
    is_of_few = any(f":{label}" in details for label in FEW)
    if (is_scan or BY_WORKSPACE_ALONE.search(details)) and plan["rows"] and not is_of_few:
        yield f"{operator} {details}"
    for child in plan.get("children", ()):
        yield from scans(child)


def test_no_query_of_ingest_remove_search_ask_or_show_is_a_scan(graph, write, monkeypatch):
    graph.ingest(write("first.eml", MESSAGE.format(1)))
    used, found = set(), {}

    def profiled(transaction, name, /, **parameters):
        query = f"PROFILE {cypher.load(name)}"
        result = transaction._transaction.run(query, parameters, workspace=transaction.workspace)
        answer = rows(result)
        used.add(name)
        found.update({} if name in BOUNDED else dict.fromkeys(scans(result.consume().profile), name))
        return answer

    monkeypatch.setattr(Transaction, "run", profiled)
    graph.ingest(write("second.eml", MESSAGE.format(2)))
    graph.document("second.eml")
    graph.search("Heron's budget")
    for question in QUESTIONS:
        graph.ask(question)
    graph.remove("second.eml")

    assert {"crossref/save", "paths/partly_named", "search/hop", "documents/delete"} <= used
    assert set(found.values()) <= ACROSS_THE_WORKSPACE, found
