import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from fastapi.testclient import TestClient

from evigraph.api import DatabaseError, UsageError
from evigraph.api.server.serving import _address
from evigraph.graph.database import Database
from evigraph.graph.workspaces.keys import key_holder, owners_key


@contextmanager
def serving(graph):
    command = [Path(sys.executable).with_name("evigraph"), "serve", "--port", "0", "--json"]
    variables = {"EVIGRAPH_HOME": str(graph.settings.home), "EVIGRAPH_WORKSPACE": graph.settings.workspace}
    with subprocess.Popen(
        command, env=os.environ | variables, cwd=graph.settings.home, stdout=subprocess.PIPE
    ) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.terminate()


def test_someone_alone_gets_a_key_and_a_link_to_a_page_that_needs_no_outside_host(app, graph):
    with (
        serving(graph) as address,
        httpx2.Client(base_url=address["url"], trust_env=False, timeout=60) as web,
    ):
        me = web.get("/v1/me", headers={"Authorization": f"Bearer {address['key']}"}).json()
        assets = re.findall(r'(?:src|href)="(?!data:)(.+?)"', web.get(address["link"]).text)

        assert address["link"] == f"{address['url']}/docs#key={address['key']}"
        assert (me["workspace"], me["role"]) == (graph.settings.workspace, "admin")
        assert web.get("/v1/documents").status_code == 401
        assert not any("//" in asset for asset in assets)
        assert [web.get(path).status_code for path in (*assets, "health", "ready")] == [200] * 5


def test_the_key_made_at_the_start_replaces_the_last_one_until_a_team_revokes_it(graph):
    first, second = owners_key(graph._graph, 8000), owners_key(graph._graph, 8000)

    assert key_holder(graph._graph, first.secret) is None
    assert key_holder(graph._graph, second.secret).name == "owner"
    graph.add_member("Maria", "admin")
    third = owners_key(graph._graph, 8000)
    assert key_holder(graph._graph, third.secret).name == "owner"
    graph.revoke_key(third.id)
    fourth = owners_key(graph._graph, 8000)  # Maria has no key, so this is the only way in
    graph.create_key("Maria")
    graph.revoke_key(fourth.id)
    assert owners_key(graph._graph, 8000) is None


def test_no_key_is_made_where_other_machines_can_connect(graph):
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))

    assert _address(graph._graph, listener).key is None
    assert graph.members() == []


def test_a_port_that_is_taken_is_named(graph):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match="another --port"):
        graph.serve(port=taken.getsockname()[1])


def test_a_key_from_the_command_line_works_until_it_is_revoked(app, graph, command):
    workspace = ("--workspace", graph.settings.workspace)
    command("members", "add", "Maria Ortiz", "--role", "editor", *workspace)

    secret = command("keys", "create", "maria ortiz", *workspace).stdout.strip()

    client = TestClient(app, headers={"Authorization": f"Bearer {secret}"})
    assert client.get("/v1/me").json()["role"] == "editor"
    assert secret[-4:] in command("keys", "revoke", graph.keys()[0].id, *workspace).stdout
    assert client.get("/v1/me").status_code == 401


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/nowhere", None, 404, "not_found"),
        ("GET", "/v1/reports/nothing", None, 404, "not_found"),
        ("PUT", "/v1/members", None, 405, "method_not_allowed"),
        ("GET", "/v1/entities?limit=1001", None, 422, "invalid"),
        ("GET", f"/v1/entities/{'0' * 32}/neighbourhood?depth=4", None, 422, "invalid"),
        ("POST", "/v1/ask", "{not JSON", 422, "invalid"),
        ("POST", "/v1/ask", '{"question": " "}', 422, "invalid"),
        ("POST", "/v1/ask", '{"question": "\\ud800", "\\ud800": 1}', 422, "invalid"),
        ("POST", "/v1/reports/authors/run", '{"parameters": {"limit": -1}}', 422, "invalid"),
    ],
)
def test_every_error_has_one_shape(join, method, path, body, status, code):
    reply = join().request(method, path, content=body, headers={"Content-Type": "application/json"})

    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)
    assert reply.json()["error"].keys() == {"code", "message", "details"}


def test_a_body_over_the_limit_is_refused_whether_or_not_it_declares_its_size(join, make_app):
    client = join(app=make_app(upload_megabytes=2))

    replies = [
        client.post("/v1/ask", json={"question": "x" * 1_000_001}),
        client.post("/v1/ask", content=iter([b" " * 600_000] * 2)),
        client.post("/v1/uploads", files={"files": ("big.txt", "x" * 2_000_001)}),
    ]

    assert [reply.json()["error"]["code"] for reply in replies] == ["too_large"] * 3
    assert client.upload({"fits.bin": "x" * 1_500_000})["state"] == "done"


def test_a_member_who_asks_too_often_is_told_to_wait_and_others_are_not(join, make_app):
    app = make_app(requests_per_minute=2)
    hasty = join(app=app)

    replies = [hasty.get("/v1/me") for _ in range(3)]

    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
    assert join(graph=hasty.graph, app=app).get("/v1/me").status_code == 200


def test_without_the_database_the_server_is_healthy_but_not_ready(join, monkeypatch):
    client = join()

    def unreachable(*arguments, **options):
        raise DatabaseError("Neo4j at bolt://private:7687 is unreachable.")

    monkeypatch.setattr(Database, "session", unreachable)
    replies = [client.get(path) for path in ("/health", "/ready", "/v1/documents")]

    assert [reply.status_code for reply in replies] == [200, 503, 503]
    assert "private" not in replies[1].text + replies[2].text


def test_the_command_lines_help_does_not_import_the_web_framework():
    program = "import sys, evigraph.api.cli, evigraph.api.client; sys.exit('fastapi' in sys.modules)"

    assert subprocess.run([sys.executable, "-P", "-c", program], check=False).returncode == 0


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_manuals_first_calls_work_as_they_are_written(app, graph, example_folder, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "team.md").read_text(encoding="utf-8")
    upload, follow, ask = re.findall(r"^curl (.*)", manual, re.MULTILINE)
    shutil.copy(example_folder / "board-minutes-2025-07.pdf", tmp_path / "minutes.pdf")
    shutil.copy(example_folder / "capital-budget.xlsx", tmp_path / "budget.xlsx")

    with serving(graph) as address:

        def curl(line, job=""):
            filled = line.replace("http://127.0.0.1:8000", address["url"]).replace("$KEY", address["key"])
            arguments = ["curl", "--noproxy", "*", *shlex.split(filled.replace("$JOB", job))]
            return subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=True).stdout

        assert b'"added":2' in curl(follow, json.loads(curl(upload))["id"]).replace(b" ", b"")
        assert "Margaret Ellison" in json.loads(curl(ask))["text"]
