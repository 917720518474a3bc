"""Walks the OpenAPI document, so a new route is tested as soon as it exists."""

import json
import re

import pytest
from fastapi.testclient import TestClient

PUBLIC = {"health", "ready", "get_shared_research"}
FOR_EDITORS = {"upload_files", "ingest_urls", "cancel_job", "tag_document", "remove_document"}
FOR_EDITORS |= {"save_report", "delete_report", "start_research", "delete_research"}
FOR_EDITORS |= {"merge_entities", "split_entity", "split_entity_in_document", "undo_entity_decision"}
FOR_EDITORS |= {"settle_review_cases", "review_cross_reference", "supersede", "undo_supersede"}
FOR_EDITORS |= {"change_upkeep", "mark_departed", "unmark_departed"}
FOR_EDITORS |= {"draft_research", "validate_prompt", "improve_prompt", "favourite_research", "share_research"}
FOR_EDITORS |= {"unshare_research", "set_provider_key", "remove_provider_key"}
FOR_EDITORS |= {"save_matrix", "delete_matrix", "review_cell"}
# The research that the tests have is on documents, and so these find it in the wrong state.
FOR_PANELS = {"approve_research", "confirm_research", "retry_research", "enhance_research"}
FOR_EDITORS |= FOR_PANELS
# They take a body, and change nothing.
READING_POSTS = {
    *("search", "ask", "ask_streamed", "ask_agent", "use_tool", "query", "query_as_graph", "match_names"),
    *("run_report", "run_report_as_graph", "download_report", "get_report_cypher", "check", "check_draft"),
    "matrix",
}
# The tests' server has several workspaces.
REFUSED = {"query", "query_as_graph"}
# None of the documents has an earlier version.
REFUSALS = dict.fromkeys(REFUSED, 403) | dict.fromkeys(FOR_PANELS, 409) | {"list_latest_changes": 404}
# Nor has any a requirement, and so none will do as a regulation.
REFUSALS |= {"matrix": 422, "save_matrix": 422}
FOR_ADMINS = {
    *("list_members", "add_member", "change_member", "remove_member"),
    *("list_keys", "create_key", "revoke_key"),
    *("get_activity", "list_public_links"),
}
FOR_ADMINS |= {"run_alerts", "list_rules", "add_rule", "remove_rule", "list_shared_deliveries"}
FOR_ADMINS |= {f"{verb}_shared_channel" for verb in ("add", "test", "retry", "remove")}
FOR_ADMINS |= {"list_shared_channels"}
# They touch only what is the caller's own, and so a reader may use them.
PERSONAL = {
    *("get_alert", "mark_alert", "mark_alerts_read", "subscribe", "unsubscribe"),
    *("send_digest", "schedule_digest", "stop_digest"),
    *("add_channel", "test_channel", "retry_channel", "remove_channel"),
}
ROLES = ["reader", "editor", "admin"]


class Operation:
    def __init__(self, document, path, method):
        self.path, self.method, self.described = path, method, document["paths"][path][method]
        self.name = self.described["operationId"]
        self.content = self.described.get("requestBody", {}).get("content", {})
        reference = re.search(r'schemas/(\w+)"', json.dumps(self.content.get("application/json")))
        self.body = reference and document["components"]["schemas"][reference[1]]

    def id_names(self):
        """Wherever it takes an id: in the path, the query or the body."""
        names = [each["name"] for each in self.described.get("parameters", ())]
        names += self.body["properties"] if self.body else []
        return [name for name in names if name.endswith(("_id", "_ids"))]

    def required_query(self):
        needed = [
            each
            for each in self.described.get("parameters", ())
            if each["in"] == "query" and each["required"]
        ]
        return {
            each["name"]: each["schema"]["examples"][0] for each in needed if not each["name"].endswith("_id")
        }

    def send(self, client, ids):
        ids = {name: ids[name.removesuffix("s")] for name in self.id_names()}
        options = {"params": self.required_query()}
        if self.body:
            options["json"] = dict(self.body["examples"][0])
        elif self.content:
            options["files"] = {
                "file" if self.name == "check_draft" else "files": ("note.txt", "The ferry leaves at noon.")
            }
        for name, id in ids.items():
            if self.body and name in self.body["properties"]:
                options["json"][name] = [id] if name.endswith("s") else id
            elif f"{{{name}}}" not in self.path:
                options["params"][name] = id
        report = "contradictions" if self.name in READING_POSTS or self.method == "get" else "projects"
        path = self.path.format(**ids, name=report, tool="calculate")
        return client.request(self.method, path, **options)


@pytest.fixture(scope="module")
def operations(app):
    document = app.openapi()
    every = [
        Operation(document, path, method) for path in document["paths"] for method in document["paths"][path]
    ]
    assert {each.name for each in every} > PUBLIC | FOR_EDITORS | FOR_ADMINS
    return [each for each in every if each.name not in PUBLIC]


@pytest.fixture(scope="module")
def ours(furnished):
    return furnished()


def least_role(operation):
    return (
        "admin" if operation.name in FOR_ADMINS else "editor" if operation.name in FOR_EDITORS else "reader"
    )


def test_every_route_refuses_a_missing_unknown_or_revoked_key(app, operations, ours, join):
    admin, ids = ours
    revoked, removed = join("admin", admin.graph), join("admin", admin.graph)
    admin.graph.revoke_key(revoked.key.id)
    admin.graph.remove_member(removed.member.name)
    unknown = TestClient(app, headers={"Authorization": "Bearer evg_" + "0" * 64})

    for operation in operations:
        assert operation.described["security"] == [{"key": []}]
        for client in (TestClient(app), unknown, revoked, removed):
            reply = operation.send(client, ids)
            assert (reply.status_code, reply.json()["error"]["code"]) == (401, "unauthorized"), operation.name


def test_every_route_refuses_a_role_that_is_too_low(operations, ours, join):
    admin, ids = ours
    clients = {role: join(role, admin.graph) for role in ROLES}

    for operation in operations:
        assert operation.described["x-role"] == least_role(operation), operation.name
        assert (
            least_role(operation) != "reader"
            or operation.method == "get"
            or operation.name in READING_POSTS | PERSONAL
        )
        for role in ROLES[: ROLES.index(least_role(operation))]:
            assert operation.send(clients[role], ids).status_code == 403, (operation.name, role)


def test_every_route_refuses_another_workspaces_ids_and_takes_its_own(
    operations, ours, furnished, join, snapshot
):
    victim, foreign = ours
    admin, own = furnished()
    clients = {role: join(role, admin.graph) for role in ROLES}
    before = snapshot(victim.graph)
    for name in ("contradictions", "projects"):
        admin.graph.save_matrix(name, ["Which law applies?"])

    for operation in operations:
        for name in {name.removesuffix("s") for name in operation.id_names()}:
            reply = operation.send(admin, own | {name: foreign[name]})
            assert reply.status_code == 404, (operation.name, name)
    # Last come those that delete what the others need.
    for operation in sorted(
        operations,
        key=lambda each: (
            each.method == "delete" and each.name != "undo_supersede",
            each.name == "delete_research",
        ),
    ):
        reply = operation.send(admin if operation.name in PERSONAL else clients[least_role(operation)], own)
        refusal = REFUSALS.get(operation.name)
        assert reply.status_code == refusal if refusal else reply.is_success, (
            operation.name,
            reply.text,
        )
    assert snapshot(victim.graph) == before


def test_no_route_without_ids_shows_another_workspaces_data(operations, ours, join):
    admin, ids = ours
    stranger = join()
    replies = [
        stranger.get(each.path, params=each.required_query())
        for each in operations
        if each.method == "get" and "{" not in each.path
    ]
    replies.append(stranger.post("/v1/search", json={"query": "Project Heron budget"}))
    replies.append(stranger.post("/v1/ask", json={"question": "Who wrote the charter?"}))
    for report in admin.items("/reports"):
        parameters = {each["name"]: "Ortiz" for each in report["parameters"] if each["default"] is None}
        replies.append(stranger.post(f"/v1/reports/{report['name']}/run", json={"parameters": parameters}))

    for reply in replies:
        assert reply.status_code == 200, reply.url
        for secret in ("Heron", "Ortiz", "charter.md", *ids.values()):
            assert secret not in reply.text, reply.url
    assert stranger.read("/statistics")["documents"] == 0


def test_a_key_is_shown_once_and_stored_only_as_a_hash(app, join, snapshot):
    admin = join()
    member = admin.post("/v1/members", json={"name": "Zoë", "role": "editor"}).json()

    key = admin.post("/v1/keys", json={"member_id": member["id"], "name": "laptop"}).json()

    assert (
        TestClient(app).get("/v1/me", headers={"Authorization": f"Bearer {key['secret']}"}).json() == member
    )
    assert key["secret"] not in admin.get("/v1/keys").text + "".join(snapshot(admin.graph))
    assert admin.post("/v1/members", json={"name": "ZOË"}).status_code == 409


def test_a_new_role_holds_for_existing_keys_at_once(join):
    client = join("admin")

    client.graph.set_role(client.member.name, "reader")

    assert client.get("/v1/members").status_code == 403


def test_deleting_a_workspace_deletes_its_members_keys_and_jobs(join, snapshot):
    admin = join()
    admin.upload({"empty.txt": ""})

    admin.graph.delete_workspace(admin.graph.settings.workspace)

    assert admin.get("/v1/me").status_code == 401
    assert snapshot(admin.graph) == []
