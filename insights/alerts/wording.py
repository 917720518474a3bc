"""A rule in words, for the command line and the pages."""

from collections.abc import Mapping

from ...core.wording import counted
from ...graph.workspaces.events import EventKind
from .rules import Rule

EVENTS = {
    EventKind.DOCUMENT_ADDED: "new documents",
    EventKind.DOCUMENT_CHANGED: "changed documents",
    EventKind.ENTITY_MENTIONED: "new mentions",
    EventKind.ENTITY_CHANGED: "new relationships",
    EventKind.CONTRADICTION: "contradictions",
    EventKind.DEADLINE: "deadlines",
    EventKind.QUALITY_DROPPED: "drops in quality",
    EventKind.RESEARCH_FINISHED: "finished research",
    EventKind.REPORT_ROWS: "new rows",
}


def events_of(rule: Rule) -> str:
    ahead = {EventKind.DEADLINE: f" {counted(rule.conditions.days, 'day')} ahead"}
    return ", ".join(EVENTS[each] + ahead.get(each, "") for each in rule.conditions.events).capitalize()


def scope_of(rule: Rule) -> str:
    wanted = rule.conditions
    parameters = ", ".join(f"{name}={value}" for name, value in wanted.parameters.items())
    parts = [
        wanted.entities and (" or ".join(rule.watching) or "An entity that no document names now"),
        wanted.report and f"The report “{wanted.report}”{f' ({parameters})' if parameters else ''}",
        wanted.kinds and f"Documents of the kind {' or '.join(wanted.kinds)}",
        wanted.tags and f"Tagged {' or '.join(wanted.tags)}",
        wanted.words and f"With the words “{wanted.words}”",
        wanted.least_relevance and f"Relevance from {wanted.least_relevance}",
    ]
    return " · ".join(each for each in parts if each) or "The whole workspace"


def actions_of(rule: Rule, names: Mapping[str, str]) -> str:
    """Describe a rule's actions. `names` has the members and channels by id, and others are left out."""
    known = {"everyone": "everyone", "operator": "the operator", **names}
    actions = rule.actions
    parts = {
        "notify": [known[id] for id in actions.notify if id in known],
        "post to": [known[id] for id in actions.channels if id in known],
        "add the tag": actions.add_tags,
    }
    return (
        "; ".join(f"{verb} {', '.join(whom)}" for verb, whom in parts.items() if whom) or "nothing any more"
    )
