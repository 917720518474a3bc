import csv
import json

import pytest


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def run(command, graph):
    """A command in this test's workspace."""
    return lambda *arguments: command(*arguments, EVIGRAPH_WORKSPACE=graph.settings.workspace)


def test_the_demo_shows_an_answer_a_contradiction_and_what_to_do_next(command, managed_server, needs_reader):
    result = command("demo", EVIGRAPH_EXTRACTOR="local")

    assert result.returncode == 0
    assert "Reading documents" in result.stderr
    for expected in (
        "fictional",
        "Trondheim",
        "Path: Project Kestrel →",
        "A contradiction",
        managed_server.browser,
        "db stop",
    ):
        assert expected in result.stdout
    assert result.stdout.count("The supplier for Project Kestrel is Skarven") == 1


def test_ingest_names_a_bad_file_goes_on_and_exits_with_1(run, write):
    result = run("ingest", write("good.txt", "The ferry sails."), write("bad.pdf", "no PDF"), "--json")

    assert result.returncode == 1
    assert {line["name"]: (line["status"], bool(line["error"])) for line in printed(result)} == {
        "good.txt": ("added", False),
        "bad.pdf": ("failed", True),
    }


def test_extract_keeps_the_order_of_its_arguments_and_needs_no_database(command, example_folder, tmp_path):
    files = [example_folder / "supply-agreement.pdf", "absent.md", example_folder / "kestrel-schedule.eml"]

    result = command("extract", *files, "--json", EVIGRAPH_HOME=str(tmp_path / "home"))

    contract, absent, mail = printed(result)
    assert contract["passages"][0]["page"] == 1
    assert "no such file" in absent["error"]
    assert ("AUTHORED", "kestrel-schedule.eml") in {
        (each["type"], each["tail"]) for each in mail["relations"]
    }
    assert not (tmp_path / "home" / "neo4j").exists()


def test_a_batch_gives_one_line_for_each_even_past_a_bad_one(command, company, write):
    batch = write("batch.jsonl", '{"query": "hotel allowance"}\nnonsense\n\n{"query": "pool cars"}\n')

    result = command("-w", "company", "search", "-k", 2, "--batch", batch, "--json")

    first, bad, last = printed(result)
    assert {"document", "page", "text", "score"} <= first["hits"][0].keys()
    assert "line 2" in bad["error"]
    assert (len(last["hits"]), result.returncode) == (2, 1)


def test_a_documents_text_stays_text_on_a_terminal_and_in_a_spreadsheet(run, graph, write):
    graph.ingest(write("=1+1.txt", "The [bold]ferry[/oops] sails at \x1b[2Jnoon." + " It is never late." * 9))

    shown = run("search", "ferry", "--mode", "keyword").stdout
    sheet = run(
        "query", "MATCH (d:Document {workspace: $workspace}) RETURN d.name, -1 AS n", "--format", "csv"
    ).stdout

    assert "[bold]ferry[/oops]" in shown
    assert "\x1b" not in shown
    assert list(csv.reader(sheet.splitlines())) == [["d.name", "n"], ["'=1+1.txt", "-1"]]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["documents", "list"], "staff-list.xlsx"),
        (["documents", "show", "kestrel-charter.docx"], "BUDGET"),
        (["report"], "entity-dossier"),
        (["report", "contradictions", "-p", "about=budget"], "5.1M"),
        (["report", "authors", "--format", "markdown"], "| author | document |"),
        (["workspace", "list"], "company"),
        (["db", "status"], "Neo4j is running at bolt://"),
        (["entities", "list", "--type", "person"], "Helen Marsh"),
        (["entities", "show", "project kestrel"], "BUDGET"),
        (["doctor"], "workspace company: up to date"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_commands_speak_to_people(command, company, arguments, expected):
    result = command(*arguments, EVIGRAPH_WORKSPACE="company")

    assert (result.returncode, result.stderr) == (0, "")
    assert expected in result.stdout


def test_the_status_of_the_managed_server_leads_to_browser(command, managed_server):
    assert f"Browser: {managed_server.browser}" in command("db", "status").stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["ask"], 2),
        (["ingest", ""], 2),
        (["query", "CREATE ()"], 2),
        (["workspace", "delete", "x"], 2),
        (["remove", "absent.md"], 1),
    ],
)
def test_a_mistake_gives_a_message_and_no_traceback(run, arguments, status):
    result = run(*arguments)

    assert result.returncode == status
    assert result.stderr.startswith("Error: ")


def test_deleting_a_workspace_leaves_the_others(run, graph, company, write, snapshot):
    graph.ingest(write("a.txt", "Helen Marsh runs the ferry."))
    graph.tag("a.txt", add="travel")
    others = snapshot(company)

    assert run("workspace", "delete", graph.settings.workspace, "--yes").returncode == 0

    assert (snapshot(graph), snapshot(company)) == ([], others)
