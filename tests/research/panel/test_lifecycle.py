import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from evigraph.api import ConflictError, NotFoundError, UsageError
from evigraph.graph.workspaces import researches
from evigraph.research.panel.jobs import SYNTHESIS, due_jobs, run_job
from evigraph.research.panel.planning import PanelOrder

QUESTION = "What do cranes cost?"
TWO = ["claude", "gpt"]


@pytest.fixture
def states(monkeypatch):
    """Those that any research has been moved to."""
    seen, move = [], researches.move

    def watched(graph, id, state, **properties):
        seen.append(state)
        move(graph, id, state, **properties)

    monkeypatch.setattr(researches, "move", watched)
    return seen


def asked(vendors):
    return sorted(call.provider for call in vendors.calls_to("research"))


def test_five_models_are_asked_side_by_side_and_merged_once(operator, vendors, states):
    all_five = threading.Barrier(5)
    vendors.script = lambda call: None if call.purpose != "research" or all_five.wait(60) < 5 else "unreached"
    draft = operator.panel(QUESTION, draft=True)
    assert (draft.state, vendors.calls) == ("draft", [])

    done = operator.approve_research(draft.id)

    assert states == ["pending", "processing", "synthesizing", "completed"]
    assert [call.purpose for call in vendors.calls[5:]] == [
        "research_context",
        "synthesis_context",
        "synthesis",
    ]
    assert (done.title, done.instruction, done.panel.attribution) == ("Crane prices", QUESTION, "complete")
    assert done.panel.sections[0].models == [each.model for each in done.panel.results]
    for result in done.panel.results:
        assert (result.status, result.text, result.input_tokens) == ("completed", "Cranes vary.", 1000)
        assert result.sources and result.cost and result.started <= result.finished
    assert (done.cost.calls, done.cost.searches) == (8, 5)
    assert done.cost.usd > sum(each.cost for each in done.panel.results)


def test_after_a_partial_failure_a_retry_asks_only_those_that_failed(operator, vendors, states):
    vendors.fail("gpt")
    waiting = operator.panel(QUESTION, models=TWO)
    assert [each.status for each in waiting.panel.results] == ["completed", "failed"]
    operator.confirm_research(waiting.id, "retry")
    vendors.reset()

    operator.retry_research(waiting.id)

    assert states == ["processing", *["awaiting_confirmation", "retrying"] * 2, "synthesizing", "completed"]
    assert asked(vendors) == ["gpt"]


def test_the_owner_may_proceed_without_those_that_failed(operator, vendors, states):
    vendors.fail("gpt")

    done = operator.confirm_research(operator.panel(QUESTION, models=TWO).id, "proceed")

    assert states[-3:] == ["awaiting_confirmation", "synthesizing", "completed"]
    assert done.panel.sections[0].models == ["claude-sonnet-5-5"]
    assert "GPT gave no result" in operator.render_research(done.id)


def test_a_writer_that_gives_no_reply_hands_over_to_another_of_the_panel(operator, vendors):
    vendors.fail("claude")

    done = operator.confirm_research(operator.panel(QUESTION, models=TWO).id, "proceed")

    assert (done.state, done.panel.synthesis_model, done.panel.failed_steps) == (
        "completed",
        "gpt-6.2-sol",
        {},
    )
    assert "took the synthesis over from claude-sonnet-5-5" in done.panel.notes[0]


def test_so_does_a_writer_whose_report_is_not_valid_twice(operator, vendors):
    vendors.script = lambda call: (
        call.reply("No JSON.") if (call.provider, call.purpose) == ("claude", "synthesis") else None
    )

    done = operator.panel(QUESTION, models=TWO)

    assert (done.state, done.panel.synthesis_model) == ("completed", "gpt-6.2-sol")


def test_the_owner_may_cancel_and_the_results_stay(operator, vendors):
    vendors.fail("gpt")

    ended = operator.confirm_research(operator.panel(QUESTION, models=TWO).id, "cancel")

    assert (ended.state, len(ended.panel.completed), len(vendors.calls)) == ("failed", 1, 2)
    assert "cancelled" in ended.error and ended.finished


def test_it_fails_when_every_model_does_and_can_be_retried(operator, vendors, states):
    vendors.script = lambda call: call.refusal(400) if call.provider == "gpt" else call.reply("")
    failed = operator.panel(QUESTION, models=TWO, skip_synthesis=True)
    assert (failed.error, failed.panel.results[0].cost > 0) == ("Every model failed.", True)
    vendors.reset()

    done = operator.retry_research(failed.id)

    assert states == ["processing", "failed", "retrying", "synthesizing", "completed"]
    assert (done.error, done.panel.sections, len(vendors.calls)) == (None, [], 2)


def test_a_failed_synthesis_is_retried_without_asking_the_models_again(operator, vendors, states):
    vendors.script = lambda call: call.refusal(400) if call.purpose == "synthesis" else None
    failed = operator.panel(QUESTION, models=TWO)
    vendors.reset()

    operator.retry_research(failed.id)

    assert states[-4:] == ["synthesizing", "failed", "synthesizing", "completed"]
    assert [call.purpose for call in vendors.calls] == ["synthesis"]


def test_every_step_is_refused_in_every_other_state(operator, vendors):
    steps = {
        lambda id: operator.approve_research(id): ["draft"],
        lambda id: operator.confirm_research(id, "proceed"): ["awaiting_confirmation"],
        lambda id: operator.retry_research(id): ["awaiting_confirmation", "failed"],
        lambda id: operator.enhance_research(id, models=["glm"]): ["completed"],
        lambda id: operator.share_research(id): ["completed"],
    }
    id = operator.panel(QUESTION, draft=True).id

    for state in researches.State.__args__:
        researches.move(operator._graph, id, state)
        for step in (step for step, allowed in steps.items() if state not in allowed):
            with pytest.raises(ConflictError, match=state):
                step(id)

    assert vendors.calls == []


def test_jobs_that_are_delivered_twice_and_at_once_run_once(operator, vendors):
    graph, settings = operator._graph, operator.settings
    id = operator._panel_lifecycle.create(PanelOrder(QUESTION, TWO), as_draft=False)

    with ThreadPoolExecutor(6) as threads:
        assert run_job(graph, settings, id, SYNTHESIS) == [] == vendors.calls  # too early
        list(threads.map(lambda job: run_job(graph, settings, id, job), due_jobs(graph, settings, id) * 3))
        list(threads.map(lambda job: run_job(graph, settings, id, job), [SYNTHESIS, *TWO] * 3))

    assert (asked(vendors), len(vendors.calls_to("synthesis"))) == (TWO, 1)
    assert (operator.saved_research(id).state, due_jobs(graph, settings, id)) == ("completed", [])


def test_a_killed_process_loses_nothing_that_was_paid_for(operator, vendors):
    """Claude has replied, GLM has not, and GPT is researching in the background."""
    is_killed, polled = threading.Event(), threading.Event()

    def stall(call):
        if call.body.get("background"):
            return 200, {"id": "resp_7", "status": "queued"}
        if call.purpose == "poll":
            polled.set()
        if call.provider != "claude":
            is_killed.wait(120)
        return call.reply("Found at last.") if call.purpose == "poll" else None

    vendors.script = stall
    models = ["-m", "claude", "-m", "glm", "-m", "o3-deep-research"]
    variables = {
        "EVIGRAPH_HOME": str(operator.settings.home),
        "EVIGRAPH_WORKSPACE": operator.settings.workspace,
    }
    command = [Path(sys.executable).with_name("evigraph"), "panel", "Killed?", *models]
    with subprocess.Popen(command, env=os.environ | vendors.variables | variables) as process:
        try:
            assert polled.wait(120)
            id = operator.researches().items[0].id
            while len(vendors.calls) < 4 or not operator.saved_research(id).panel.completed:
                assert process.poll() is None
                time.sleep(0.05)
        finally:
            process.kill()
    is_killed.set()

    done = operator.resume_research(id)

    assert (done.state, asked(vendors)) == ("completed", ["claude", "glm", "glm", "gpt"])
    assert done.panel.results[2].text == "Found at last." and vendors.calls_to("poll")[-1].path.endswith(
        "resp_7"
    )
    unknown = [each for each in operator.provider_calls(research=id) if each.cost is None]
    assert [(each.provider, each.outcome) for each in unknown] == [("glm", "UNFINISHED")]


def test_a_research_that_is_deleted_while_it_runs_leaves_no_file(operator, vendors):
    id = operator.panel(QUESTION, models=["claude"], draft=True).id
    vendors.script = lambda call: operator.delete_research(id)

    with pytest.raises(NotFoundError):
        operator.approve_research(id)

    assert not list(operator.settings.workspace_folder.rglob(f"{id}*")) and len(vendors.calls) == 1


def test_enhancing_reuses_the_results_and_shows_their_cost_apart(operator, vendors):
    first = operator.panel(QUESTION, models=["claude"], contexts={"Memo": "We need two."})
    with pytest.raises(UsageError, match="adds nothing"):
        operator.enhance_research(first.id, models=["claude"])
    vendors.reset()

    second = operator.enhance_research(first.id, models=["glm"], contexts={"Quote": "It is dear."})

    assert (asked(vendors), second.panel.enhances) == (["glm"], first.id)
    assert [each.is_reused for each in second.panel.results] == [True, False]
    assert (second.panel.reused_cost, second.cost.calls) == (pytest.approx(first.panel.results[0].cost), 4)
    assert second.panel.sections[0].contexts == ["Memo", "Quote"]
    assert operator.saved_research(first.id) == first


def test_a_context_is_repaired_once_and_both_errors_are_reported_if_that_fails(operator, vendors):
    def wrong(call):
        if call.purpose == "research_context":
            return call.reply(
                call.usual_content() | ({"domain": ""} if "errors" in call.data else {"mode": "x"})
            )
        return (
            call.reply("Sure!") if call.purpose == "synthesis_context" and "errors" not in call.data else None
        )

    vendors.script = wrong
    done = operator.panel(QUESTION, models=["claude"])

    note = done.panel.failed_steps["research context"]
    assert "mode: Input should be" in note and "domain: String should have" in note
    assert (done.state, done.title, done.panel.research_context) == ("completed", QUESTION, None)
    assert done.panel.synthesis_context.goals == ["Merge"]
    assert "mode" in json.dumps(vendors.calls_to("research_context")[1].data["errors"])


@pytest.mark.parametrize(("repair", "status"), [(["GPT"], "repaired"), (["nobody"], "incomplete")])
def test_missing_attribution_is_repaired_and_its_status_recorded(repair, status, operator, vendors):
    sections = [
        {"heading": "A", "text": "a", "sources": ["claude"]},
        {"heading": "B", "text": "b", "sources": ["x"]},
    ]
    replies = {
        "synthesis": {"sections": sections},
        "attribution": {"sections": [{"number": 2, "sources": repair}]},
    }
    vendors.script = lambda call: call.reply(replies[call.purpose]) if call.purpose in replies else None

    panel = operator.panel(QUESTION, models=TWO).panel

    assert panel.attribution == status
    assert panel.sections[1].models == (["gpt-6.2-sol"] if status == "repaired" else [])
