"""Lists the first word of every command, so that `--help` imports none of them and a command only its own."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from typer.core import TyperCommand, TyperGroup

# For each word: the modules of api/methods and api/cli that have its commands, and its line in `--help`.
SECTIONS = {
    "Start here": {
        "demo": ("demo", "See it work on the files of a fictional company."),
        "ingest": ("documents", "Read files, folders and URLs into the graph."),
        "ask": ("questions", "Answer a question, with quotes."),
        "check": ("checking", "Say whether the documents support a claim or a draft."),
        "matrix": ("matrices", "Put the same questions to every document."),
        "contradictions": ("disputes", "Show where the documents disagree."),
        "report": ("queries", "List the saved reports, or run one."),
        "serve": ("servers", "Serve the web pages and the REST API."),
        "browser": ("queries", "Explore the graph in Neo4j Browser."),
    },
    "Documents": {
        "documents": (
            "documents sources versions",
            "List, show, tag and retry documents, and order versions.",
        ),
        "sync": ("sources", "Bring folders up to date with their files."),
        "folders": ("sources", "The folders that `sync` follows."),
        "remove": ("documents", "Take documents out of the graph."),
        "extract": ("documents", "Show what would be ingested from a file."),
    },
    "Questions and research": {
        "chat": ("questions", "Ask questions one after another, with follow-ups."),
        "search": ("questions", "Find the passages that bear on a query."),
        "compare": ("checking", "Show what changed between two documents."),
        "matrices": ("matrices", "Save, show and correct matrices."),
        "figures": ("figures", "Show a figure over time."),
        "research": ("researching", "Write a cited report on some documents."),
        "panel": ("panels", "Have several vendors' models research a prompt."),
        "researches": ("researching panels", "List, show, decide on, share and delete saved research."),
        "tools": ("agent", "List the agent's tools, or use one."),
    },
    "The graph": {
        "topics": ("exploring", "Group the documents by topic."),
        "entities": ("exploring resolving", "Who and what the documents name."),
        "cross-references": ("disputes exploring", "The links between findings."),
        "tables": ("tables", "The tables of the documents."),
        "papers": ("papers", "Papers, and the works that they cite."),
        "query": ("queries", "Run read-only Cypher."),
        "reports": ("queries", "Add, approve and delete the workspace's own reports."),
        "export": ("queries", "Write the workspace as GraphML or CSV."),
    },
    "Monitoring": {
        "health": ("health", "Score each document's quality and staleness."),
        "alerts": ("alerts", "The inbox, and the run that fills it."),
        "subscriptions": ("subscriptions", "What one person is told of."),
        "rules": ("subscriptions", "The workspace's rules: conditions and actions."),
        "channels": ("channels", "E-mail, Slack, Teams, webhooks, ntfy and WhatsApp."),
        "digest": ("digests", "Send the digest now."),
        "digests": ("digests", "When the digest comes."),
        "activity": ("agent", "Show what was asked, and what went unanswered."),
    },
    "Team and models": {
        "members": ("team", "Who may use a workspace over the network."),
        "keys": ("team", "The members' bearer keys."),
        "mcp": ("servers", "Serve MCP on standard input and output."),
        "providers": ("vendors", "The vendors that a panel asks: keys, prices and calls."),
        "costs": ("vendors", "Show what the calls to outside models have cost."),
    },
    "Installation": {
        "doctor": ("installation", "Say what is set up, and what is missing."),
        "db": ("installation", "Start, stop, back up and restore the Neo4j that evigraph runs."),
        "workspace": ("base installation", "List and delete workspaces."),
        "rebuild": ("documents", "Compute entities and cross-references afresh."),
        "reindex": ("documents", "Embed the passages again, with another model."),
        "worker": ("servers", "Take over work from another machine."),
    },
}
ENTRIES = {word: (section, *entry) for section, words in SECTIONS.items() for word, entry in words.items()}
WITHOUT_WORKSPACE = ("demo", "doctor", "db", "workspace", "worker")


class Menu(TyperGroup):
    """The root command."""

    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        self.commands = _LazyCommands()  # pyright: ignore[reportAttributeAccessIssue]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        lines = [TyperCommand(word, help=help, rich_help_panel=at) for word, (at, _, help) in ENTRIES.items()]
        TyperGroup(commands=lines, params=self.params, help=self.help).format_help(ctx, formatter)


class _LazyCommands(Mapping[str, Any]):
    def __getitem__(self, word: str) -> Any:
        return _load(word)

    def __iter__(self) -> Iterator[str]:
        return iter(ENTRIES)

    def __len__(self) -> int:
        return len(ENTRIES)


@cache
def _load(word: str) -> Any:
    section, subjects, summary = ENTRIES[word]
    from .commands import build

    for subject in subjects.split():
        for module in (f"..methods.{subject}", f".{subject}"):
            if find_spec(module, __package__):
                import_module(module, __package__)
    command = build(word, summary, has_workspace=word not in WITHOUT_WORKSPACE)
    command.rich_help_panel = section
    return command
