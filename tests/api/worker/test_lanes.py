import threading

import pytest

from evigraph.api import DatabaseError
from evigraph.api.worker.lanes import run_in_lanes
from evigraph.core.settings import load_settings

WITH_BROKER = {"broker_url": "redis://127.0.0.1"}  # which nothing here connects to


def test_workspaces_go_side_by_side_and_each_keeps_its_order():
    waiting, both_begun, ended = [("a", "1"), ("a", "2"), ("b", "3")], threading.Barrier(2), []

    def run(workspace, id):
        if id != "2":
            both_begun.wait(30)
        ended.append(id)
        waiting.remove((workspace, id))

    run_in_lanes(load_settings(**WITH_BROKER), waiting.copy, run, threading.Event())

    assert sorted(ended) == ["1", "2", "3"]
    assert ended.index("1") < ended.index("2")


def test_an_error_comes_out_only_when_the_other_lanes_have_ended():
    has_failed, ended = threading.Event(), []

    def run(workspace, id):
        if workspace == "a":
            has_failed.set()
            raise DatabaseError("Neo4j is unreachable.")
        has_failed.wait(30)
        threading.Event().wait(0.05)
        ended.append(id)

    with pytest.raises(DatabaseError):
        run_in_lanes(load_settings(**WITH_BROKER), lambda: [("a", "1"), ("b", "2")], run, threading.Event())
    assert "2" in ended
