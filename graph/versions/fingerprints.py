"""What is kept of a document's text, so that two documents can be compared without reading them again."""

import base64
import re
from dataclasses import asdict, dataclass
from pathlib import PurePath

import numpy as np

from ...core.sketches import jaccard, minhash
from ...core.text import STOP_WORDS, words
from ...extraction.language.modality import states_a_rule
from ..database import Row, Transaction

WORDS_A_RUN = 4
OPENING_LINES = 12
_FIELD = re.compile(r"(?P<label>[^\W\d][\w ]{1,20}): (?P<value>\D{1,40})")
_NAME_IN_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]+")
# Who wrote a document to whom says nothing of what it applies to.
ABOUT_THE_WRITING = ("from", "to", "cc", "author", "prepared by", "owner", "status", "title", "subject")


@dataclass(frozen=True)
class Fingerprint:
    sketch: str  # the smallest hashes of its runs of four words
    runs: int  # how many such runs it has
    rule_share: float  # of its sentences, those that require or permit something
    scope_words: list[str]  # of its path and its opening fields, those that its text has: "leeds"
    scope_names: list[str]  # of those and its title's, the ones that are names


def store_fingerprints(transaction: Transaction, documents: list[str]) -> None:
    rows = transaction.run("versions/texts", ids=documents)
    fingerprints = [{"id": row["id"], "properties": asdict(fingerprint_of(row))} for row in rows]
    transaction.run("versions/save_fingerprints", rows=fingerprints)


def fingerprint_of(document: Row) -> Fingerprint:
    """Compute the fingerprint from a row with the document's `key`, `title` and passages' `texts`."""
    text = "\n".join(document["texts"])
    every = words(text)
    runs = {" ".join(every[start : start + WORDS_A_RUN]) for start in range(len(every))}
    smallest = np.array(sorted(minhash(runs)), "<u4")
    sentences = [each for each in re.split(r"(?<=[.!?])\s|\n", text) if each.count(" ") >= WORDS_A_RUN]
    fields = (_FIELD.fullmatch(line) for line in text.split("\n", OPENING_LINES)[:OPENING_LINES])
    path = PurePath(document["key"])
    values = " ".join(
        field["value"] for field in fields if field and field["label"].casefold() not in ABOUT_THE_WRITING
    )
    named = set(words(f"{path.parent.name} {path.stem} {values}")) & set(every) - STOP_WORDS
    prose = " ".join(each for each in sentences if each.endswith("."))
    proper = set(words(" ".join([values, *_NAME_IN_A_SENTENCE.findall(prose)])))
    return Fingerprint(
        sketch=base64.b64encode(smallest.tobytes()).decode(),
        runs=len(runs),
        rule_share=round(sum(map(states_a_rule, sentences)) / (len(sentences) or 1), 3),
        scope_words=sorted(filter(str.isalpha, named)),
        scope_names=sorted((named | set(words(document["title"]))) & proper - STOP_WORDS),
    )


def overlap(a: Fingerprint, b: Fingerprint) -> float:
    """The share of the shorter text's runs that the other has too, as estimated from the sketches."""
    if not (a.runs and b.runs):
        return 0.0
    share = jaccard(
        *(frozenset(np.frombuffer(base64.b64decode(each.sketch), "<u4").tolist()) for each in (a, b))
    )
    shared = share * (a.runs + b.runs) / (1 + share)
    return min(1.0, shared / min(a.runs, b.runs))
