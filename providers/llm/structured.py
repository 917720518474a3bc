"""Typed replies. What does not validate is asked for once more, with the errors shown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import GenericAlias
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError, create_model
from pydantic_core import from_json

from ...core.errors import ProviderError
from .client import Client
from .failures import CallError
from .messages import OnText, Reply, Request

MOST_ERRORS_SHOWN = 10
INVALID = "Its reply was not valid, even after a repair."
_START_OF_JSON = re.compile(r'\{\s*"')


class Item(BaseModel):
    number: int


Shape = TypeVar("Shape", bound=BaseModel)
ItemShape = TypeVar("ItemShape", bound=Item)


def ask_for(client: Client, request: Request, shape: type[Shape], on_text: OnText | None = None) -> Shape:
    errors: list[str] = []
    for is_repair in (False, True):
        reply = client.generate(request.with_errors(errors) if is_repair else request, on_text)
        if reply.problem:
            raise CallError(reply.problem)
        try:
            return shape.model_validate(json_in(reply.text)[0])
        except ValidationError as error:
            errors = described(error)[:MOST_ERRORS_SHOWN]
    raise CallError(INVALID)


@dataclass(frozen=True)
class Batch(Generic[ItemShape]):
    """Numbered items that share a call, but each succeed or fail alone."""

    purpose: str
    shape: type[ItemShape]
    context: dict[str, Any]
    items: dict[int, dict[str, Any]]

    def request(self, numbers: list[int]) -> Request:
        items = [{"number": number, **self.items[number]} for number in numbers]
        return Request.of(self.purpose, _list_of(self.shape), {**self.context, "items": items})

    def results(self, client: Client, numbers: list[int]) -> Iterator[tuple[int, ItemShape | str]]:
        """Yield each number's result as soon as it is known, or the reason why it has none."""
        return self._results(client, numbers, errors=[], may_repair=True) if numbers else iter(())

    def _results(
        self, client: Client, numbers: list[int], errors: list[str], may_repair: bool
    ) -> Iterator[tuple[int, ItemShape | str]]:
        request = self.request(numbers)
        try:
            reply = client.generate(request.with_errors(errors) if errors else request)
        except ProviderError as error:
            yield from ((number, str(error)) for number in numbers)
            return
        valid, errors = self._validated(reply, numbers)
        yield from valid.items()
        left = [number for number in numbers if number not in valid]
        if not left:
            return
        if may_repair and not reply.problem:
            yield from self._results(client, left, errors, may_repair=False)
        elif valid and reply.is_cut_off:
            yield from self._results(client, left, [], may_repair)
        elif len(left) > 1:
            # Halving finds the item that spoils a reply, and saves the others.
            for half in (left[: len(left) // 2], left[len(left) // 2 :]):
                yield from self._results(client, half, [], may_repair)
        else:
            yield left[0], reply.problem or INVALID

    def _validated(self, reply: Reply, numbers: list[int]) -> tuple[dict[int, ItemShape], list[str]]:
        found, is_whole = json_in(reply.text if reply.is_cut_off or not reply.problem else "")
        items = found.get("items") if isinstance(found, dict) else None
        if not isinstance(items, list):
            return {}, ['The reply was not a JSON object with the list "items".']
        valid: dict[int, ItemShape] = {}
        errors = []
        # The last item of a broken list may look complete, and yet lack the end of a list of its own.
        for raw in items if is_whole else items[:-1]:
            try:
                item = self.shape.model_validate(raw)
            except ValidationError as error:
                number = raw.get("number") if isinstance(raw, dict) else None
                errors += [f"Item {number}: {each}" for each in described(error)]
                continue
            if item.number in numbers:
                valid.setdefault(item.number, item)
        errors += [f"Item {number} has no valid result." for number in numbers if number not in valid]
        return valid, errors[:MOST_ERRORS_SHOWN]


@cache
def _list_of(shape: type[Item]) -> type[BaseModel]:
    items: Any = GenericAlias(list, shape)
    return create_model("Items", items=items)


def json_in(text: str) -> tuple[Any, bool]:
    """The object in a reply, even within a fence or prose, and whether it was whole."""
    start = _START_OF_JSON.search(text)
    if not start:
        return None, False
    attempts = ((text[start.start() : text.rfind("}") + 1], True), (text[start.start() :], False))
    for candidate, is_whole in attempts:
        try:
            return from_json(candidate, allow_partial=not is_whole), is_whole
        except ValueError:
            continue
    return None, False


def described(error: ValidationError) -> list[str]:
    return [f"{'.'.join(map(str, each['loc'])) or 'reply'}: {each['msg']}" for each in error.errors()]
