"""What a shared panel shows to anyone but its owner: the report, and not how it was made."""

from dataclasses import replace

from .record import InputContext, Panel

FAILED = "The call failed."


def for_others(panel: Panel) -> Panel:
    """Leave out the contexts with their labels, and the vendors' errors, which can name accounts and keys."""
    numbered = {each.label: f"Context {number}" for number, each in enumerate(panel.contexts, start=1)}
    return replace(
        panel,
        original_prompt=None,
        synthesis_context=None,
        contexts=[InputContext(label, "") for label in numbered.values()],
        sections=[
            replace(each, contexts=[numbered.get(label, label) for label in each.contexts])
            for each in panel.sections
        ],
        results=[replace(each, error=each.error and FAILED, ticket=None) for each in panel.results],
        failed_steps=dict.fromkeys(panel.failed_steps, FAILED),
        notes=without_causes(panel.notes),
    )


def without_causes(notes: list[str]) -> list[str]:
    """Keep the first sentence of each, which says what happened. The cause follows it."""
    return [note.partition(". ")[0].removesuffix(".") + "." for note in notes]
