"""Declares an operation once, on a method of `Evigraph`.

The method's signature gives the arguments and the result, and its docstring's first paragraph the help.
From those, `rest/routes.py` derives the route, `mcp/tools.py` the tool and `cli/commands.py` the command.
"""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from ..graph.workspaces.members import Role

Method = TypeVar("Method", bound=Callable[..., Any])

READER, EDITOR, ADMIN = Role.READER, Role.EDITOR, Role.ADMIN
OPERATOR = None  # no member may use it, so it can have a command, but no route or tool
REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True, eq=False)
class Argument:
    """What an argument's type does not say. Write it as `Annotated[int, Argument(...)]`."""

    help: str | None = None
    choices: Any = None  # a StrEnum or a Literal
    least: int | None = None  # of a number's value, or of a text's or a list's length
    most: int | None = None
    flags: str | None = None  # makes it an option of the command, such as "--model -m"
    parse: Callable[[str], Any] | None = None  # reads it from the command line
    field: str | None = None  # its name over REST; one that ends in _id or _ids takes only ids
    schema: Any = None  # the type that REST and MCP check, where the rest cannot express it
    example: Any = None  # for a required argument of a GET route
    is_local: bool | None = None  # the operator's alone: neither REST nor MCP offers it
    is_caller: bool | None = None  # REST and MCP pass the id of the member who calls
    like: Callable[..., Any] | None = None  # `**options` stands for the arguments of this function


@dataclass(frozen=True)
class Parameter:
    """One argument of a method, as read from its signature."""

    name: str
    type: Any  # of each item, if it is a list
    default: Any
    argument: Argument
    is_positional: bool
    is_list: bool
    is_optional: bool
    takes_path: bool

    @property
    def field(self) -> str:
        return self.argument.field or self.name

    @property
    def is_document(self) -> bool:
        return self.field.removesuffix("s").endswith("document_id")

    @property
    def is_python_only(self) -> bool:
        """Whether it is a callback, bytes or a clock, which cannot be typed or sent."""
        return getattr(self.type, "__name__", "") in ("Callable", "bytes", "datetime")

    @property
    def is_local(self) -> bool:
        """Whether it is kept from members. They never name a path, and give a document by its id."""
        is_path = self.takes_path and not self.is_document
        return bool(self.argument.is_local) or self.is_python_only or is_path


@dataclass(frozen=True, eq=False)
class Operation:
    """A decorator that offers a method as a route, a command and an MCP tool. The method stays as it is."""

    role: Role | None = OPERATOR  # the least that a member needs
    route: str | None = None  # "GET /entities/{entity_id}": its placeholders fill the first arguments
    _: KW_ONLY
    command: str | None = None  # "entities show": its first word must be in cli/menu.py
    tool: bool = False  # offers it to MCP clients, by the method's name
    status: int = 200  # of the route's reply; one without a result, or to DELETE, is 204
    wrap: str | None = None  # the route and the tool give {wrap: result}; without it, a route pages a list
    fixed: Mapping[str, Any] = field(default_factory=dict)  # a second declaration can so offer a variant
    help: str | None = None  # for such a variant, in place of the docstring
    name: str | None = None  # the operationId; by default the method's name, after get_ or list_ for GET
    largest_body: int | None = None  # in bytes, where the usual limit is too low
    method: Callable[..., Any] = NotImplemented  # the one that is decorated

    def __call__(self, method: Method) -> Method:
        if self.role is OPERATOR and (self.route or self.tool):
            raise ValueError("The operator's own operations have no route or tool. Name a role.")
        OPERATIONS.append(replace(self, method=method))
        return method

    @property
    def parameters(self) -> list[Parameter]:
        """The method's parameters, but for those that are fixed."""
        return [each for each in parameters_of(self.method) if each.name not in self.fixed]

    @property
    def result(self) -> Any:
        return inspect.signature(self.method).return_annotation

    @property
    def description(self) -> str:
        return self.help or " ".join((inspect.getdoc(self.method) or "").partition("\n\n")[0].split())

    @property
    def owner(self) -> type:
        """The class that has the method."""
        return getattr(sys.modules[self.method.__module__], self.method.__qualname__.partition(".")[0])

    def call(self, target: object, arguments: Mapping[str, Any]) -> Any:
        """Call the method of `target`, which may override it, with arguments by name."""
        method, given = getattr(target, self.method.__name__), {**arguments, **self.fixed}
        bound = inspect.signature(method).bind_partial()
        bound.arguments = {name: given.pop(name) for name in bound.signature.parameters if name in given}
        bound.apply_defaults()
        return method(*bound.args, **bound.kwargs, **given)


operation = Operation  # in lower case, as decorators are
OPERATIONS: list[Operation] = []  # of the modules that have been imported


@cache
def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.name != "self":
            parameter = _read(each)
            found += parameters_of(parameter.argument.like) if parameter.argument.like else [parameter]
    return found


def _read(parameter: inspect.Parameter) -> Parameter:
    parts = list(_flattened(parameter.annotation))
    types = [each for each in parts if not isinstance(each, Argument)]
    # A later `Argument` refines an earlier one, such as that of a shared type.
    said = [pair for each in parts if isinstance(each, Argument) for pair in vars(each).items()]
    argument = Argument(**{name: value for name, value in said if value is not None})

    is_list, is_optional, default = get_origin(types[0]) is Sequence, NoneType in types, parameter.default
    if is_list:
        types = list(_flattened(get_args(types[0])[0]))
    if parameter.kind is parameter.VAR_POSITIONAL:
        is_list, default = True, REQUIRED if argument.least else ()
    if parameter.kind is parameter.VAR_KEYWORD:
        types, default = [Mapping], {}
    is_positional = parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
    type = get_origin(types[0]) or types[0]
    return Parameter(
        parameter.name, type, default, argument, is_positional, is_list, is_optional, Path in types
    )


def _flattened(annotation: Any) -> Iterator[Any]:
    """List the members of a union, and what `Annotated` holds."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        for part in get_args(annotation):
            yield from _flattened(part)
    else:
        yield annotation


def with_signature(function: Method, parameters: list[tuple[str, Any, Any]], result: Any = None) -> Method:
    """Give a function these names, types and defaults. FastAPI, MCP and typer all read signatures."""
    by_keyword = inspect.Parameter.KEYWORD_ONLY
    made = [inspect.Parameter(name, by_keyword, default=x, annotation=type) for name, type, x in parameters]
    function.__dict__["__signature__"] = inspect.Signature(made, return_annotation=result)
    function.__annotations__ = {name: type for name, type, _ in parameters} | {"return": result}
    return function
