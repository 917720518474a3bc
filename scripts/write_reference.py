"""Rewrites the generated part of docs/reference.md from the code: python scripts/write_reference.py"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo
from typer.main import get_command

from evigraph.api import Evigraph
from evigraph.api.cli import app
from evigraph.api.server.app import create_app
from evigraph.core.settings import Settings, load_settings

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
MARK = "<!-- scripts/write_reference.py writes the rest of this page. -->"
# The page's opening describes these once for all commands.
COMMON_OPTIONS = ("--workspace", "--json", "--help")
FILTERS = ("--document", "--folder", "--tag", "--kind", "--since")


def reference() -> str:
    """The whole page as it should be: its opening as it stands, and the rest from the code."""
    opening = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    settings = (setting(name, field) for name, field in Settings.model_fields.items())
    parts = [
        opening + MARK,
        "## Commands",
        "\n".join(commands(get_command(app))),
        "## Settings",
        "\n".join(settings),
        "## Routes",
        *routes(),
        "## Methods",
        ", ".join(f"`{name}`" for name in dir(Evigraph) if not name.startswith("_")),
    ]
    return "\n\n".join(parts) + "\n"


def commands(group: Any, prefix: str = "") -> Iterator[str]:
    """A list item for each command below the group."""
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        is_group = hasattr(command, "list_commands")
        if not command.hidden and (not is_group or command.invoke_without_command):
            summary = " ".join(command.help.split("\n\n")[0].split())
            yield f"- `{' '.join([prefix + name, *parameters(command)])}`: {summary}"
        if is_group:
            yield from commands(command, f"{prefix}{name} ")


def parameters(command: Any) -> list[str]:
    """The arguments and options, as a usage line has them."""
    shown = [each for each in command.params if not each.hidden]
    arguments = [argument(each) for each in shown if each.param_type_name == "argument"]
    flags = ["/".join([each.opts[0], *each.secondary_opts]) for each in shown if each.opts[0].startswith("-")]
    filters = ["FILTERS"] if set(FILTERS) <= set(flags) else []
    left_out = COMMON_OPTIONS + (FILTERS if filters else ())
    return [*arguments, *(f"[{flag}]" for flag in [*filters, *flags] if flag not in left_out)]


def argument(parameter: Any) -> str:
    name = (parameter.metavar or parameter.name).upper().strip("[].") + "..." * (parameter.nargs == -1)
    return name if parameter.required else f"[{name}]"


def setting(name: str, field: FieldInfo) -> str:
    variable = field.validation_alias or f"EVIGRAPH_{name.upper()}"
    assert field.description, f"{variable} needs a description in core/settings.py."
    # A factory that takes no other setting depends on the machine, so the description gives its default.
    default = field.get_default(
        call_default_factory=bool(field.default_factory_takes_validated_data), validated_data={}
    )
    shown = str(default).lower() if isinstance(default, bool) else default
    is_shown = isinstance(shown, str | int | float) and shown != ""
    return f"- `{variable}{f'={shown}' if is_shown else ''}`: {field.description}"


def routes() -> Iterator[str]:
    """A section for each subject, with each route's summary and the role that it needs."""
    subjects: dict[str, list[str]] = defaultdict(list)
    for path, operations in create_app(None, load_settings()).openapi()["paths"].items():
        for method, operation in operations.items():
            role, summary = operation.get("x-role", "no key"), operation["summary"]
            summary = summary.capitalize() if summary.istitle() else summary
            subjects[operation["tags"][0]].append(f"- `{method.upper()} {path}` ({role}): {summary}")
    for subject, items in sorted(subjects.items()):
        yield f"### {subject.capitalize()}"
        yield "\n".join(items)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
