"""Risk flags, for due diligence."""

import re

from ....extraction.language.dates import find_dates
from ....extraction.language.money import find_amounts
from ....graph.exploration.evidence import Evidence
from ..corpus import Corpus
from ..cues import RISKS, SENTENCES
from ..evidence import say_the_same
from ..report import Exhibit, Statement

FLAGS_OF_A_KIND = 2
SENTENCES_WEIGHED = 60
STATED, POSSIBLE = "Stated", "Possible"
NOTE = "Found by wording. A stated risk has happened or is agreed; a possible one is hedged or general."


def risk_flags(corpus: Corpus) -> list[Exhibit]:
    latest_first = [each for document in reversed(corpus.documents) for each in corpus.prose(document.id)]
    flagged: list[Evidence] = []
    rows = []
    for risk, cue in RISKS.items():
        new = _new([each for each in latest_first if _raises(cue, each.quote)], flagged)
        for flag in sorted(new, key=_gravity, reverse=True)[:FLAGS_OF_A_KIND]:
            flagged.append(flag)
            rows.append([Statement(risk), Statement(_standing(flag)), corpus.citations.quoting(flag)])
    rows.sort(key=lambda row: row[1].text != STATED)
    stated = [(risk.text.lower(), quote) for risk, standing, quote in rows if standing.text == STATED]
    silent = [risk.lower() for risk in RISKS if all(row[0].text != risk for row in rows)]
    exhibit = Exhibit(
        kind="risks",
        title="Risk flags",
        columns=["Risk", "Standing", "What the source says"],
        rows=rows,
        note=f"{NOTE} Nothing more was found under: {'; '.join(silent)}." if silent else NOTE,
        headlines=[
            Statement(f"Flagged under {risk}: “{each.text}”", each.citations) for risk, each in stated[:1]
        ],
        advice=[
            Statement(f"Follow up the flag under {risk}.", each.citations)
            for risk, each in dict(stated[::-1]).items()
        ],
    )
    return [exhibit]


def _new(sentences: list[Evidence], flagged: list[Evidence]) -> list[Evidence]:
    """Successive reports repeat a risk in much the same words."""
    new: list[Evidence] = []
    for sentence in sentences[:SENTENCES_WEIGHED]:
        if not any(say_the_same(sentence.quote, other.quote) for other in [*flagged, *new]):
            new.append(sentence)
    return new


def _raises(cue: re.Pattern[str], sentence: str) -> bool:
    """ "There were no accidents" raises no flag."""
    found = cue.search(sentence)
    if found is None or SENTENCES["boilerplate"].search(sentence):
        return False
    return not SENTENCES["denial"].search(sentence, 0, found.start())


def _standing(sentence: Evidence) -> str:
    is_particular = SENTENCES["particular"].search(sentence.quote)
    return STATED if is_particular and not SENTENCES["hypothetical"].search(sentence.quote) else POSSIBLE


def _gravity(sentence: Evidence) -> tuple[bool, bool, bool]:
    return _standing(sentence) == STATED, bool(find_amounts(sentence.quote)), bool(find_dates(sentence.quote))
