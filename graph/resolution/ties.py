"""Reads the spellings whose entities a change can affect, and no others."""

from dataclasses import dataclass, field

from ..database import Row, Transaction
from .clusters import Ruling

# A short form for which more spellings compete joins none, so they need not be read.
MOST_CLAIMS_ON_A_SHORT_FORM = 100


@dataclass
class Tied:
    rows: list[Row] = field(default_factory=list)  # {spelling, in_use}
    rulings: set[Ruling] = field(default_factory=set)
    crowded: set[str] = field(default_factory=set)


def read_tied(transaction: Transaction, blocks: set[str]) -> Tied:
    """Read these blocks, and each that a short form, identifier, decision or entity ties to them."""
    tied = Tied()
    seen: set[str] = set()
    while blocks:
        seen |= blocks
        reached: set[str | None] = set()
        for block in transaction.run(
            "resolution/blocks", blocks=sorted(blocks), most=MOST_CLAIMS_ON_A_SHORT_FORM + 1
        ):
            tied.rows += block["rows"]
            tied.rulings |= {Ruling(**ruling) for ruling in block["rulings"]}
            reached.update(block["tied"])
            if len(block["claims"]) > MOST_CLAIMS_ON_A_SHORT_FORM:
                tied.crowded.add(block["id"])
            else:
                reached.update(block["claims"])
            for spelling in (row["spelling"] for row in block["rows"]):
                reached.update([spelling.get("short_block"), spelling.get("initials_block")])
                reached.update(spelling.get("entity_blocks", ()))
        blocks = {block for block in reached - seen if block}
    return tied
