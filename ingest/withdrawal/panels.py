"""Takes out of a panel the quotes that have gone, and what its models repeated of them. It works on JSON."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...graph.database import Graph, Row
from .changes import SENTENCE_END, Change, Loss

NOTE = "A source was withdrawn from the workspace, and what rested on it is left out."
WITHDRAWN = "[withdrawn]"
_BY_MODELS = ("results", "sections", "claims", "research_context", "synthesis_context")


def shown_in(panel: Row, changes: Mapping[str, Change]) -> list[Change]:
    """Keep the changes to documents whose passages the panel's models were given."""
    given = set(panel["passages"])
    return [each for each in changes.values() if given and not given.isdisjoint(each.passage_ids(each.id))]


def withdraw_from_panel(
    graph: Graph, panel: Row, changes: Mapping[str, Change], shown: Sequence[Change]
) -> None:
    def stands(quote: Row) -> bool:
        return quote["document_id"] not in changes or changes[quote["document_id"]].holds(quote["quote"])

    keep_evidence(panel, stands)
    if rewritten := [each for each in shown if each.is_rewritten]:
        _cut_prose(graph, panel, rewritten)
    ids = {}
    for each in changes.values():
        if each.new_id:
            ids |= dict(zip(each.passage_ids(each.id), each.passage_ids(each.new_id), strict=True))
            ids[each.id] = each.new_id
    panel["passages"] = [ids.get(id, id) for id in panel["passages"]]
    for quote in (each for claim in panel["claims"] for each in claim["evidence"]):
        quote.update({name: ids.get(quote[name], quote[name]) for name in ("document_id", "passage")})


def keep_evidence(panel: Row, stands: Callable[[Row], bool]) -> None:
    """Drop the other quotes, and the verdicts that rested on them."""
    for claim in panel["claims"]:
        if (standing := list(filter(stands, claim["evidence"]))) != claim["evidence"]:
            stances = {each["stance"] for each in standing}
            verdict = "mixed" if len(stances) > 1 else next(iter(stances), "unknown")
            claim |= {"evidence": standing, "verdict": verdict}
            _say_so(panel)


def _cut_prose(graph: Graph, panel: Row, changes: Sequence[Change]) -> None:
    leaving = {id for each in changes for id in each.passage_ids(each.id)}
    others = graph.read("researches/passages", ids=[id for id in panel["passages"] if id not in leaving])
    remaining = [panel["prompt"], *(each["text"] for each in (*others, *panel["contexts"]))]
    loss = Loss(
        [text for each in changes for text in each.before or ()],
        [*remaining, *(each.after for each in changes)],
    )

    def cut(value: Any, name: str = "") -> Any:
        if isinstance(value, dict):
            return {
                key: each if key in ("evidence", "sources") else cut(each, key) for key, each in value.items()
            }
        if isinstance(value, list):
            return list(map(cut, value))
        if isinstance(value, str) and (" " in value or name in ("text", "heading")):  # and so is no label
            return "".join(
                WITHDRAWN if loss.has_detail_of(each) else each for each in SENTENCE_END.split(value)
            )
        return value

    for name in _BY_MODELS:
        if (shorter := cut(panel[name])) != panel[name]:
            panel[name] = shorter
            _say_so(panel)
    panel["claims"] = [each for each in panel["claims"] if WITHDRAWN not in each["text"]]


def _say_so(panel: Row) -> None:
    panel["notes"] = list(dict.fromkeys([*panel["notes"], NOTE]))
