"""The report as Markdown."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from markdown_it import MarkdownIt

from ....core.sheets import markdown_text
from ..record import ModelResult, Panel, PanelClaim
from .outline import VERDICTS, behind, claim_groups, holders, place, remarks, subtitle

_ACTIVE = ("html_block", "html_inline", "image")
_OPENING = re.compile(r"\\*(<|(?<=!)\[)")
Treatment = Callable[[str], str]  # of the Markdown that a model wrote


def as_markdown(panel: Panel) -> str:
    """It is judged whole, as a fence or a link's definition in one model's text reaches into the next."""
    as_written = _joined(panel, str)
    return _joined(panel, _escaped) if _is_active(as_written) else as_written


def _joined(panel: Panel, treat: Treatment) -> str:
    return "\n\n".join(filter(None, _blocks(panel, treat))) + "\n"


def _blocks(panel: Panel, treat: Treatment) -> Iterator[str]:
    yield f"# {markdown_text(panel.title)}"
    yield f"Question: {markdown_text(panel.prompt)}" if panel.prompt != panel.title else ""
    yield subtitle(panel)
    for section in panel.sections:
        yield f"## {markdown_text(section.heading)}"
        yield treat(section.text)
        yield f"*From: {markdown_text(', '.join(behind(section, panel)) or 'not stated')}*"
    for group in claim_groups(panel):
        yield f"## {group.title}"
        yield "\n".join(line for claim in group.claims for line in _claim(claim, panel))
    if said := remarks(panel):
        yield "## Notes"
        yield "\n".join(f"- {markdown_text(each)}" for each in said)
    for result in panel.completed:
        yield from _result(result, treat)


def _claim(claim: PanelClaim, panel: Panel) -> Iterator[str]:
    yield f"- **{holders(claim, panel)}:** {markdown_text(claim.text)}"
    for other in claim.differing:
        yield f"  - **{panel.name_of(other.model)} differs:** {markdown_text(other.text)}"
    for each in claim.evidence:
        yield f"  - {VERDICTS[each.stance]}: “{markdown_text(each.quote)}” ({markdown_text(place(each))})"


def _result(result: ModelResult, treat: Treatment) -> Iterator[str]:
    yield f"## What {result.provider.label} wrote ({result.model})"
    yield "\n".join(f"> {line}".rstrip() for line in treat(result.text).split("\n"))
    yield "\n".join(
        f"- [{markdown_text(each.title or each.url)}]({quote(each.url, safe=':/?&=#%+,;@')})"
        for each in result.sources
    )


def _is_active(text: str) -> bool:
    """A viewer would run HTML, and would fetch an image, whose address can carry what the model was shown."""
    blocks = MarkdownIt().parse(text)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    return any(each.type in _ACTIVE for each in tokens)


def _escaped(text: str) -> str:
    return _OPENING.sub(r"\\\1", text)
