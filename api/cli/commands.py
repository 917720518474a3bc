"""Derives a command from each operation that declares one, and builds the hand-written ones alike."""

import datetime
import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, TypeVar, get_args, get_origin

import typer
from typer.main import get_command

from ...core.errors import UsageError
from ...graph.paging import MOST_ROWS, Page
from ..operation import OPERATIONS, REQUIRED, Operation, Parameter, parameters_of, with_signature
from .displays import DISPLAYS, Display
from .options import Json, Workspace, parse_parameters
from .terminal import note

Function = TypeVar("Function", bound=Callable[..., Any])
Signature = dict[str, tuple[Any, Any]]  # each parameter's typer annotation and default

HAND_WRITTEN: dict[str, tuple[Callable[..., Any], Callable[..., Any] | None]] = {}


def command(name: str, like: Callable[..., Any] | None = None) -> Callable[[Function], Function]:
    """Write a command by hand, where it does more than call one operation and print the result.

    Its first parameter is given the workspace, opened as the class that it is annotated with.
    If an operation declares this command, its arguments are passed too. `like` passes a method's options.
    """

    def register(function: Function) -> Function:
        HAND_WRITTEN[name] = (function, like)
        return function

    return register


def build(word: str, summary: str, has_workspace: bool) -> Any:
    """Make the command, or the group of commands, of this first word. Its modules must be imported."""
    declared = {each.command: each for each in OPERATIONS if each.command}
    names = sorted(name for name in {*declared, *HAND_WRITTEN} if name.split()[0] == word)
    app = typer.Typer(name=word, add_completion=False, no_args_is_help=word not in names)
    if word not in names:
        app.callback(help=summary)(lambda: None)
    for name in names:
        operation = declared.get(name)
        made = _hand_written(*HAND_WRITTEN[name], operation) if name in HAND_WRITTEN else _derived(operation)
        function = _opening(*made, has_workspace)
        if name == word and len(names) > 1:
            app.callback(invoke_without_command=True)(function)
        else:
            app.command(name.split()[-1])(function)
    return get_command(app)


def _opening(
    run: Callable[..., Any], subject: Any, signature: Signature, help: str, has_workspace: bool
) -> Callable[..., Any]:
    """Make the function that typer calls, which opens the workspace as the subject's class for `run`."""

    def function(workspace: str | None = None, **given: Any) -> None:
        with subject(workspace) as graph:
            run(graph, **given)

    function.__doc__ = help
    signature = signature | ({"workspace": (Workspace, None)} if has_workspace else {})
    return with_signature(function, [(name, *each) for name, each in signature.items()])


def _derived(operation: Operation | None) -> tuple[Callable[..., Any], type, Signature, str]:
    assert operation
    display, signature = DISPLAYS.get(operation.method, Display()), _signature(operation.parameters)
    is_paged = get_origin(operation.result) is Page
    most = display.most or signature["limit"][1] if is_paged else None
    if is_paged:
        help = f"By default {most}, and all with --json."
        signature["limit"] = (Annotated[int | None, typer.Option(min=1, help=help)], None)

    def run(graph: Any, json: bool, **given: Any) -> None:
        given = _converted(operation.parameters, given)
        if is_paged:
            limit = given["limit"] or (None if json else most)
            result, total = _gathered(partial(operation.call, graph), given, limit)
        else:
            result, total = operation.call(graph, given), 0
        display.print(result, given | {"graph": graph}, json)
        if is_paged and given["offset"] + len(result) < total:
            note(f"{len(result):,} of {total:,}. --limit and --offset give more.")
        if display.fails(result):
            raise typer.Exit(1)

    return run, operation.owner, signature | {"json": (Json, False)}, operation.description


def _gathered(fetch: Callable[[dict], Page], given: dict[str, Any], limit: int | None) -> tuple[list, int]:
    """Fetch up to `limit` items, from as many pages as that takes, and say how many there are in all."""
    items: list = []
    while True:
        size = min(limit - len(items), MOST_ROWS) if limit else MOST_ROWS
        page = fetch(given | {"offset": given["offset"] + len(items), "limit": size})
        items += page.items
        if len(page.items) < size or len(items) == limit:
            return items, page.total


def _hand_written(
    function: Callable[..., Any], like: Callable[..., Any] | None, operation: Operation | None
) -> tuple[Callable[..., Any], type, Signature, str]:
    taken = operation.parameters if operation else []
    if like:
        taken = [each for each in parameters_of(like) if not each.is_positional]
    graph, *own = (x for x in inspect.signature(function).parameters.values() if x.kind != x.VAR_KEYWORD)
    # The function may say anew how an argument is typed, or only give it another default.
    retyped = {each.name for each in own if get_origin(each.annotation) is Annotated}
    defaults = {each.name: each.default for each in own if each.default is not REQUIRED}
    taken = [replace(each, default=defaults.get(each.name, each.default)) for each in taken]
    signature = _signature(taken)
    signature |= {
        x.name: (x.annotation, x.default) for x in own if x.name in retyped or x.name not in signature
    }

    def run(graph: Any, **given: Any) -> None:
        function(graph, **_converted([each for each in taken if each.name not in retyped], given))

    help = inspect.getdoc(function) or (operation.description if operation else "")
    return run, graph.annotation, signature, help


def _signature(parameters: list[Parameter]) -> Signature:
    """Turn a method's parameters into a command's: arguments before its `*`, and options after it."""
    signature: Signature = {}
    for each in parameters:
        if each.is_python_only or (each.is_list and each.type is not str):
            continue
        is_repeated = each.is_list or each.type is Mapping
        type = list[str] if is_repeated else each.type
        default = None if is_repeated and each.default is not REQUIRED else each.default
        signature[each.name] = (Annotated[type | None if default is None else type, _typed_as(each)], default)
    return signature


def _typed_as(parameter: Parameter) -> Any:
    argument, flag = parameter.argument, "--" + parameter.name.replace("_", "-")
    choices = ", ".join(each.lower() for each in get_args(argument.choices) or argument.choices or ())
    help = [argument.help, choices and f"One of {choices}."]
    options: dict[str, Any] = {"min": argument.least} if parameter.type in (int, float) else {}
    if parameter.type is datetime.date:
        options = {"parser": argument.parse or _day, "metavar": "YYYY-MM-DD"}
    if parameter.type is Mapping:
        options = {"metavar": "KEY=VALUE"}
    if parameter.is_positional and not argument.flags:
        return typer.Argument(help=" ".join(filter(None, help)), **options)
    if parameter.type is bool and parameter.default is not False:
        flag += f"/--no-{flag[2:]}"
    help.append("Repeatable." if parameter.is_list or parameter.type is Mapping else None)
    return typer.Option(*(argument.flags or flag).split(), help=" ".join(filter(None, help)), **options)


def _converted(parameters: list[Parameter], given: dict[str, Any]) -> dict[str, Any]:
    for each in parameters:
        if each.name in given and each.type is Mapping:
            given[each.name] = parse_parameters(given[each.name])
        elif each.name in given and each.is_list:
            given[each.name] = given[each.name] or ()
    return given


def _day(written: str) -> datetime.date:
    try:
        return datetime.datetime.strptime(written, "%Y-%m-%d").date()
    except ValueError:
        raise UsageError(f"Write a date as YYYY-MM-DD, not as {written}.") from None
