"""A report is one .cypher file. Its opening comment gives the title, a description and the parameters.

// Who wrote what
// Each author, with the line that names them.
// @param author text = "" | Part of a name
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ... import cypher
from ...core.errors import NotFoundError, UsageError

FOLDER = cypher.FOLDER / "reports"
TYPES: dict[str, type] = {"text": str, "integer": int, "number": float}
_PARAMETER = re.compile(r"@param (?P<name>\w+) (?P<type>\w+)(?: = (?P<default>.+?))? \| (?P<help>.+)")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: Any  # None if it must be given
    help: str


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    description: str
    parameters: list[Parameter]
    query: str

    def bind(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Each parameter's value, in its type."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := sorted(given.keys() - set(names)):
            raise UsageError(
                f"The report {self.name} has no parameter {unknown[0]}. It has {', '.join(names)}."
            )
        return {each.name: self._typed(each, given.get(each.name, each.default)) for each in self.parameters}

    def for_browser(self, workspace: str, given: Mapping[str, Any]) -> str:
        """With the values written in, because Browser shows no result for `:param` pasted with a query."""
        values = {**self.bind(given), "workspace": workspace}
        return re.sub(r"\$(\w+)", lambda found: _literal(values[found[1]]), self.query)

    def _typed(self, parameter: Parameter, value: Any) -> Any:
        if value is None:
            raise UsageError(f"The report {self.name} needs -p {parameter.name}=… ({parameter.help}).")
        try:
            return TypeAdapter(TYPES[parameter.type]).validate_python(value)
        except ValidationError as error:
            raise UsageError(
                f"The parameter {parameter.name} is wrong: {error.errors()[0]['msg']}."
            ) from None


def list_reports() -> list[Report]:
    return [_parse(path) for path in sorted(FOLDER.glob("*.cypher"))]


def load_report(name: str) -> Report:
    reports = {report.name: report for report in list_reports()}
    found = reports.get(re.sub(r"[\s_]", "-", name.lower()))
    if found is None:
        raise NotFoundError(f"There is no report {name}. The reports are {', '.join(reports)}.")
    return found


def _parse(path: Path) -> Report:
    lines = path.read_text(encoding="utf-8").splitlines()
    header = [
        line.removeprefix("//").strip() for line in takewhile(lambda line: line.startswith("//"), lines)
    ]
    parameters = [
        Parameter(found["name"], found["type"], json.loads(found["default"] or "null"), found["help"])
        for found in map(_PARAMETER.fullmatch, header)
        if found
    ]
    description = " ".join(line for line in header[1:] if not line.startswith("@"))
    return Report(path.stem, header[0], description, parameters, "\n".join(lines[len(header) :]).strip())


def _literal(value: Any) -> str:
    # Cypher reads \u0022 as a quote mark even after an escaped backslash, so the two are kept apart.
    if isinstance(value, str) and "\\u" in value:
        before, _, after = value.partition("\\u")
        return f"({_literal(before + chr(92))} + {_literal('u' + after)})"
    return json.dumps(value, ensure_ascii=False)
