"""Checks each statement of a draft against the documents. The draft is read in memory, and not stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...core import progress
from ...core.errors import UsageError
from ...core.settings import Settings
from ...core.text import stems
from ...extraction.readers.blocks import Reading, Role
from ..retrieval.index import Index
from .check import LONGEST_CLAIM, check_in
from .results import CheckedClaim

MOST_STATEMENTS = 500
FEWEST_WORDS = 2  # that carry meaning
_OPENS_WITH_A_PRONOUN = re.compile(
    r"(?:It|They|This|These|That) (?=is|are|was|were|has|have|will|can|may|must|\w+s )"
)


@dataclass(frozen=True)
class DraftStatement:
    text: str
    claim: str  # with the lead-in of its list, or the heading that a pronoun stands for


def check_draft(index: Index, name: str, reading: Reading) -> list[CheckedClaim]:
    """Check each statement of a draft, in order."""
    statements = list(statements_in(reading, index.settings))
    if not statements:
        raise UsageError(f"{name} has no statement to check.")
    if len(statements) > MOST_STATEMENTS:
        raise UsageError(
            f"{name} has {len(statements):,} statements, and the limit is {MOST_STATEMENTS}. Split it."
        )
    checked = []
    with progress.task(f"Checking {name}", len(statements)) as task:
        for each in statements:
            checked.append(replace(check_in(index, each.claim[:LONGEST_CLAIM]), claim=each.text))
            task.advance()
    return checked


def statements_in(reading: Reading, settings: Settings) -> Iterator[DraftStatement]:
    """Yield a draft's sentences, items and rows, without headings, questions, greetings and lead-ins."""
    from ...extraction.sentences import split
    from ...providers.local.parser import load_parser

    _, sentences = split(reading.blocks, load_parser(settings.downloads, settings.spacy_model))
    lead_in = ""
    for sentence in (each for each in sentences if each.block.role not in (Role.CODE, Role.FURNITURE)):
        text = " ".join(sentence.text.split())
        is_fragment = not text.endswith((".", "!", "?", ":")) and sentence.block.role is Role.PARAGRAPH
        if sentence.block.role is Role.HEADING or text.endswith((":", "?")):
            lead_in = text.rstrip(":") if text.endswith(":") else ""
        elif is_fragment and lead_in:
            yield DraftStatement(text, f"{lead_in} {text[0].lower()}{text[1:]}.")
        elif _states_something(text, is_fragment):
            subject = (
                f"{sentence.section} " if sentence.section and not sentence.section.endswith("?") else None
            )
            yield DraftStatement(
                text, _OPENS_WITH_A_PRONOUN.sub(lambda own, name=subject: name or own[0], text, count=1)
            )


def _states_something(text: str, is_fragment: bool) -> bool:
    if is_fragment:
        return len(stems(text)) > FEWEST_WORDS + 2 or (": " in text and any(map(str.isdigit, text)))
    return len(stems(text)) >= FEWEST_WORDS
