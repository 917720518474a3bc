"""Says how a derived command prints its result for people. Without a display, it prints a table."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from .terminal import show, show_json, show_rows

Function = TypeVar("Function", bound=Callable[..., Any])


def _as_table(result: Any) -> None:
    if isinstance(result, list):
        show_rows([vars(each) if dataclasses.is_dataclass(each) else {"value": each} for each in result])
    elif dataclasses.is_dataclass(result):
        show_rows([vars(result)])
    elif result is not None:
        show(result)


@dataclasses.dataclass(frozen=True)
class Display:
    show: Callable[..., Any] = _as_table
    if_empty: str | None = None
    most: int | None = None
    fails: Callable[[Any], object] = lambda result: False
    as_json: Callable[[Any], Any] = lambda result: result
    json_for_none: Callable[[Mapping[str, Any]], Any] = lambda arguments: {"done": True}

    def print(self, result: Any, arguments: Mapping[str, Any], json: bool) -> None:
        if json and isinstance(result, list):
            show_each(result, json, show)
        elif json:
            show_json(self.json_for_none(arguments) if result is None else self.as_json(result))
        elif self.if_empty and not result:
            show(self.if_empty)
        else:
            _, *wanted = inspect.signature(self.show).parameters.values()
            is_greedy = any(each.kind is each.VAR_KEYWORD for each in wanted)
            self.show(result, **(arguments if is_greedy else {x.name: arguments[x.name] for x in wanted}))


DISPLAYS: dict[Callable[..., Any], Display] = {}  # by the operation's method


def shows(*methods: Callable[..., Any], **options: Any) -> Callable[[Function], Function]:
    """Print the result of these operations with the decorated function.

    After the result, the function may ask for `graph` and for any of the call's arguments, by name.
    if_empty: what to say in its place when the result is empty.
    most: how many of a `Page` to show without --limit.
    as_json: reshapes the result for --json.
    fails: given the result, says whether to exit with 1.
    """

    def register(function: Function) -> Function:
        DISPLAYS.update(dict.fromkeys(methods, Display(function, **options)))
        return function

    return register


def rows(*methods: Callable[..., Any], **options: Any) -> Callable[[Function], Function]:
    """As `shows`, for a table. The decorated function turns one item of the result into a row."""

    def register(row_of: Function) -> Function:
        @shows(*methods, **options)
        def show_table(result: Any) -> None:
            show_rows([row_of(each) for each in (result if isinstance(result, list) else [result])])

        return row_of

    return register


def says(method: Callable[..., Any], sentence: str, *echoed: str, **fields: Any) -> None:
    """Print one sentence, formatted with `result` and the call's arguments.

    If the operation has no result, --json prints the `echoed` arguments and these `fields`.
    """
    DISPLAYS[method] = Display(
        lambda result, **arguments: show(sentence.format(result=result, **arguments)),
        json_for_none=lambda arguments: {name: arguments[name] for name in echoed} | fields,
    )


def show_each(items: Iterable[Any], json: bool, show_one: Callable[[Any], Any]) -> None:
    for item in items:
        (show_json if json else show_one)(item)


def show_table(items: Iterable[Any], json: bool, row_of: Callable[[Any], dict], if_empty: str) -> None:
    if json:
        show_each(items, json, show)
    else:
        show_rows([row_of(each) for each in items], if_empty)
