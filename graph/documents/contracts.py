"""A stored contract's terms, with their quotes."""

from ...core.contracts import Contract, contract_view
from ..database import Graph, Row


def stored_contract(graph: Graph, id: str, relations: list[Row]) -> Row | None:
    for row in graph.read("documents/contract", id=id):
        quotes = {each["name"]: each for each in row["quotes"]}
        return contract_view(Contract(**row["terms"]), quotes, relations)
    return None
