"""Ingesting and judging with Gemini, in a real Neo4j."""

import io
import json
import sqlite3
import threading
from contextlib import closing, suppress

import pytest
import typer

from evigraph.api import BudgetError, ConsentError, ProviderError
from evigraph.api.cli import demo
from evigraph.api.cli.consent import with_consent
from evigraph.providers.prices import Usage, cost_of

PASSED = "Project Tern sailed through the pressure test."
FAILED = "Project Tern flunked the pressure test."
LINKS = (
    "MATCH (:Finding {workspace: $workspace})-[r]->(:Finding) "
    "RETURN type(r) AS type, r.method AS method, r.explanation AS explanation"
)


def extractors(graph):
    return [document.extractor for document in graph.documents()]


def cached(graph):
    with closing(sqlite3.connect(graph.settings.home / "model-cache.sqlite")) as cache:
        return b" ".join(value for (value,) in cache.execute("SELECT value FROM outputs"))


def judging(reason, confidence=0.9):
    """Files each finding under one measure, and finds a conflict where just one of a pair has flunked."""

    def script(call):
        content = call.usual_content()
        for item, result in zip(call.data["items"], content["items"], strict=True):
            for finding in result.get("findings", []):
                finding["measure"] = "pressure test"
            if call.purpose == "judge" and json.dumps(item).count("flunked") == 1:
                result.update(reason=reason, verdict="CONTRADICTS", confidence=confidence)
        return call.reply(content)

    return script


@pytest.fixture
def rivals(write):
    return write("a.md", PASSED), write("b.md", FAILED)


def test_nothing_is_sent_before_someone_has_agreed_and_they_are_asked_once(open_keyed, stand_in, write):
    graph, note = open_keyed(), write("note.md", "Ana Ruiz works at Acme Corp.")

    with pytest.raises(ConsentError, match=r"goes to Google.* 1 document .*about \$0.01.*--yes"):
        graph.ingest(note)
    graph.ingest(note, dry_run=True, yes=True)
    assert next(graph.extract(note)).mentions
    open_keyed(graph.settings.workspace, extractor="local").ingest(note)
    assert "once you have agreed" in graph.ask("Where does Ana Ruiz work?").warnings[0]
    graph.rebuild()
    graph.remove(note)
    assert stand_in.calls == []

    graph.ingest(note, yes=True)
    graph.ingest(write("more.md", "Ben Okoro works at Acme Corp."))
    assert extractors(graph) == ["gemini", "gemini"]

    graph.delete_workspace(graph.settings.workspace)
    with pytest.raises(ConsentError):
        graph.ingest(note)


def test_without_a_terminal_the_command_refuses(command, server, stand_in, write):
    refused = command("ingest", write("note.md", PASSED), "-w", "unasked", **stand_in.variables)

    assert (refused.returncode, refused.stdout, stand_in.calls) == (2, "", [])
    assert "Nothing was sent. Agree with --yes" in refused.stderr


@pytest.mark.parametrize(("typed", "runs"), [("y\n", [False, True]), ("n\n", [False])])
def test_on_a_terminal_the_command_asks(monkeypatch, typed, runs):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def run(yes):
        agreements.append(yes)
        if not yes:
            raise ConsentError("The text goes to Google.")

    agreements = []
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    with suppress(typer.Abort):
        with_consent(run, yes=False)

    assert agreements == runs


def test_the_demo_keeps_to_local_models_unless_it_is_told_yes(stand_in, monkeypatch, tmp_path):
    for name, value in (stand_in.variables | {"EVIGRAPH_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)

    assert [demo._open(yes).settings.extractor for yes in (False, True)] == ["local", "gemini"]


def test_extract_sends_its_files_when_told_to_but_agrees_to_nothing_further(open_keyed, stand_in, rivals):
    graph = open_keyed()

    previews = list(graph.extract(rivals[0], "absent.md", rivals[1], yes=True))

    assert [each.findings[0]["quote"] if each.findings else None for each in previews] == [
        PASSED,
        None,
        FAILED,
    ]
    assert len(stand_in.calls) == graph.costs()[0].calls == 2
    with pytest.raises(ConsentError):
        graph.ingest(*rivals)


def test_a_key_upgrades_documents_and_losing_it_does_not_downgrade_them(open_workspace, open_keyed, write):
    note = write("note.md", PASSED)
    keyless = open_workspace(extractor=None)
    keyless.ingest(note)
    keyless.tag(note, add=["checked"])

    [upgraded] = open_keyed(keyless.settings.workspace).ingest(note, yes=True)
    [kept] = keyless.ingest(note)

    assert (upgraded.status, kept.status, extractors(keyless)) == ("updated", "unchanged", ["gemini"])
    assert keyless.document(note).tags == ["checked"]

    [changed] = keyless.ingest(write("note.md", FAILED))
    assert "GEMINI_API_KEY is not set" in changed.warnings[0]

    open_keyed(keyless.settings.workspace).ingest(note)
    open_workspace(keyless.settings.workspace, extractor="local").ingest(note)
    assert extractors(keyless) == ["local"]


def test_a_bad_key_stops_the_run_and_nothing_lands(open_keyed, stand_in, write):
    graph = open_keyed(gemini_api_key="wrong")
    notes = [write(f"{n}.md", f"The depot holds {n} valves.") for n in range(30)]

    with pytest.raises(ProviderError, match="The key was refused"):
        graph.ingest(*notes, yes=True)
    assert graph.documents() == []
    assert len(stand_in.calls) <= 8


def test_a_run_stops_at_its_budget_and_the_next_pays_for_nothing_twice(open_keyed, stand_in, write):
    graph = open_keyed()
    notes = [
        write(f"{name}.md", f"The {name} are in the depot.") for name in ("bolts", "nuts", "pipes", "taps")
    ]
    stand_in.script = lambda call: call.reply(json.dumps(call.usual_content()) + " " * 30_000)
    one_call = cost_of("google", graph.settings.gemini_model, Usage(1000, 7500))

    with pytest.raises(BudgetError):
        graph.ingest(*notes, yes=True, max_cost=2.5 * one_call)
    assert len(graph.documents()) == len(stand_in.calls) == 2
    assert graph.costs()[0].cost <= 2.5 * one_call

    graph.ingest(*notes)
    assert (extractors(graph), len(stand_in.calls_to("extract"))) == (["gemini"] * 4, 4)


def test_small_documents_do_not_wait_for_each_other(open_keyed, stand_in, write):
    graph, all_arrived = open_keyed(), threading.Barrier(5, timeout=60)

    def wait_for_the_others(call):
        if call.purpose == "extract":
            all_arrived.wait()

    stand_in.script = wait_for_the_others
    graph.ingest(*(write(f"{n}.md", f"Gate {n} is shut.") for n in range(5)), yes=True)

    assert (extractors(graph), all_arrived.broken) == (["gemini"] * 5, False)


def test_a_document_that_gemini_failed_on_lands_and_is_tried_again(open_keyed, stand_in, write):
    graph, note = open_keyed(), write("note.md", "Cleo Ruiz works at Acme Corp.")
    stand_in.script = lambda call: call.reply("", "SAFETY")

    [outcome] = graph.ingest(note, yes=True)
    assert "SAFETY" in outcome.warnings[0]
    assert [row["type"] for row in graph.document(note).relations] == ["WORKS_AT"]

    stand_in.script = lambda call: None
    [outcome] = graph.ingest(note)
    assert (outcome.status, outcome.warnings, extractors(graph)) == ("updated", (), ["gemini"])


def test_gemini_judges_what_code_cannot_and_the_verdict_goes_with_either_document(
    open_workspace, open_keyed, stand_in, rivals, snapshot
):
    graph, reason = open_keyed(), "One says that Project Tern sailed through, the other that it flunked"
    stand_in.script = judging(reason)
    graph.ingest(*rivals, yes=True)

    assert graph.query(LINKS) == [{"type": "CONTRADICTS", "method": "gemini", "explanation": reason}]
    [call] = stand_in.calls_to("judge")
    assert list(call.schema["$defs"]["Verdict"]["properties"])[1:3] == ["reason", "verdict"]

    both = snapshot(graph)
    open_workspace(graph.settings.workspace, extractor=None).rebuild()
    graph.rebuild()
    assert (snapshot(graph), len(stand_in.calls_to("judge"))) == (both, 1)

    for rival in rivals:
        assert reason.encode() in cached(graph)
        graph.remove(rival)
        assert reason.encode() not in cached(graph)
        graph.ingest(rival)
        assert snapshot(graph) == both
    graph.remove(*rivals)


def test_verdicts_do_not_depend_on_order_and_no_pair_is_judged_twice(open_keyed, stand_in, write, snapshot):
    graph = open_keyed()
    texts = ["breezed through", "flunked", "easily cleared"]
    notes = [write(f"{n}.md", f"Project Wren {text} the pressure test.") for n, text in enumerate(texts)]
    stand_in.script = judging("Zorblatt says that they differ.")
    graph.ingest(*notes, yes=True)
    together = snapshot(graph)
    graph.remove(*notes)
    stand_in.calls = []

    for note in reversed(notes):
        graph.ingest(note)

    assert snapshot(graph) == together
    assert [len(call.data["items"]) for call in stand_in.calls_to("judge")] == [1, 2]
    assert len(graph.query(LINKS)) == 2
    assert "Zorblatt" not in str(together)


def test_what_code_is_certain_of_needs_no_call(open_keyed, stand_in, write):
    graph = open_keyed()
    notes = [write(f"{n}.md", f"The budget for Project Lark is €{n} million.") for n in (4, 5)]

    graph.ingest(*notes, yes=True)

    assert [(row["type"], row["method"]) for row in graph.query(LINKS)] == [("CONTRADICTS", "code")]
    assert stand_in.calls_to("judge") == []


def test_a_pair_that_gemini_failed_on_is_judged_by_the_next_ingest(open_keyed, stand_in, rivals, caplog):
    graph, script = open_keyed(), judging("They differ.")
    stand_in.script = lambda call: call.reply("", "OTHER") if call.purpose == "judge" else script(call)
    graph.ingest(*rivals, yes=True)
    assert graph.query(LINKS) == []
    assert "did not judge" in caplog.text

    stand_in.script = script
    graph.ingest(*rivals)

    assert [row["method"] for row in graph.query(LINKS)] == ["gemini"]
    graph.remove(*rivals)
