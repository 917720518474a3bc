"""The side bar."""

from collections.abc import Callable
from dataclasses import dataclass

from ...graph.workspaces.members import Member
from ...insights.alerts.inbox import count_unread
from ..workspace import Workspace


@dataclass(frozen=True)
class Section:
    """It is the current one on every page below its `path`. `count` runs for each page, so must be quick."""

    label: str
    path: str
    icon: str
    count: Callable[[Workspace, Member], int] | None = None


GROUPS = {
    "": [
        Section("Home", "/", "home"),
        Section("Ask", "/ask", "search"),
        Section("Research", "/research", "research"),
        Section(
            "Inbox", "/inbox", "inbox", lambda workspace, member: count_unread(workspace.graph, member.id)
        ),
    ],
    "Evidence": [
        Section("Documents", "/documents", "document"),
        Section("Contradictions", "/contradictions", "conflict"),
        Section("Compare", "/compare", "compare"),
        Section("Matrices", "/matrices", "table"),
        Section("Health", "/health", "health"),
    ],
    "Explore": [
        Section("Entities", "/entities", "person"),
        Section("Graph", "/graph", "graph"),
        Section("Reports", "/reports", "table"),
    ],
    "Workspace": [
        Section("Settings", "/settings", "settings"),
    ],
}
