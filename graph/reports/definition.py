"""A report is one .cypher file. Its opening comment gives the title, a description and the parameters.

// Who wrote what
// Each author, with the line that names them.
// @param author name = "" | Part of a name
MATCH …

A line `// @graph` may follow the query, and after it a second query that returns nodes and relationships.
"""

import datetime
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any, Literal

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from ...core.errors import UsageError

TYPES: dict[str, Any] = {
    "text": str,
    "name": str,  # of an entity, and respelled as the documents write it
    "integer": Annotated[int, Field(ge=-(2**63), lt=2**63)],
    "number": FiniteFloat,
    "boolean": bool,
    "date": datetime.date,
}
_PARAMETER = re.compile(
    r'@param\s+(?P<name>\w+)\s+(?P<type>\w+)\s*(?:=\s*(?P<default>"(?:[^"\\]|\\.)*"|[^|]+?)\s*)?(?:\|\s*(?P<help>.*))?'
)
_GRAPH_FORM = re.compile(r"^//\s*@graph\s*$", re.MULTILINE)
# Strings, quoted names and comments are matched too, so that a $ inside one is passed over.
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|//[^\n]*|/\*.*?\*/|\$(\w+)""", re.DOTALL)

Origin = Literal["shipped", "approved", "unapproved"]


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: Any  # None if it must be given
    help: str

    def typed(self, value: Any) -> Any:
        if self.type == "date" and value == "today":
            return datetime.date.today()
        try:
            return TypeAdapter(TYPES[self.type]).validate_python(value)
        except ValidationError as error:
            raise UsageError(f"The parameter {self.name} is wrong: {error.errors()[0]['msg']}.") from None


@dataclass(frozen=True)
class Report:
    """A saved query.

    `origin` is `approved` for one that the operator saved or approved, and `unapproved` for a member's.
    """

    name: str
    title: str
    description: str
    parameters: list[Parameter]
    query: str
    graph_query: str | None = None
    origin: Origin = "shipped"

    def form(self, as_graph: bool) -> str:
        if not as_graph:
            return self.query
        if self.graph_query is None:
            raise UsageError(f"The report {self.name} has no graph form.")
        return self.graph_query

    def bind(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Give each parameter's value, in its type."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := sorted(given.keys() - set(names)):
            raise UsageError(
                f"The report {self.name} has no parameter {unknown[0]}. It has {', '.join(names) or 'none'}."
            )
        values = {each.name: given.get(each.name, each.default) for each in self.parameters}
        for each in self.parameters:
            if values[each.name] is None:
                raise UsageError(f"The report {self.name} needs -p {each.name}=… ({each.help}).")
        return {each.name: self.value_of(each, values[each.name]) for each in self.parameters}

    def value_of(self, parameter: Parameter, given: Any) -> Any:
        value = parameter.typed(given)
        if self.counts_rows(parameter) and value < 0:
            raise UsageError(f"The parameter {parameter.name} is a number of rows, and cannot be negative.")
        return value

    def counts_rows(self, parameter: Parameter) -> bool:
        is_used = re.search(rf"(?i)(?:\bLIMIT|\bSKIP|\.\.)\s*\${parameter.name}\b", self.query)
        return parameter.type == "integer" and (parameter.name == "limit" or bool(is_used))

    def for_browser(self, workspace: str, given: Mapping[str, Any], as_graph: bool = False) -> str:
        """Write the values into the query, because Browser shows no result for `:param` pasted with one."""
        values = {**self.bind(given), "workspace": workspace}
        return _TOKEN.sub(
            lambda token: literal(values[token[1]]) if token[1] else token[0], self.form(as_graph)
        )


def parse_report(name: str, text: str, origin: Origin) -> Report:
    """Parse a report's file. Raises UsageError, with the cause, for a text that is no report."""
    lines = [line.rstrip() for line in text.removeprefix("\ufeff").strip().splitlines()]
    comments = list(takewhile(lambda line: not line or line.lstrip().startswith("//"), lines))
    header = list(filter(None, (line.strip().removeprefix("//").strip() for line in comments)))
    if not header or header[0].startswith("@"):
        raise UsageError(
            "Its first line must be a comment that gives its title, such as `// Who wrote what`."
        )
    parameters = [_parameter(line) for line in header if line.startswith("@")]
    forms = [form.strip().rstrip(";") for form in _GRAPH_FORM.split("\n".join(lines[len(comments) :]))]
    if not all(forms) or len(forms) > 2:
        raise UsageError("It needs one query, and may have one more after the line `// @graph`.")
    used = {token[1] for form in forms for token in _TOKEN.finditer(form) if token[1]}
    if undeclared := sorted(used - {each.name for each in parameters} - {"workspace"}):
        raise UsageError(
            f"It uses ${undeclared[0]}. Declare that: `// @param {undeclared[0]} text | What it is`."
        )
    description = " ".join(line for line in header[1:] if not line.startswith("@"))
    return Report(name, header[0], description, parameters, forms[0], forms[1] if forms[1:] else None, origin)


def _parameter(line: str) -> Parameter:
    found = _PARAMETER.fullmatch(line)
    if not found or found["type"].lower() not in TYPES or found["name"] == "workspace":
        raise UsageError(
            f'`{line}` should be like `@param author name = "" | Part of a name`. '
            f"The types are {', '.join(TYPES)}, and $workspace is always bound."
        )
    try:
        default = json.loads(found["default"] or "null")
    except ValueError:
        default = found["default"].strip("'")  # today, 2025-01-31, or text in Cypher's other quotation marks
    parameter = Parameter(found["name"], found["type"].lower(), default, found["help"] or "")
    if default is not None:
        parameter.typed(default)
    return parameter


def literal(value: Any) -> str:
    """The value, as Cypher."""
    if isinstance(value, datetime.date):
        return f'date("{value}")'
    # Cypher reads \u0022 as a quote mark even after an escaped backslash, so the two are kept apart.
    if isinstance(value, str) and "\\u" in value:
        before, _, after = value.partition("\\u")
        return f"({literal(before + chr(92))} + {literal('u' + after)})"
    return json.dumps(value, ensure_ascii=False)
