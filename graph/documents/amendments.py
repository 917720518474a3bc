"""Links each amendment to its contract, and gives the contract the terms that are in force.

The terms that it was signed with wait in `as_signed`, so that removing an amendment brings them back.
"""

from collections import defaultdict
from dataclasses import asdict, fields

from pydantic import TypeAdapter

from ...core.contracts import Contract
from ...core.ids import make_id
from ...core.text import stems
from ..database import Graph, Row, Transaction
from .passages import PassageText

_CONTRACT = TypeAdapter(Contract)
# Of the same parties, the same day and the same title.
LEAST_MATCHES = 2


def apply_amendments(graph: Graph) -> None:
    graph.writing(_apply_afresh)


def _apply_afresh(transaction: Transaction) -> None:
    for row in transaction.run("amendments/take_back"):
        _set_terms(transaction, row["id"], _CONTRACT.validate_json(row["as_signed"]), None)
    amendments = [row["id"] for row in transaction.run("amendments/find")]
    if not amendments:
        return
    rows = {row["id"]: row for row in transaction.run("amendments/contracts")}
    contracts = [row for id, row in rows.items() if id not in amendments]
    amended: dict[str, list[str]] = defaultdict(list)
    for id in filter(rows.__contains__, amendments):
        if contract := _contract_of(rows[id], contracts):
            amended[contract].append(id)
    for contract, own in amended.items():
        _amend(transaction, contract, own)


def _contract_of(amendment: Row, contracts: list[Row]) -> str | None:
    """The one that it names best. None if two fit equally well."""
    scores = {contract["id"]: _matches(amendment, contract) for contract in contracts}
    best = [id for id, score in scores.items() if score == max(scores.values()) and score >= LEAST_MATCHES]
    return best[0] if len(best) == 1 else None


def _matches(amendment: Row, contract: Row) -> int:
    ours, theirs = set(amendment["parties"]), set(contract["parties"])
    day, signed = amendment["date"], contract["date"]
    earlier = {each for each in amendment["days"] if day and each < day}
    is_dated_so = bool({signed, *contract["days"]} & (earlier or set(amendment["days"]) & {signed}))
    names_another_day = earlier and signed and not is_dated_so
    if (ours - theirs and theirs - ours) or names_another_day or (day and signed and day < signed):
        return 0
    title = stems(contract["title"])
    is_titled_so = bool(title) and title <= stems(" ".join([amendment["title"], *amendment["opening"]]))
    return bool(ours & theirs) + is_dated_so + is_titled_so


def _amend(transaction: Transaction, id: str, amendments: list[str]) -> None:
    # It loads the parser, which few workspaces need here.
    from ...extraction.contracts.amendments import changes_in, clause_at
    from ...extraction.contracts.terms import with_terms

    [row] = transaction.run("amendments/clauses", id=id)
    stored = {each.name: row["properties"].get(each.name) for each in fields(Contract)}
    history = [_CONTRACT.validate_python(stored)]
    clauses = {
        each["name"]: clause_at(each["heading"], each["text"], each["position"]) for each in row["places"]
    }
    quotes: dict[str, Row] = {}
    for amendment in amendments:
        for passage in (PassageText(**each) for each in transaction.run("amendments/passages", id=amendment)):
            for start, end in passage.sentences:
                if terms := changes_in(passage.text[start:end], history, clauses):
                    history.append(with_terms(history[-1], terms))
                    citation = make_id(id, "citation", passage.id, start)
                    quotes |= dict.fromkeys(terms, passage.cited(citation, start, end))
    _set_terms(transaction, id, history[-1], history[0])
    now = asdict(history[-1])
    transaction.run(
        "amendments/link",
        id=id,
        amendments=amendments,
        changed=[*quotes, *(name for name in now if now[name] is None)],
        quotes=[quote | {"name": name} for name, quote in quotes.items() if now[name] is not None],
    )


def _set_terms(transaction: Transaction, id: str, terms: Contract, signed: Contract | None) -> None:
    as_signed = signed and _CONTRACT.dump_json(signed).decode()
    transaction.run("amendments/set_terms", id=id, terms=asdict(terms), as_signed=as_signed)
