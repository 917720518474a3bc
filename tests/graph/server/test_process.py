import json
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import psutil
import pytest

from evigraph.api import DatabaseError, Evigraph
from evigraph.graph import database, derived
from evigraph.graph.server.process import ManagedServer


def test_the_server_listens_on_loopback_alone_and_keeps_its_password_private(managed_server, settings):
    connections = ManagedServer(settings).process().net_connections()

    listening = [
        each.laddr.ip for each in connections if each.status in (psutil.CONN_LISTEN, psutil.CONN_NONE)
    ]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1", "127.0.0.1"]
    assert stat.S_IMODE(managed_server.password_file.stat().st_mode) == 0o600


def test_browser_is_served(managed_server):
    with urlopen(managed_server.browser) as page:
        assert b"Neo4j Browser" in page.read()


@pytest.mark.long
def test_two_commands_start_one_server_which_comes_back_whole_after_a_kill_in_mid_ingest(
    managed_server, command, write, tmp_path, snapshot, monkeypatch
):
    home = tmp_path / "a second home"
    with Evigraph(home=home, extractor="fast") as graph:
        try:
            with ThreadPoolExecutor(2) as threads:
                starts = list(
                    threads.map(lambda _: command("db", "start", "--json", EVIGRAPH_HOME=str(home)), "ab")
                )
            [bolt] = {json.loads(start.stdout)["bolt"] for start in starts}
            assert bolt != managed_server.bolt

            graph.ingest(write("note.txt", "The ferry of Acme Corp leaves at noon."))
            second = write("staff.txt", "Ana Ruiz works at Acme Corp.")
            graph.ingest(second)
            undisturbed = snapshot(graph)
            graph.remove(second)

            with monkeypatch.context() as patch, pytest.raises(DatabaseError, match="run this again"):
                patch.setattr(database, "SECONDS_OF_RETRIES", 0)
                patch.setattr(derived, "_link", lambda *_: ManagedServer(graph.settings).process().kill())
                graph.close()
                graph.ingest(second)
            graph.close()

            assert [hit.document for hit in graph.search("Acme", mode="keyword")] == ["note.txt"]
            assert [outcome.status for outcome in graph.ingest(second)] == ["added"]
            assert snapshot(graph) == undisturbed
        finally:
            assert graph.db_stop()
        assert not graph.db_status().running
