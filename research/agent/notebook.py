"""What the tools have shown the model. Its answer may rest on this, and on nothing else."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python

from ...extraction.claims.excerpts import Sentence
from ...extraction.claims.vetting import Grounds
from ..answers.results import Quote, Step
from .tools.context import Result

LONGEST_TEXT = 2000
# A calculation may use these although no document gives them.
CONSTANTS = (1, 2, 3, 4, 7, 12, 24, 52, 60, 365)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Notebook:
    def __init__(self, question: str) -> None:
        self.ids: dict[Quote, int] = {}
        self.steps: list[Step] = []
        self._beside: dict[Quote, list[str]] = {}
        self._computed: list[str] = []
        self._known_digits = _digits(f"{question} {CONSTANTS}")

    def show(self, result: Result) -> dict[str, Any]:
        """The result as JSON for the model, each quote with an id to cite."""
        if "expression" in result:
            self._note_calculation(result["expression"], result["value"])
        if "count" in result and not result.get("truncated"):
            self._computed.append(str(result["count"]))
        return to_jsonable_python(self._shown(result, []), fallback=str)

    def grounds(self, quotes: list[Quote]) -> Grounds:
        """Gather all that a sentence which cites these quotes may draw on."""
        said = [Sentence(each.quote, each.section or "") for each in quotes]
        beside = [text for each in quotes for text in (each.document, *self._beside[each])]
        return Grounds(said, [*beside, *self._computed])

    def _shown(self, value: Any, beside: list[str]) -> Any:
        if isinstance(value, Quote):
            return self._cited(value, beside)
        if isinstance(value, list | tuple):
            return [self._shown(each, beside) for each in value]
        if isinstance(value, dict):
            if value.keys() >= {"from", "relation", "to", "quotes"} and _are_quotes(value["quotes"]):
                self.steps.append(Step(value["from"], value["relation"], value["to"], tuple(value["quotes"])))
            facts = [str(each) for each in value.values() if not isinstance(each, list | dict | Quote)]
            return {key: self._shown(each, [*beside, *facts]) for key, each in value.items()}
        return value[:LONGEST_TEXT] if isinstance(value, str) else value

    def _cited(self, quote: Quote, beside: list[str]) -> dict[str, Any]:
        self._beside.setdefault(quote, []).extend(beside)
        self._known_digits |= _digits(" ".join([quote.quote, *beside]))
        shown = {
            "id": self.ids.setdefault(quote, len(self.ids) + 1),
            "document": quote.document,
            "text": quote.quote[:LONGEST_TEXT],
        }
        return shown | ({"replaced_by": quote.superseded_by} if quote.superseded_by else {})

    def _note_calculation(self, expression: str, value: float) -> None:
        """Accept a calculation's result as known, unless the model made up a number in it."""
        if _digits(expression.replace(",", " ")) <= self._known_digits:
            # Sums are often done in thousands or millions, and then written in full or rounded.
            scaled = [abs(value) * 1000.0**power for power in range(-3, 4)]
            roundings = [f"{number:.{places}f}" for number in scaled for places in range(4)]
            self._computed += [each for each in (*roundings, f"{abs(value):.14g}") if float(each)]
            self._known_digits |= _digits(" ".join(self._computed))


def _digits(text: str) -> set[str]:
    """Reduce each number to its significant digits, so that 4.2 million and 4200000 are the same."""
    return {re.sub(r"\D", "", number).strip("0") for number in _NUMBER.findall(text)} - {""}


def _are_quotes(values: Iterable[Any]) -> bool:
    return isinstance(values, list) and all(isinstance(each, Quote) for each in values)
