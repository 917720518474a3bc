"""Commands that decide which names are one entity."""

from typing import Any

from ...core.errors import UsageError
from ...graph.resolution.decisions import EntityDecision
from ...graph.resolution.review import ReviewCase
from ...graph.resolution.settling import Settlement
from ..methods.resolving import Resolving
from .batches import fields, run_lines
from .commands import command
from .displays import rows, shows
from .options import Batch, Json
from .terminal import place, show, show_json, text


@command("entities match")
def match_names(
    graph: Resolving,
    a: str | None = None,
    b: str | None = None,
    type: str | None = None,
    batch: Batch = None,
    json: Json = False,
) -> None:
    if batch and a is None:
        return run_lines(batch, lambda line: graph.match_names(*fields(line, a=None, b=None, type=type)))
    if batch or a is None or b is None or type is None:
        raise UsageError("Give either two names and --type, or --batch.")
    found = graph.match_names(a, b, type)
    if json:
        return show_json(found)
    return show(text(found.decision, "bold") + text(f": {found.reason} (score {found.score:g})"))


@shows(Resolving.review_entities, most=20, if_empty="No cases.")
def _show_cases(cases: list[ReviewCase]) -> None:
    for case in cases:
        _show_case(case)
    show("Decide with `entities merge ID ID` or `entities split ID ID`.")


def _show_case(case: ReviewCase) -> None:
    show(text(f"{case.entity.name} / {case.other.name}", "bold") + text(f": {case.reason}"))
    for side in (case.entity, case.other):
        details = ", ".join([side.type.lower(), *side.employers])
        show(f"{side.id}  {side.name} ({details})", indent=2)
        for each in side.evidence[:1]:
            show(f"“{' '.join(each.quote.split())}” {place(each.document, each.page)}", "dim", indent=4)
    show()


@rows(Resolving.settle_entities, if_empty="No cases.")
def _settlement_row(each: Settlement) -> dict[str, Any]:
    return {name: getattr(each, name) for name in ("name", "other_name", "outcome", "reason")}


@shows(Resolving.merge_entities, Resolving.split_entity)
def _show_decided(decision: EntityDecision) -> None:
    if decision.state == "active":
        show(f"{_names(decision)}: {'now one entity' if decision.kind == 'merge' else 'kept apart'}.")
    else:
        show(f"{_names(decision)}: recorded, but {decision.state}. See `entities decisions`.")
    show(f"To undo it: evigraph entities undo {decision.id}", "dim")


@rows(Resolving.entity_decisions, if_empty="Nobody has merged or split an entity.")
def _decision_row(each: EntityDecision) -> dict[str, Any]:
    return {
        "id": each.id,
        "kind": each.kind,
        "names": _names(each),
        "state": each.state,
        "by": each.decided_by,
    }


@shows(Resolving.undo_entity_decision)
def _show_undone(undone: EntityDecision) -> None:
    show(f"Undid the {undone.kind} of {_names(undone)}.")


def _names(decision: EntityDecision) -> str:
    absent = "(absent)"
    if decision.document_id:
        return f"{decision.name} in {decision.document or absent}"
    return f"{decision.name or absent} / {decision.other_name or absent}"
