import json
import logging

import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from evigraph.api import DatabaseError
from evigraph.core.logs import JsonLines
from evigraph.graph.database import Database

TOKEN = "a token for the operator"


@pytest.fixture(scope="module")
def watched(make_app):
    return make_app(metrics_token=TOKEN)


def scraped(app):
    reply = TestClient(app).get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    samples = [each for family in text_string_to_metric_families(reply.text) for each in family.samples]
    return reply.text, {(each.name, *each.labels.values()): each.value for each in samples}


def logged(caplog):
    return [json.loads(JsonLines().format(record)) for record in caplog.records]


def test_the_metrics_are_for_the_operator_alone(app, watched, join):
    assert join().get("/metrics").status_code == 404
    assert join(app=watched).get("/metrics").status_code == 401
    assert TestClient(watched).get("/metrics").status_code == 401


def test_requests_are_counted_and_logged_by_route_without_what_was_asked(watched, join, caplog):
    client = join(app=watched)
    caplog.set_level(logging.INFO, "evigraph")

    reply = client.get("/v1/reports/merger-plans", params={"about": "merger"})
    client.request("MERGER", "/merger")

    text, values = scraped(watched)
    assert values["evigraph_http_requests_total", "GET", "/v1/reports/{name}", "404"] == 1
    assert values["evigraph_http_requests_total", "other", "other", "404"] == 1
    assert values["evigraph_database_up",] == 1 <= values["evigraph_workspaces",]
    assert ("evigraph_jobs", "queued") in values
    line = next(each for each in logged(caplog) if each.get("request") == reply.headers["X-Request-Id"])
    assert (line["workspace"], line["member"]) == (client.member.workspace, client.member.id)
    assert client.member.workspace not in text
    for private in ("merger", client.key.secret, TOKEN):
        assert private not in (text + str(logged(caplog))).lower()


def test_the_metrics_say_when_the_database_is_down(watched, monkeypatch):
    def unreachable(*arguments, **options):
        raise DatabaseError("Neo4j is unreachable.")

    monkeypatch.setattr(Database, "session", unreachable)

    assert scraped(watched)[1]["evigraph_database_up",] == 0


def test_a_fault_is_logged_by_its_place_and_not_by_its_words(graph, caplog):
    text = "the merger is off"
    for fault in (lambda: int(text), lambda: graph._graph.database.run("RETURN date($text)", text=text)):
        try:
            fault()
        except (ValueError, DatabaseError) as error:
            logging.getLogger("evigraph.test").error("The job %s failed: %s", 7, error, exc_info=error)
    logging.getLogger("a.library").warning(f"Could not send {text}")

    lines = logged(caplog)

    assert (len(lines), lines[0]["message"]) == (3, "The job 7 failed: ValueError")
    assert "test_observing.py" in lines[0]["traceback"][0]
    assert "merger" not in str(lines)
