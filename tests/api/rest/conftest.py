import socket
import time
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from evigraph.api.server.app import create_app
from evigraph.graph.workspaces import researches
from evigraph.graph.workspaces.jobs import unfinished_jobs
from evigraph.ingest.inbox import home_id
from evigraph.providers import addresses

CHARTER = """# Project Heron Charter

Author: Maria Ortiz
Date: 3 March 2025

The budget for Project Heron is €4.2 million. Maria Ortiz works at Acme Corporation.

| Item | Supplier |
|---|---|
| Crane | Acme Corporation |
"""
MINUTES = """# Board minutes

Date: 9 July 2025

Project Heron has a budget of €5.1M. Maria Ortiz reports to John Smith.
"""
AGREEMENT = """# Supply Agreement

This Agreement is made between Acme Corporation (the "Supplier") and Borealis Marine Ltd (the "Customer").
It is governed by the laws of Norway. Notices go to Maria Ortiz.
"""


class Client(TestClient):
    """A member's, with a key of their own."""

    def __init__(self, app, graph, role):
        self.graph = graph
        self.member = graph.add_member(f"{role} {len(graph.members())}", role)
        self.key = graph.create_key(self.member.id)
        super().__init__(app, headers={"Authorization": f"Bearer {self.key.secret}"})

    def read(self, path, **parameters):
        reply = self.get(f"/v1{path}", params=parameters)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def items(self, path, **parameters):
        return self.read(path, **parameters)["items"]

    def submit(self, files, **fields):
        reply = self.post("/v1/uploads", files=[("files", each) for each in files.items()], data=fields)
        assert reply.status_code == 202, reply.text
        return reply.json()["id"]

    def finished(self, job):
        deadline = time.monotonic() + 300
        while not (state := self.read(f"/jobs/{job}"))["finished"]:
            assert time.monotonic() < deadline, state
            time.sleep(0.1)
        return state

    def upload(self, files, **fields):
        return self.finished(self.submit(files, **fields))


@pytest.fixture(scope="session")
def no_outside_hosts():
    """The URLs of the examples, and those that schemathesis makes up, must lead nowhere."""

    def resolve(host):
        if host != "127.0.0.1":
            raise socket.gaierror("Name or service not known")
        return [host]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(addresses, "resolve", resolve)
        yield


@pytest.fixture(scope="module", autouse=True)
def no_job_left(app):
    """A server in another process would take it, and would look its URLs up."""
    yield
    operator, deadline = app.state.service.workspace("any"), time.monotonic() + 300
    home = home_id(operator.settings)
    while unfinished_jobs(operator.graph, home) or researches.unfinished(operator.graph, home, "panel"):
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="session")
def make_app(open_workspace, no_outside_hosts, running_vendors):
    """Its jobs run only inside `with TestClient(app)`."""

    def make(**settings):
        # Whatever key a member enters, it goes to the stand-in.
        settings = running_vendors.addresses | {"openai_api_key": running_vendors.key} | settings
        operator = open_workspace(**{"requests_per_minute": 10**6, "workers": 1} | settings)
        return create_app(operator._graph.database, operator.settings)

    return make


@pytest.fixture(scope="session")
def app(make_app):
    with TestClient(make_app()) as running:
        yield running.app


@pytest.fixture(scope="session")
def join(app, open_workspace):
    """A client for a new member, by default the first of a new workspace."""

    def new_client(role="admin", graph=None, app=app):
        return Client(app, graph or open_workspace(), role)

    return new_client


@pytest.fixture(scope="session")
def furnished(join):
    """A new workspace with one of everything: its admin's client, and an id for each name of a parameter."""

    def furnish():
        admin = join()
        job = admin.upload({"agreement.md": AGREEMENT, "charter.md": CHARTER, "minutes.md": MINUTES})
        spare = join("reader", admin.graph)
        people = admin.items("/entities", type="PERSON")
        project = admin.items("/entities", type="PROJECT")[0]
        admin.graph.send_digest(admin.graph.digest(admin.member.id), admin.member.id)
        nowhere = {"address": "https://hooks.corvane.example/evigraph"}
        return admin, {
            "alert_id": admin.items("/alerts")[0]["id"],
            "subscription_id": admin.graph.subscribe(admin.member.id, events="deadline").id,
            "rule_id": admin.graph.add_rule("Deadlines", events="deadline", notify="everyone").id,
            "channel_id": admin.post("/v1/channels", json=nowhere).json()["id"],
            "shared_channel_id": admin.post("/v1/shared-channels", json=nowhere).json()["id"],
            "research_id": admin.graph.research("Budgets", scope="quick").id,
            "job_id": job["id"],
            "document_id": admin.items("/documents", kind="contract")[0]["id"],
            "entity_id": people[0]["id"],
            "other_entity_id": people[1]["id"],
            "entity_decision_id": admin.graph.split_entity(project["id"], people[0]["id"]).id,
            "finding_id": admin.items("/findings")[0]["id"],
            "table_id": admin.items("/tables")[0]["id"],
            "new_document_id": admin.items("/documents")[1]["id"],
            "regulation_document_id": admin.items("/documents")[1]["id"],
            "cross_reference_id": admin.items("/cross-references")[0]["id"],
            "member_id": spare.member.id,
            "key_id": spare.key.id,
        }

    return furnish


@pytest.fixture
def files_holding():
    def find(home: Path, text: str):
        stored = [path for path in (home / "files").rglob("*") if path.is_file()]
        return [path for path in stored if text.encode() in path.read_bytes()]

    return find
