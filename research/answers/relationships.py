"""Answers a question such as "Who wrote X?" by following one typed relationship."""

import re
import tomllib
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ...core.text import stems
from ..retrieval.index import Index
from .quotes import quote_at
from .results import Found, Step

_IS = r"(who or what|who|what)( is| are| was| were|'s)"
DOCUMENTS_CONSIDERED = 30
MOST_QUOTES_OF_A_STEP = 3


@dataclass(frozen=True)
class Relationship:
    type: str
    reads: str
    forward: bool
    wordings: list[str]
    single: bool = False
    settled_for: str | None = None


_WORDINGS = tomllib.loads((Path(__file__).parent / "wordings.toml").read_text(encoding="utf-8"))
RELATIONSHIPS = [Relationship(**fields) for fields in _WORDINGS["relationship"]]


def asked_relationship(question: str) -> tuple[Relationship, str] | None:
    """The relationship that the question asks for, and the words for the thing that it starts from."""
    for relationship in RELATIONSHIPS:
        for wording in relationship.wordings:
            pattern = wording.replace("IS", _IS).replace("X", "(?P<thing>.+)")
            if found := re.fullmatch(pattern, question.rstrip("?. "), re.IGNORECASE):
                return relationship, found["thing"]
    return None


def follow(index: Index, relationship: Relationship, thing: str) -> Found | None:
    """Without answers if the graph settles that there is none, and None if the passages may know one."""
    ids = named_by(index, thing) + _documents_called(index, thing)
    rows = index.graph.read(
        "answers/follow",
        ids=ids,
        type=relationship.type,
        forward=relationship.forward,
        documents=index.documents,
    )
    passages = {passage.id: passage for passage in index.passages(row["passage"] for row in rows)}
    rows = [row for row in rows if row["passage"] in passages]
    current = [row for row in rows if not passages[row["passage"]].superseded_by]
    steps = []
    for (start, end), group in groupby(current or rows, key=lambda row: (row["from"], row["to"])):
        quotes = [quote_at(passages[row["passage"]], row["start"], row["end"]) for row in group]
        steps.append(Step(start, relationship.reads, end, tuple(quotes[:MOST_QUOTES_OF_A_STEP])))
    answers = tuple(dict.fromkeys(step.end for step in steps))
    is_settled = steps or index.graph.read("answers/labelled", ids=ids, label=relationship.settled_for)
    return Found(answers, tuple(steps), relationship.single) if is_settled else None


def named_by(index: Index, thing: str) -> list[str]:
    """The name must be all of `thing`: "the supplier of Acme" is not Acme."""
    whole = [
        name for name in index.names_in(thing) if not stems(thing[: name.start] + " " + thing[name.end :])
    ]
    return [id for name in whole for id in name.ids]


def _documents_called(index: Index, thing: str) -> list[str]:
    """Those with all of these words in their title or file name, and the fewest other words."""
    wanted = stems(thing)
    surplus: dict[str, int] = {}
    for passage in index.passages(list(index.by_keyword(thing))[:DOCUMENTS_CONSIDERED]):
        if wanted <= stems(f"{passage.title} {passage.document}"):
            surplus[passage.document_id] = len(stems(passage.title) - wanted)
    return [id for id, count in surplus.items() if count == min(surplus.values())]
