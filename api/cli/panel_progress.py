"""Shows where a panel stands, and what can be done next."""

from typing import TYPE_CHECKING

from .terminal import dollars, note, show, show_rows

if TYPE_CHECKING:
    from ...research.panel.record import ModelResult
    from ...research.saved.archive import Research

NEXT_STEPS = {
    "draft": "Start it with `evigraph researches approve {id}`. Add --model to choose others.",
    "awaiting_confirmation": "Decide with `evigraph researches confirm {id} proceed`, or retry, or cancel.",
    "failed": "Try again with `evigraph researches retry {id}`.",
}
UNDER_WAY = "If nothing is running it any more, go on with `evigraph researches resume {id}`."


def show_progress(research: "Research") -> None:
    assert research.panel
    show(f"{research.title} ({research.state.replace('_', ' ')})", "bold")
    show_rows([_row(each) for each in research.panel.results], "It has no model yet.")
    for each in filter(None, [research.error, *research.panel.failed_steps.values(), *research.panel.notes]):
        show(each)
    note(NEXT_STEPS.get(research.state, UNDER_WAY).format(id=research.id))


def _row(result: "ModelResult") -> dict[str, str]:
    return {
        "model": result.model,
        "status": result.status,
        "cost": "" if result.is_open else dollars(result.cost),
        "error": result.error or "",
    }
