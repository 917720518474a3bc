import re
from pathlib import Path

from typer.main import get_command

from evigraph.api import Evigraph
from evigraph.api.cli import app
from evigraph.core.settings import Settings

DOCS = Path(__file__).parent.parent / "docs"
USAGE = (DOCS / "reference.md").read_text(encoding="utf-8")


def command_names(group, prefix=""):
    for name, command in group.commands.items():
        yield from command_names(command, f"{name} ") if hasattr(command, "commands") else [prefix + name]


def test_every_command_method_and_setting_is_documented():
    settings = [
        field.validation_alias or f"EVIGRAPH_{name.upper()}" for name, field in Settings.model_fields.items()
    ]
    methods = [name for name in dir(Evigraph) if not name.startswith("_") and name != "close"]
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))

    for name in [*command_names(get_command(app)), *methods, *settings]:
        assert re.search(rf"[`.]{name}\b", manual), name


def test_the_examples_in_the_docs_run(company, monkeypatch, capsys):
    monkeypatch.setenv("EVIGRAPH_HOME", str(company.settings.home))
    [program] = re.findall(r"```python\n(.*?)```", USAGE, re.DOTALL)
    [query] = re.findall(
        r"```cypher\n(.*?)```", (DOCS / "graph-model.md").read_text(encoding="utf-8"), re.DOTALL
    )

    exec(program.replace('"demo"', '"company"'))

    assert "Helen Marsh manages" in capsys.readouterr().out
    assert company.query(query)


def test_the_analysts_examples_run_and_the_last_is_saved_as_a_report(company):
    *queries, report = re.findall(
        r"```cypher\n(.*?)```", (DOCS / "exploring.md").read_text(encoding="utf-8"), re.DOTALL
    )

    assert all(company.query(query) for query in queries)
    company.save_report("large-budgets", report)
    rows = company.report("large-budgets", least=4_000_000)
    company.delete_report("large-budgets")
    assert {row["project"] for row in rows} == {"Project Kestrel"}
