"""What a shared panel shows to anyone but its owner: the report, and not how it was made."""

import re
from copy import deepcopy
from dataclasses import replace

from .record import InputContext, Panel

FAILED = "The call failed."


def for_others(panel: Panel) -> Panel:
    """Leave out the contexts with their labels, and the vendors' errors, which can name accounts and keys."""
    numbered = {each.label: f"Context {number}" for number, each in enumerate(panel.contexts, start=1)}
    shown = replace(
        deepcopy(panel),
        original_prompt=None,
        synthesis_context=None,
        contexts=[InputContext(label, "") for label in numbered.values()],
        failed_steps=dict.fromkeys(panel.failed_steps, FAILED),
        notes=without_causes(panel.notes),
    )
    for result in shown.results:
        result.error, result.ticket = result.error and FAILED, None
    for section in shown.sections:
        section.contexts = [numbered.get(label, label) for label in section.contexts]
    for label in sorted(numbered, key=len, reverse=True):
        if label.casefold() not in panel.prompt.casefold():  # which is shown
            _rename(shown, label, numbered[label])
    return shown


def without_causes(notes: list[str]) -> list[str]:
    """Keep the first sentence of each, which says what happened. The cause follows it."""
    return [note.partition(". ")[0].removesuffix(".") + "." for note in notes]


def _rename(panel: Panel, label: str, name: str) -> None:
    """Models cite a context by its label. A plain word counts as that only in brackets or quotes."""
    before, after = (r"(?<=[\[(“\"])", r"(?=[\])”\"])") if label.isalpha() else (r"(?<!\w)", r"(?!\w)")
    cited = re.compile(before + re.escape(label) + after, re.IGNORECASE)
    quotes = [each for claim in panel.claims for each in (*claim.agreeing, *claim.differing)]
    for each in (*panel.results, *panel.sections, *panel.claims, *quotes):
        each.text = cited.sub(name, each.text)
    for section in panel.sections:
        section.heading = cited.sub(name, section.heading)
