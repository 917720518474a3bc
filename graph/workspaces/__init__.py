"""A workspace is one organisation's graph."""

from dataclasses import dataclass
from functools import partial

from ..database import RESTORING, Graph, Transaction


@dataclass(frozen=True)
class WorkspaceSummary:
    name: str
    documents: int
    entities: int
    findings: int


def list_workspaces(graph: Graph) -> list[WorkspaceSummary]:
    return [WorkspaceSummary(**row) for row in graph.read("workspaces/list")]


def exists(graph: Graph) -> bool:
    return any(row["name"] == graph.workspace for row in graph.read("workspaces/names"))


def other_workspaces(graph: Graph) -> list[str]:
    """List the other workspaces. Cypher can see them too, as Neo4j Community cannot keep them apart."""
    return [row["name"] for row in graph.read("workspaces/names") if row["name"] != graph.workspace]


def delete_workspace(graph: Graph) -> None:
    """Delete a workspace's nodes. Its own goes last, so a deletion that was stopped can be run again."""
    from .. import derived

    for batch in derived.batches(derived.clear(graph)):
        graph.writing(partial(_delete_documents, ids=batch), during_rebuild=True)
    graph.writing(lambda transaction: transaction.run("workspaces/delete"), during_rebuild=True)


def close_workspace(graph: Graph) -> None:
    """Delete its members, keys, jobs and research, so that nothing is added while the rest is deleted."""
    graph.record("members/remove", id=None)
    while graph.record("jobs/delete_outcomes")[0]["deleted"]:
        pass
    graph.record("jobs/delete")
    while graph.record("events/delete_all", member=None)[0]["deleted"]:
        pass
    graph.record("researches/delete", id=None)


def unfinished_work(graph: Graph) -> str | None:
    """Say what a stopped command has left to do, and how to finish it."""
    [state] = graph.read("workspaces/state")
    if state["restoring"]:
        return RESTORING.format(workspace=graph.workspace)
    if state["rebuilding"]:
        return "A rebuild is under way. If it was stopped, run `evigraph rebuild`."
    if state["pending"]:
        return "Cross-reference is not finished. If it was stopped, run the same `evigraph ingest` again."
    return None


def unfinished_documents(graph: Graph) -> str | None:
    """Word a warning, if some documents have only their passages so far."""
    if not (count := graph.read("documents/unfinished")[0]["documents"]):
        return None
    return (
        f"Documents that can be searched, but have no names, tables or findings yet: {count:,}. "
        "If their ingest was stopped, run it again."
    )


def _delete_documents(transaction: Transaction, ids: list[str]) -> None:
    transaction.run("documents/delete", ids=ids)
