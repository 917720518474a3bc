"""Which works a document says it builds on, and the finding of a paper that others build on.

Both get the work as their measure, so cross-reference brings them together, whichever arrives first.
"""

from dataclasses import replace

from ...core.extraction import Citation, Fact, Finding, Passage, Tier
from ...core.text import shortened, words
from ...core.works import Work, family_name
from .citing import Citing
from .cues import CUES

# Below a paper's own results, which are what a reader comes for.
SALIENCE = 0.3
LONGEST_TITLE = 100


def debts(title: str, cited: list[Work], citing: Citing, passages: list[Passage]) -> list[Finding]:
    """Make a finding for each work that is built on, with the first sentence that says so."""
    quotes: dict[int, Citation] = {}
    for marker, quote in citing.places:
        before = passages[quote.passage].text[quote.start : marker.start]
        if _builds_on_what_follows(before, quote.quote):
            quotes = dict.fromkeys(marker.entries, quote) | quotes
    return [_debt(title, cited[entry], quote) for entry, quote in sorted(quotes.items())]


def with_proposal(findings: tuple[Finding, ...], work: Work) -> tuple[Finding, ...]:
    """Marks the most salient statement of what the paper proposes or finds."""
    stated = [each for each in findings if not (each.fact and each.fact.lineage)]
    if not stated:
        return findings
    chosen = max(stated, key=lambda each: (bool(CUES["proposes"].search(each.citation.quote)), each.salience))
    marked = replace(chosen, subject=None, fact=replace(_fact(work), lineage="origin"))
    return tuple(marked if finding is chosen else finding for finding in findings)


def _builds_on_what_follows(before: str, sentence: str) -> bool:
    is_own = CUES["own_voice"].search(sentence) and not CUES["departs"].search(before)
    return bool(is_own and CUES["builds_on"].search(" ".join(before.split()) + " "))


def _debt(title: str, work: Work, quote: Citation) -> Finding:
    cited = ", ".join(filter(None, [work.author_year, f"“{shortened(work.title, LONGEST_TITLE)}”"]))
    claim = f"“{shortened(title, LONGEST_TITLE)}” builds on {cited}."
    fact = replace(_fact(work), lineage="builds on")
    return Finding(claim, quote, Tier.STRONG_INDICATOR, SALIENCE, fact=fact)


def _fact(work: Work) -> Fact:
    """Key a work by its author and title, without the year, in which a preprint differs."""
    family = words(family_name(work.authors[0]))[-1:] if work.authors else []
    return Fact(" ".join(["work", *family, *words(work.title)]), label=work.author_year or work.title)
