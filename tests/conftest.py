"""The tests of a process share one real Neo4j, and each works in a workspace of its own."""

import itertools
import json
import os
import runpy
import secrets
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import docker
import pytest
import yaml
from hypothesis import settings as hypothesis_settings
from typer.testing import CliRunner

from evigraph import examples
from evigraph.api import Evigraph
from evigraph.api.cli import app as command_line
from evigraph.core.settings import Settings, load_settings
from evigraph.extraction.pipeline import extract
from evigraph.extraction.readers import read
from evigraph.graph.server import ports
from evigraph.graph.server.distribution import OLDEST
from evigraph.graph.server.process import ManagedServer, ServerStatus
from evigraph.providers.cache import ModelCache
from evigraph.providers.local.optional import read_answers

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None
)
hypothesis_settings.load_profile("seeded")

SERVER = os.environ.get("EVIGRAPH_TEST_NEO4J")
VENDORS = ("ANTHROPIC_", "OPENAI_", "PERPLEXITY_", "ZAI_")
PLAN_ONCE = """
# Not again for each size of a list or a text, after a query's tenth run, or because the cache is full.
internal.cypher.use_parameter_size=false
internal.cypher.expression_engine=INTERPRETED
server.memory.query_cache.per_db_cache_num_entries=5000
"""
workspace_numbers = itertools.count(1)


def pytest_configure():
    """A developer's own settings must not point the tests at their data."""
    Settings.model_config["env_file"] = None
    for name in list(os.environ):
        is_setting = name.startswith(("EVIGRAPH_", "NEO4J_", "GEMINI_", *VENDORS))
        if is_setting and not name.startswith(("EVIGRAPH_TEST_", "EVIGRAPH_DOWNLOADS", "EVIGRAPH_MAVEN_")):
            del os.environ[name]
    # A server would score every test's workspace, and send its alerts by the real clock.
    os.environ["EVIGRAPH_SCHEDULE"] = "false"
    # Each command and worker would otherwise compile all of the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Java's optimising compiler would take more time than it gains in a run this short.
    os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@pytest.fixture(scope="session")
def settings(tmp_path_factory, pytestconfig):
    name = "home" + os.environ.get("PYTEST_XDIST_WORKER", "")
    home = pytestconfig.cache.mkdir(name) if SERVER == "warm" else tmp_path_factory.mktemp("home")
    # Of a warm home only Neo4j is kept: an earlier run's cached replies and ledger would pass for this one's.
    for file in home.glob("*.sqlite*"):
        file.unlink()
    return load_settings(home=home, extractor="fast", workers=2)


@pytest.fixture(scope="session")
def server(settings):
    """The status of the running server: a container where a Docker engine answers, else the managed one."""
    usual = neo4j_container if wants_container() else partial(managed_neo4j, settings)
    with oldest_neo4j(settings) if SERVER == "oldest" else usual() as status:
        yield status


def wants_container():
    if SERVER:
        assert SERVER in ("docker", "managed", "warm", "oldest"), "See EVIGRAPH_TEST_NEO4J in CONTRIBUTING.md"
        return SERVER == "docker"
    try:
        with closing(docker.from_env(timeout=5)) as engine:
            return engine.ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def managed_neo4j(settings):
    """A home's server outlives its commands, so it is stopped here, unless it is to stay warm."""
    with Evigraph(home=settings.home) as graph:
        try:
            status = start_without_replanning(graph)
            for left_over in graph.workspaces():
                graph.delete_workspace(left_over.name)
            yield status
        finally:
            if SERVER != "warm":
                graph.db_stop()


def start_without_replanning(graph):
    """Start Neo4j so that it plans each query once. Planning takes most of its time in these tests."""
    template = graph.settings.home / "neo4j.conf"
    usual = ports.TEMPLATE.read_text(encoding="utf-8")
    rarely = usual.replace("min_replan_interval=2m", "min_replan_interval=1h")  # workspaces come and go
    template.write_text(rarely + PLAN_ONCE, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ports, "TEMPLATE", template)
        return graph.db_start()


@contextmanager
def oldest_neo4j(settings):
    """The oldest release that is supported, as a user's own server."""
    oldest = ManagedServer(load_settings(home=settings.home / "oldest"), OLDEST)
    try:
        bolt = oldest.start().bolt
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NEO4J_URI", bolt)
            patch.setenv("NEO4J_PASSWORD", oldest.password())
            yield ServerStatus(running=True, managed=False, bolt=bolt)
    finally:
        oldest.stop()


@contextmanager
def neo4j_container():
    """The image and settings of docker-compose.yml. The variables lead every test and command to it."""
    from testcontainers.community.neo4j import Neo4jContainer

    compose = Path(__file__).parent.parent / "docker-compose.yml"
    service = yaml.safe_load(compose.read_text(encoding="utf-8"))["services"]["neo4j"]
    container = Neo4jContainer(service["image"], username="neo4j", password=secrets.token_hex(16))
    for name, value in service["environment"].items():
        if "$" not in value:
            container.with_env(name, value)
    with container, pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_URI", container.get_connection_url())
        patch.setenv("NEO4J_PASSWORD", container.password)
        yield ServerStatus(running=True, managed=False, bolt=container.get_connection_url())


@pytest.fixture
def managed_server(server):
    if not server.managed:
        pytest.skip("It is about the managed server. Set EVIGRAPH_TEST_NEO4J=managed to run it.")
    return server


@pytest.fixture(scope="session")
def open_workspace(settings, server):
    """Open a new, empty workspace."""
    opened = []

    def open_new(name=None, **overrides):
        options = {"home": settings.home, "extractor": "fast", "workers": 2} | overrides
        opened.append(Evigraph(name or f"test-{next(workspace_numbers)}", **options))
        return opened[-1]

    yield open_new
    for graph in opened:
        graph.close()


@pytest.fixture(scope="session")
def open_elsewhere(open_workspace, server, tmp_path_factory):
    """Open a workspace from a new home, which reaches the shared server as a user's own."""

    def open_new(name=None, **overrides):
        password = server.password_file.read_text() if server.managed else os.environ["NEO4J_PASSWORD"]
        own = {"home": tmp_path_factory.mktemp("home"), "neo4j_uri": server.bolt, "neo4j_password": password}
        return open_workspace(name, **own | overrides)

    return open_new


@pytest.fixture
def graph(open_workspace):
    return open_workspace()


@pytest.fixture(scope="session")
def example_folder():
    return Path(examples.__path__[0], "documents")


@pytest.fixture(scope="session")
def company(open_workspace, example_folder):
    """The examples, read by the default extractor. Tests must not change it."""
    graph = open_workspace("company", extractor="local")
    assert {outcome.status for outcome in graph.ingest(example_folder)} == {"added"}
    return graph


@pytest.fixture
def write(tmp_path):
    """Write a text file, and give its path."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def command(settings, tmp_path):
    """Run the installed command, on the shared home unless the variables say otherwise."""

    def run(*arguments, **variables):
        environment = {"EVIGRAPH_HOME": str(settings.home), "EVIGRAPH_EXTRACTOR": "fast", "COLUMNS": "200"}
        return subprocess.run(
            [Path(sys.executable).with_name("evigraph"), *map(str, arguments)],
            env=os.environ | environment | variables,
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run


@pytest.fixture
def invoke(settings, tmp_path, monkeypatch):
    """Run a command in this process, where the models are loaded already. Read its JSON with `capfd`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **variables):
        environment = {"EVIGRAPH_HOME": str(settings.home), "EVIGRAPH_WORKSPACE": None} | variables
        return CliRunner().invoke(
            command_line, list(map(str, arguments)), env=environment, catch_exceptions=False
        )

    return run


@pytest.fixture(scope="session")
def running_vendors():
    with runpy.run_path(str(Path(__file__).with_name("vendors.py")))["running"]() as stand_in:
        yield stand_in


@pytest.fixture
def vendors(running_vendors, monkeypatch):
    """A stand-in for all the vendors of a panel."""
    monkeypatch.setattr("evigraph.providers.llm.retries.SECONDS_BEFORE_RETRIES", (0.01,))
    running_vendors.reset()
    yield running_vendors
    running_vendors.reset()


@pytest.fixture
def needs_reader(settings):
    if read_answers(settings, "Who?", ["Nobody."]) is None:
        pytest.skip(f"{settings.reading_model} could not be downloaded")


@pytest.fixture
def extracted(settings):
    """Extract a text as if it were a file of that name."""

    def extract_text(text, name="note.md", extractor="fast"):
        chosen = settings.model_copy(update={"extractor": extractor})
        return extract(name, read(name, text.encode()), chosen, ModelCache(settings.home))

    return extract_text


@pytest.fixture(scope="session")
def texts_kept(snapshot):
    """All that is kept of a workspace, as one text: its nodes, its inbox, its files and the home's tables."""

    def gather(graph):
        home, own = graph.settings.home, graph.settings.workspace_folder
        files = [*own.rglob("*"), *home.glob(f"activity/{own.name}*"), *home.glob("*.sqlite")]
        health = graph.query("MATCH (n:Health|Topic {workspace: $workspace}) RETURN n")
        stored = [file.read_bytes().decode(errors="replace") for file in files if file.is_file()]
        return "\n".join([*snapshot(graph), str(health), str(graph.alerts().items), *stored])

    return gather


@pytest.fixture(scope="session")
def snapshot():
    """Every node and relationship of a workspace, with all their properties, in a form to compare."""

    def take(graph):
        nodes = graph.query(
            "MATCH (n {workspace: $workspace}) WHERE n:!Health&!Topic "
            "RETURN labels(n) AS labels, properties(n) AS p"
        )
        relationships = graph.query(
            "MATCH (a:!Topic {workspace: $workspace})-[r]->(b) "
            "RETURN a.id AS start, a.name AS a, type(r) AS type, b.id AS end, b.name AS b, properties(r) AS p"
        )
        for node in nodes:
            node["labels"].sort()
        return sorted(json.dumps(row, sort_keys=True, default=str) for row in nodes + relationships)

    return take
