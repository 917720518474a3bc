"""Derives a route from each operation that declares one."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, get_args, get_origin

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import Field, create_model

from ...graph.documents.listing import require_stored
from ...graph.paging import DEFAULT_ROWS, Page, page_of
from ...graph.workspaces.members import Member
from ...research.saved.archive import Research
from ..operation import OPERATIONS, REQUIRED, Operation, Parameter, parameters_of, with_signature
from ..schemas import Body, default_of, schema_of
from ..workspace import Workspace, with_ids
from .guard import Caller, CallersWorkspace, Shared, guarded_router, needs
from .parameters import Limit, Offset
from .replies import WITHOUT_PATHS
from .service import Service

_CALLER = [("workspace", CallersWorkspace, REQUIRED), ("caller", Caller, REQUIRED)]


def derived_routers() -> list[APIRouter]:
    """Make a router for each subject. A fixed path sorts, and so is matched, before a placeholder."""
    routers: dict[str, APIRouter] = {}
    for each in sorted((each for each in OPERATIONS if each.route), key=lambda each: _address(each)[1]):
        subject = each.method.__module__.rpartition(".")[2]
        _add_route(routers.setdefault(subject, guarded_router(subject)), each)
    return list(routers.values())


def body_of(method: Callable[..., Any]) -> type[Body]:
    """Make the JSON body of a hand-written route, from the arguments that a member may give this method."""
    operation = Operation(method=method)
    return _body(operation, _offered(operation))


def arguments_of(method: Callable[..., Any], workspace: Workspace, given: dict[str, Any]) -> dict[str, Any]:
    """Refuse a document's id that the workspace lacks, which the method would go on to try as a path."""
    for each in parameters_of(method):
        if each.is_document and (value := given.get(each.name)):
            for id in value if each.is_list else [value]:
                require_stored(workspace.graph, id)
    return given


def result_of(method: Callable[..., Any]) -> Any:
    """Make a dependency for a hand-written route, which calls this method with arguments from the query."""
    operation = Operation(method=method)

    def call(workspace: Workspace, caller: Member, **given: Any) -> Any:
        return _call(operation, workspace, caller, given)

    return Depends(with_signature(call, _CALLER + _taken(_offered(operation), Query)))


def queued(service: Service, response: Response, research: Research) -> Research:
    """Have the server's threads take a panel up, and say where to follow it."""
    service.panels.wake()
    response.headers["Location"] = f"/v1/research/{research.id}"
    return research


def _add_route(router: APIRouter, operation: Operation) -> None:
    assert operation.role
    verb, path = _address(operation)
    reply = _reply_type(operation)
    router.add_api_route(
        path,
        _endpoint(operation, reply),
        methods=[verb],
        name=_name(operation),
        description=operation.description,
        status_code=operation.status if reply else 204,
        openapi_extra=needs(operation.role, largest_body=operation.largest_body),
    )


def _endpoint(operation: Operation, reply: Any) -> Callable[..., Any]:
    in_path, in_query, in_body = _placed(operation)
    is_paged = bool(reply) and not operation.wrap and get_origin(operation.result) is list

    def endpoint(
        workspace: Workspace, caller: Member, service: Service, response: Response, **given: Any
    ) -> Any:
        paging = (given.pop("offset"), given.pop("limit")) if is_paged else None
        given.update(given.pop("body", ()))
        result = _call(operation, workspace, caller, given)
        if operation.result is Research and operation.status == 202:
            queued(service, response, result)
        if _item_type(operation.result) in WITHOUT_PATHS:
            result = with_ids(result, workspace)
        if operation.wrap:
            return {operation.wrap: result}
        return page_of(result, *paging) if paging else reply and result

    taken = [*_CALLER, ("service", Shared, REQUIRED), ("response", Response, REQUIRED)]
    taken += _taken(in_path, Path) + _taken(in_query, Query)
    if is_paged:
        taken += [("offset", Offset, 0), ("limit", Limit, DEFAULT_ROWS)]
    if in_body:
        body, is_required = _body(operation, in_body), any(each.default is REQUIRED for each in in_body)
        taken.append(("body", body, REQUIRED if is_required else body()))
    return with_signature(endpoint, taken, reply)


def _call(operation: Operation, workspace: Workspace, caller: Member, given: dict[str, Any]) -> Any:
    given |= {each.name: caller.id for each in operation.parameters if each.argument.is_caller}
    return operation.call(workspace, arguments_of(operation.method, workspace, given))


def _address(operation: Operation) -> list[str]:
    return str(operation.route).split()


def _offered(operation: Operation) -> list[Parameter]:
    for each in operation.parameters:
        if each.is_local and each.default is REQUIRED:
            raise TypeError(f"{operation.route} cannot take `{each.name}`, which is the operator's to give.")
    return [each for each in operation.parameters if not (each.is_local or each.argument.is_caller)]


def _placed(operation: Operation) -> tuple[list[Parameter], list[Parameter], list[Parameter]]:
    """Split the arguments into those of the path, the query and the body."""
    verb, path = _address(operation)
    names, offered = re.findall(r"{(\w+)}", path), _offered(operation)
    in_path = [
        replace(
            each, argument=replace(each.argument, field=name, help=None), is_optional=False, default=REQUIRED
        )
        for name, each in zip(names, offered[: len(names)], strict=True)
    ]
    rest = offered[len(names) :]
    return (in_path, rest, []) if verb in ("GET", "DELETE") else (in_path, [], rest)


def _taken(parameters: list[Parameter], place: Callable[..., Any]) -> list[tuple[str, Any, Any]]:
    """Give each one's name, type and default, as FastAPI reads them. `place` is Path, Query or Field."""
    taken = []
    for each in parameters:
        schema = schema_of(each, is_id=each.field.endswith(("_id", "_ids")))
        examples = each.argument.example and [each.argument.example]
        about = place(alias=each.field, description=each.argument.help, examples=examples)
        taken.append((each.name, Annotated[schema, about], default_of(each)))
    return taken


def _body(operation: Operation, parameters: list[Parameter]) -> type[Body]:
    fields: dict[str, Any] = {
        name: type if default is REQUIRED else (type, default)
        for name, type, default in _taken(parameters, Field)
    }
    return create_model(f"{_title(operation)}Request", __base__=Body, **fields)


def _reply_type(operation: Operation) -> Any:
    if _address(operation)[0] == "DELETE":
        return None
    item = _item_type(operation.result)
    shown: Any = WITHOUT_PATHS.get(item, item)
    is_many = item is not operation.result
    if operation.wrap:
        fields: dict[str, Any] = {operation.wrap: (list[shown] if is_many else shown, ...)}
        return create_model(f"{_title(operation)}Reply", **fields)
    return Page[shown] if is_many else shown


def _item_type(result: Any) -> Any:
    return get_args(result)[0] if get_origin(result) in (list, Page) else result


def _name(operation: Operation) -> str:
    is_get, is_many = str(operation.route).startswith("GET"), get_origin(operation.result) in (list, Page)
    prefix = ("list_" if is_many else "get_") if is_get else ""
    return operation.name or prefix + operation.method.__name__


def _title(operation: Operation) -> str:
    return _name(operation).title().replace("_", "")
