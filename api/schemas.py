"""The types by which pydantic checks the arguments that come over REST and MCP."""

from collections.abc import Mapping
from enum import EnumType
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from .operation import Parameter

LONGEST_TEXT = 500
LONGEST_LIST = 100

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
Words = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_TEXT)]
Value = (
    Annotated[str, Field(max_length=LONGEST_TEXT)]
    | StrictBool
    | Annotated[StrictInt, Field(ge=-(10**15), le=10**15)]
    | Annotated[float, Field(ge=-1e15, le=1e15, strict=True)]
)
Values = Annotated[dict[Words, Value], Field(max_length=50)]


class Body(BaseModel):
    """Refuses unknown fields: a misspelt filter that was ignored would quietly widen the answer."""

    model_config = ConfigDict(extra="forbid")


def schema_of(parameter: Parameter, is_id: bool = False) -> Any:
    """Give the type that checks an argument. Every text and list gets a longest length."""
    argument = parameter.argument
    if argument.schema:
        return argument.schema
    if parameter.type is Mapping:
        return Values
    schema: Any = Id if is_id else argument.choices or parameter.type
    if parameter.is_list:
        length = Field(min_length=argument.least, max_length=argument.most or LONGEST_LIST)
        schema = Annotated[list[Words if schema is str else schema], length]
    elif schema is str:
        schema = Annotated[str, Field(min_length=1, max_length=argument.most or LONGEST_TEXT)]
    elif schema in (int, float):
        schema = Annotated[schema, Field(ge=argument.least, le=argument.most)]
    return schema | None if parameter.is_optional else schema


def default_of(parameter: Parameter) -> Any:
    """Give the method's default, as a value of the schema."""
    default, choices = parameter.default, parameter.argument.choices
    if parameter.type is Mapping:
        return {}
    if isinstance(default, str) and isinstance(choices, EnumType):
        return choices(default)
    return [] if default == () else default
