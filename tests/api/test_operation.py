"""What is derived from a declaration. The routes' own tests are in rest/, and the tools' in mcp/."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from evigraph.api import operation as declaring
from evigraph.api.cli import app
from evigraph.api.cli.commands import HAND_WRITTEN
from evigraph.api.cli.menu import ENTRIES
from evigraph.api.operation import OPERATIONS, OPERATOR, READER, operation
from evigraph.api.rest.routes import derived_routers


def test_help_imports_no_operation_and_opens_with_the_commands_of_a_new_user():
    program = (
        "import sys; from evigraph.api.cli import app; app(['--help'], standalone_mode=False); "
        "sys.exit('neo4j' in sys.modules or 'evigraph.api.operation' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)

    assert result.returncode == 0, result.stderr
    assert result.stdout.index("Start here") < result.stdout.index(" ingest ") < result.stdout.index(" sync ")


def test_the_menu_names_the_module_of_every_command():
    assert all(get_command(app).commands.values())  # which imports them all
    modules = [(each.command, each.method.__module__) for each in OPERATIONS if each.command]
    modules += [(name, function.__module__) for name, (function, _) in HAND_WRITTEN.items()]

    for name, module in modules:
        _, subjects, _ = ENTRIES[name.split()[0]]
        assert module.rpartition(".")[2] in subjects.split(), f"Add the module of `{name}` to the menu."


def test_the_operators_operations_can_have_no_route_or_tool():
    for declared in ({"route": "POST /backup"}, {"tool": True}):
        with pytest.raises(ValueError, match="Name a role"):
            operation(OPERATOR, **declared)(print)


def test_a_route_cannot_be_made_to_take_a_path(monkeypatch):
    monkeypatch.setattr(declaring, "OPERATIONS", declared := [])
    monkeypatch.setattr("evigraph.api.rest.routes.OPERATIONS", declared)

    @operation(READER, "POST /read")
    def read(self, file: str | Path) -> str: ...

    with pytest.raises(TypeError, match="cannot take `file`"):
        derived_routers()
