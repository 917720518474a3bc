"""A real Redis and two real workers, each with a home of its own. They share only the stored files."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import redis

from evigraph.api import ProviderError, UsageError
from evigraph.core.settings import load_settings
from evigraph.providers import sqlite, vault
from evigraph.providers.cache import ModelCache
from evigraph.providers.llm.ledger import Ledger
from evigraph.providers.prices import Usage
from evigraph.providers.tasks import files
from evigraph.providers.tasks.running import run_task

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not installed")
SECRET = "the same on every machine, and long enough"
PASSWORD = "only-for-this-test"


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class RedisServer(ExitStack):
    def __init__(self, folder):
        super().__init__()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.folder, self.port = folder, str(free.getsockname()[1])

    def restart(self):
        self.close()
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", "", "--requirepass", PASSWORD]
        process = self.enter_context(running(["redis-server", *options], cwd=self.folder))
        assert any(b"Ready to accept" in line for line in process.stdout)


@pytest.fixture(scope="module")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        server.restart()
        yield server


@pytest.fixture(scope="module")
def broker_url(redis_server):
    return f"redis://:{PASSWORD}@127.0.0.1:{redis_server.port}/0"


@pytest.fixture(scope="module")
def sender(open_elsewhere, broker_url, tmp_path_factory):
    home = tmp_path_factory.mktemp("sender")
    (home / "files").mkdir()
    return partial(open_elsewhere, home=home, broker_url=broker_url, secret_key=SECRET)


@pytest.fixture(scope="module")
def workers(sender, broker_url, tmp_path_factory):
    settings = sender().settings
    variables = {
        "NEO4J_URI": settings.neo4j_uri,
        "NEO4J_PASSWORD": settings.neo4j_password.get_secret_value(),
        "EVIGRAPH_BROKER_URL": broker_url,
        "EVIGRAPH_SECRET_KEY": SECRET,
        "EVIGRAPH_WORKERS": "1",
    }
    command, started = [Path(sys.executable).with_name("evigraph"), "worker", "--json"], []
    with ExitStack() as stack:
        for home in (tmp_path_factory.mktemp("worker"), tmp_path_factory.mktemp("worker")):
            (home / "files").symlink_to(settings.home / "files")
            log = stack.enter_context((home / "log").open("wb"))
            environment = os.environ | variables | {"EVIGRAPH_HOME": str(home)}
            started.append(stack.enter_context(running(command, env=environment, cwd=home, stderr=log)))
            started[-1].home = home
        assert all(json.loads(each.stdout.readline())["ready"] for each in started)
        yield started


@pytest.fixture
def notes(write):
    return [
        write(f"note-{n}.md", f"# Note {n}\n\nMaria Ortiz says that Project Heron has a budget of €{n}M.")
        for n in range(1, 7)
    ]


def tasks_of(workers):
    """How many they have logged, in lines that must all be JSON."""
    lines = [line for worker in workers for line in (worker.home / "log").read_text().splitlines()]
    return sum("task" in json.loads(line) for line in lines)


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_reading_spreads_over_the_workers_and_leaves_no_text_with_them(sender, workers, notes, write):
    graph = sender()

    outcomes = graph.ingest(*notes, write("broken.pdf", "No PDF."))

    assert sorted(each.status for each in outcomes) == ["added"] * 6 + ["failed"]
    assert all(tasks_of([worker]) and (worker.home / "worker.alive").exists() for worker in workers)
    assert sqlite.workspaces_in(ModelCache(graph.settings.home).file) == {graph.settings.workspace}
    assert len(list(graph.settings.workspace_folder.glob("*/*.original"))) == 6
    assert not list(graph.settings.workspace_folder.glob("tasks/*"))
    assert not [file for worker in workers for file in worker.home.glob("workers/*/*")]
    with closing(redis.Redis.from_url(graph.settings.broker_url.get_secret_value())) as broker:
        assert not [key for key in broker.scan_iter() if b"Heron" in (broker.dump(key) or b"")]


def test_a_research_on_a_worker_returns_its_usage_and_pays_for_nothing_twice(
    sender, workers, notes, stand_in
):
    local = sender()
    local.ingest(notes[0])
    graph = sender(local.settings.workspace, **stand_in.settings, extractor="gemini")
    Ledger(graph.settings.home, graph.settings.workspace).give_consent()
    lists = ["summary", "methodology", "findings", "themes", "implications", "open_questions", "critique"]
    empty = dict.fromkeys([*lists, "recommendations"], ()) | {"figure_count": 0}
    stand_in.script = lambda payload: payload.reply(empty)
    done_before = tasks_of(workers)

    first = graph.research("What does Heron cost?", "note-1.md", scope="quick")

    assert [source.document for source in first.report.sources] == ["note-1.md"]
    assert sum(each.calls for each in graph.costs()) == len(stand_in.calls) > 0
    graph.delete_research(first.id)
    paid = len(stand_in.calls_to("evidence"))
    graph.research("What does Heron cost?", "note-1.md", scope="quick")
    assert len(stand_in.calls_to("evidence")) == paid > 0
    assert tasks_of(workers) > done_before


def test_a_panels_calls_are_made_by_the_workers_and_recorded_by_the_sender(sender, workers, vendors):
    graph = sender(**vendors.settings)
    folder, has_ticket = graph.settings.workspace_folder / "research", []

    def script(payload):
        if payload.provider == "glm":
            return payload.refusal(400)
        if payload.purpose != "poll":
            return 200, {"id": "resp_1", "status": "in_progress"}
        has_ticket.append(
            soon(lambda: any(b"resp_1" in file.read_bytes() for file in folder.glob("*.panel")))
        )
        return payload.reply("At last.")

    vendors.script = script
    done_before = tasks_of(workers)

    waiting = graph.panel("What do cranes cost?", models=["o3-deep-research", "glm"])
    vendors.script = lambda payload: None
    done = graph.retry_research(waiting.id)

    assert (waiting.state, done.state) == ("awaiting_confirmation", "completed")
    assert "status 400" in waiting.panel.result_of("glm").error
    assert has_ticket == [True]
    assert done.cost.calls == len(vendors.calls) - len(vendors.calls_to("poll"))
    assert done.cost.input_tokens and done.panel.sections
    assert tasks_of(workers) - done_before == done.cost.calls


class Accepting(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()


def test_an_alert_is_delivered_by_a_worker(sender, workers, notes):
    graph = sender()
    graph.subscribe()
    graph.ingest(notes[0])
    done_before = tasks_of(workers)

    with HTTPServer(("127.0.0.1", 0), Accepting) as hook, ThreadPoolExecutor() as threads:
        hook.timeout = 60
        graph.add_channel(f"http://127.0.0.1:{hook.server_port}/hook")
        threads.submit(hook.handle_request)
        assert graph.run_alerts().sent == 1

    assert tasks_of(workers) == done_before + 1


def test_a_mistake_in_the_setup_is_named(sender, workers, broker_url, tmp_path):
    mistakes = {
        "not the shared folder": {"home": tmp_path},
        "not the sender's secret": {"secret_key": "x" * 32},
        "refuses the password": {"broker_url": broker_url.replace(PASSWORD, "wrong")},
    }
    for cause, setting in mistakes.items():
        with pytest.raises(ProviderError, match=cause):
            run_task(sender(**setting).settings, repr)
    with pytest.raises(UsageError, match="should look like redis://") as refusal:
        load_settings(broker_url=f"amqp://:{PASSWORD}@127.0.0.1")
    assert PASSWORD not in str(refusal.value)


def test_what_a_killed_sender_has_left_is_deleted_and_its_cost_is_recorded(tmp_path, monkeypatch):
    settings, worker = load_settings(home=tmp_path / "sender"), Ledger(tmp_path / "worker", "default")
    worker.begin("map", "a model").end("STOP", Usage(10, 5), 0.25)
    task = files.TaskFiles.new(settings, files.Payload(vault.fingerprint, settings, {}, needs_graph=False))
    task.write("usage", {worker.file.name: worker.file.read_bytes()})

    files.clear_orphans(settings)
    assert task.is_wanted()
    monkeypatch.setattr(files, "SECONDS_BEFORE_ORPHANED", -1)
    files.clear_orphans(settings)

    assert not list(settings.workspace_folder.glob("tasks/*"))
    assert Ledger(settings.home, "default").totals() == worker.totals()


@pytest.mark.long
def test_the_workers_go_on_after_redis_has_lost_its_memory(sender, workers, notes, redis_server):
    graph, done_before = sender(worker_timeout=10), tasks_of(workers)

    with ThreadPoolExecutor() as threads:
        ingesting = threads.submit(graph.ingest, *notes)
        assert soon(lambda: tasks_of(workers) > done_before)
        redis_server.restart()

    assert [each.status for each in ingesting.result()] == ["added"] * 6


def kill_in_the_middle_of_a_task(worker, ingesting):
    while not ingesting.done():
        worker.send_signal(signal.SIGSTOP)
        if list(worker.home.glob("workers/*/*/files/*/uncommitted/*")):
            return worker.kill()
        worker.send_signal(signal.SIGCONT)
        time.sleep(0.005)
    return pytest.fail(f"The worker was never at work: {ingesting.result()}")


@pytest.mark.long
def test_after_a_worker_is_killed_the_graph_is_that_of_an_undisturbed_run(
    sender, workers, notes, snapshot, caplog
):
    graph = sender(worker_timeout=4)
    name = graph.settings.workspace

    with ThreadPoolExecutor() as threads:
        ingesting = threads.submit(graph.ingest, *notes)
        kill_in_the_middle_of_a_task(workers[0], ingesting)

    assert [each.status for each in ingesting.result()] == ["added"] * 6
    assert "fallen silent" in caplog.text
    disturbed = snapshot(graph)
    graph.delete_workspace(name)
    sender(name, broker_url=None).ingest(*notes)
    assert snapshot(graph) == disturbed
