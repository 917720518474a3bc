import re
import runpy
import shlex
from pathlib import Path

from typer.main import get_command

from evigraph.api.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "benchmarks" / "README.md"]


def blocks(language, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_is_what_the_code_gives():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))

    is_current = script["PAGE"].read_text(encoding="utf-8") == script["reference"]()

    assert is_current, "docs/reference.md is stale. Run: .venv/bin/python scripts/write_reference.py"


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"


def test_every_command_that_a_page_shows_exists_with_its_options():
    for page in PAGES:
        for line in re.findall(r"^evigraph (.*)", "".join(blocks("sh", page)), re.MULTILINE):
            command, words = get_command(app), shlex.split(line, comments=True)
            while words and not words[0].startswith("-") and hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            options = {flag for each in command.params for flag in each.opts + each.secondary_opts}
            assert {word for word in words if word.startswith("-")} <= options, f"{page.name}: {line}"


def test_the_tutorials_commands_print_what_it_shows(graph, invoke, example_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr("webbrowser.open", lambda url: False)
    (tmp_path / "examples").symlink_to(example_folder.parent)
    _, *steps = "".join(blocks("console", "tutorial.md")).replace("\\\n", "").split("$ evigraph ")

    for step in steps:
        command, _, shown = step.partition("\n")
        result = invoke(*shlex.split(command), EVIGRAPH_WORKSPACE=graph.settings.workspace)

        assert result.exit_code == 0, result.output
        for piece in re.split("[…\n]", shown):
            assert " ".join(piece.split()) in " ".join(result.output.split()), command
    assert len(graph.documents()) == 12


def test_the_examples_in_the_docs_run(company, monkeypatch, capsys):
    monkeypatch.setenv("EVIGRAPH_HOME", str(company.settings.home))
    [program], [query] = blocks("python", "reference.md"), blocks("cypher", "graph-model.md")

    exec(program.replace('"demo"', '"company"'))

    assert "Helen Marsh manages" in capsys.readouterr().out
    assert company.query(query)


def test_the_analysts_examples_run_and_the_last_is_saved_as_a_report(company):
    *queries, report = blocks("cypher", "exploring.md")

    assert all(company.query(query) for query in queries)
    company.save_report("large-budgets", report)
    rows = company.report("large-budgets", least=4_000_000)
    company.delete_report("large-budgets")
    assert {row["project"] for row in rows} == {"Project Kestrel"}
