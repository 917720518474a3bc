"""Risk flags, for due diligence."""

import re

from ....extraction.values import find_amounts, find_dates
from ....graph.exploration.evidence import Evidence
from ..corpus import Corpus
from ..cues import RISKS, SENTENCES
from ..report import Exhibit, Statement

FLAGS_OF_A_KIND = 2
STATED, POSSIBLE = "Stated", "Possible"
NOTE = "Found by wording. A stated risk has happened or is agreed; a possible one is hedged."


def risk_flags(corpus: Corpus) -> list[Exhibit]:
    latest_first = [each for document in reversed(corpus.documents) for each in corpus.prose(document.id)]
    unflagged = {each.quote: each for each in reversed(latest_first)}  # a repeated sentence is its latest
    rows, silent = [], []
    for risk, cue in RISKS.items():
        found = [
            each for each in latest_first if unflagged.get(each.quote) is each and _raises(cue, each.quote)
        ]
        for flag in sorted(found, key=_gravity, reverse=True)[:FLAGS_OF_A_KIND]:
            del unflagged[flag.quote]
            rows.append([Statement(risk), Statement(_standing(flag)), corpus.citations.quoting(flag)])
        silent += [] if found else [risk.lower()]
    rows.sort(key=lambda row: row[1].text != STATED)
    stated = {risk.text.lower(): quote for risk, standing, quote in reversed(rows) if standing.text == STATED}
    cited = [number for quote in stated.values() for number in quote.citations]
    headlines = (
        [Statement(f"Risks are stated under: {'; '.join(reversed(stated))}.", cited)] if stated else []
    )
    note = f"{NOTE} Nothing was found under: {'; '.join(silent)}." if silent else NOTE
    return [
        Exhibit(
            "risks", "Risk flags", ["Risk", "Standing", "What the source says"], rows, note, [], headlines
        )
    ]


def _raises(cue: re.Pattern[str], sentence: str) -> bool:
    """ "There were no accidents" raises no flag."""
    found = cue.search(sentence)
    return bool(found) and not SENTENCES["denial"].search(sentence, 0, found.start())


def _standing(sentence: Evidence) -> str:
    return POSSIBLE if SENTENCES["hypothetical"].search(sentence.quote) else STATED


def _gravity(sentence: Evidence) -> tuple[bool, bool, bool]:
    return _standing(sentence) == STATED, bool(find_amounts(sentence.quote)), bool(find_dates(sentence.quote))
