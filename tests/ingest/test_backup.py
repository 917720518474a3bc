import json
import shutil
import stat
import threading
from zipfile import ZipFile

import pytest

from evigraph.api import ConflictError, DatabaseError, NotFoundError, UnreadableError
from evigraph.core import progress
from evigraph.graph.backup import loading
from evigraph.graph.workspaces.jobs import unfinished_jobs
from evigraph.graph.workspaces.keys import key_holder
from evigraph.ingest.inbox import home_id, submit_urls
from evigraph.providers import vault
from evigraph.providers.cache import ModelCache, Owner
from evigraph.providers.llm.ledger import Ledger
from evigraph.providers.prices import Usage

CHARTER = "# Project Heron Charter\n\nDate: 3 March 2025\n\nThe budget for Project Heron is €4.2 million.\n"
REPORT = "// Names\n// Of documents.\nMATCH (d:Document {workspace: $workspace}) RETURN d.name"
EVERY_TYPE = """
MATCH (w:Workspace {workspace: $name})
CREATE (w)-[:`OF A LATER RELEASE` {since: date('2025-03-03')}]->(:Unheard:`Of yet` {
  id: 'x', workspace: $name, name: 'x\\n"é"', nothing: [], whole: 1.0, large: 9007199254740993, bytes: $bytes,
  utc: datetime('2025-03-03T10:00:00.123456789Z'), offset: datetime('2025-03-03T10:00+05:30'),
  zoned: datetime('2025-07-03T10:00[Europe/Berlin]'), local: localdatetime('2025-03-03T10:00'),
  times: [time('10:00+01:00')], clock: localtime('10:00'), span: duration('P1M2DT3.5S'),
  place: point({latitude: 54.3, longitude: 10.1})
})
"""
AS_NEO4J_SEES_IT = """
MATCH (n:Unheard {workspace: $workspace}) UNWIND keys(n) AS key
RETURN key, valueType(n[key]), toStringOrNull(n[key]) ORDER BY key
"""


@pytest.fixture(scope="module")
def kept(open_elsewhere, tmp_path_factory, snapshot):
    """A workspace in a home that has a neighbour, its backup, and what it was like."""
    folder = tmp_path_factory.mktemp("kept")
    graph = open_elsewhere()
    home, name = graph.settings.home, graph.settings.workspace
    (folder / "charter.md").write_text(CHARTER, encoding="utf-8")
    graph.ingest(folder / "charter.md")
    graph.tag("charter.md", ["approved"])
    graph.search("What does Heron cost?", mode="keyword")
    graph.save_report("names", REPORT)
    graph._graph.database.run(EVERY_TYPE, name=name, bytes=b"\0\xff")
    Ledger(home, name).begin("answer", "a model").end("STOP", Usage(10, 5), 0.25)
    Ledger(home, "neighbour").begin("answer", "the neighbour's model").end("STOP", Usage(1, 1), 1.0)
    ModelCache(home, Owner("neighbour", "document", "version")).put({"key": b"the neighbour's text"})
    graph.key = graph.create_key(graph.add_member("Ida Voss").id).secret
    graph.token = vault.encrypt(graph.settings, "a vendor's key")
    graph.file, graph.before = folder / "backup.zip", snapshot(graph)
    graph.db_backup(graph.file, only=name)
    yield graph
    graph._graph.database.run("MATCH (n:Unheard) DETACH DELETE n")


def stored_files(graph):
    folder = graph.settings.workspace_folder
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def arrivals(graph):
    return [file.stat().st_mtime_ns for file in graph.settings.workspace_folder.glob("*/*.original")]


def rewritten(file, target, change):
    with ZipFile(file) as source, ZipFile(target, "w") as copy:
        members = {name: source.read(name) for name in source.namelist()}
        manifest = json.loads(members.pop("manifest.json"))
        change(manifest, members)
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            copy.writestr(name, content)


def test_everything_comes_back_in_another_home(kept, open_elsewhere, snapshot):
    values = kept.query(AS_NEO4J_SEES_IT)
    kept._graph.database.run("MATCH (n {workspace: $name}) DETACH DELETE n", name=kept.settings.workspace)
    graph = open_elsewhere(kept.settings.workspace)

    graph.db_restore(kept.file)

    assert snapshot(graph) == kept.before
    assert graph.query(AS_NEO4J_SEES_IT) == values
    assert stored_files(graph) == stored_files(kept)
    assert arrivals(graph) == arrivals(kept)
    assert (graph.costs(), graph.activity()) == (kept.costs(), kept.activity())
    assert graph.report("names") == [{"d.name": "charter.md"}]
    assert key_holder(graph._graph, kept.key).name == "Ida Voss"
    assert vault.decrypt(graph.settings, kept.token) == "a vendor's key"
    assert [len(graph.search("budget", mode=mode)) for mode in ("vector", "keyword")] == [1, 1]


def test_a_backup_is_private_and_holds_nothing_of_workspaces_that_were_left_out(kept):
    with ZipFile(kept.file) as archive:
        assert not [name for name in archive.namelist() if b"neighbour" in archive.read(name)]
    assert stat.S_IMODE(kept.file.stat().st_mode) == 0o600


def test_nothing_is_overwritten_unasked(kept, snapshot):
    kept.tag("charter.md", ["newer"])
    Ledger(kept.settings.home, kept.settings.workspace).begin("answer", "a model").end("STOP", Usage(), 0.5)

    with pytest.raises(ConflictError, match="exists"):
        kept.db_backup(kept.file)
    with pytest.raises(ConflictError, match=f"{kept.settings.workspace}. Add --replace"):
        kept.db_restore(kept.file)
    assert kept.document("charter.md").tags == ["approved", "newer"]

    kept.db_restore(kept.file, replace=True)
    assert snapshot(kept) == kept.before
    assert [each.cost for each in kept.costs()] == [0.75]
    assert ModelCache(kept.settings.home).get(["key"])


def test_a_home_with_a_secret_of_its_own_can_read_what_either_encrypted(kept, open_elsewhere, graph):
    graph.add_member("Someone else")
    other = open_elsewhere(kept.settings.workspace)
    own, signature = vault.encrypt(other.settings, "its own"), vault.sign(other.settings, "link", "")

    other.db_restore(kept.file, replace=True)

    assert [vault.decrypt(other.settings, each) for each in (own, kept.token)] == [
        "its own",
        "a vendor's key",
    ]
    assert vault.sign(other.settings, "link", "") == signature
    assert len(graph.members()) == 1


def test_a_secret_that_is_a_setting_stays_out_and_is_asked_for(graph, open_elsewhere, tmp_path, caplog):
    graph.add_member("Ida Voss")
    name, secret = graph.settings.workspace, "s" * 32
    open_elsewhere(name, secret_key=secret).db_backup(tmp_path / "b.zip", only=name)

    open_elsewhere(name).db_restore(tmp_path / "b.zip", replace=True)

    assert "home/secret.key" not in ZipFile(tmp_path / "b.zip").namelist()
    assert "another EVIGRAPH_SECRET_KEY" in caplog.text


CHANGES = {
    "newer evigraph": lambda manifest, members: manifest.update(schema=manifest["schema"] + 1),
    "made by a newer": lambda manifest, members: manifest.update(layout=2),
    "what its manifest lists": lambda manifest, members: members.pop("home/ledger.sqlite"),
    "none of its workspaces": lambda manifest, members: manifest.update(workspaces=["another"]),
    "no place in a home": lambda _, members: members.update({"home/../x": members.pop("home/secret.key")}),
    "is damaged": lambda manifest, members: members.update({"graph.jsonl": members["graph.jsonl"][:-9]}),
}


@pytest.mark.parametrize("cause", CHANGES)
def test_a_file_that_is_newer_or_not_whole_changes_nothing(kept, tmp_path, snapshot, cause):
    rewritten(kept.file, tmp_path / "b.zip", CHANGES[cause])

    with pytest.raises(UnreadableError, match=cause):
        kept.db_restore(tmp_path / "b.zip", replace=True)
    assert snapshot(kept) == kept.before


def test_a_cut_file_or_a_changed_byte_changes_nothing(kept, tmp_path, snapshot):
    whole = kept.file.read_bytes()
    with ZipFile(kept.file) as archive:
        places = [each.header_offset + 60 + len(each.filename) for each in archive.infolist()]
    damaged = [whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :] for place in places]

    for content in [b"", whole[: len(whole) // 2], whole[100:], *damaged]:
        (tmp_path / "b.zip").write_bytes(content)
        with pytest.raises(UnreadableError, match=r"b\.zip is damaged"):
            kept.db_restore(tmp_path / "b.zip", replace=True)
    assert snapshot(kept) == kept.before


def test_a_restore_that_was_stopped_says_so_and_is_simply_run_again(kept, monkeypatch, snapshot, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loading, "_placed", stop)
        kept.db_restore(kept.file, replace=True)

    for refused in (lambda: kept.search("budget"), kept.rebuild, lambda: kept.db_backup(tmp_path / "b.zip")):
        with pytest.raises(DatabaseError, match="restore"):
            refused()
    kept.db_restore(kept.file)
    assert snapshot(kept) == kept.before


def test_a_writer_waits_until_the_backup_is_made_and_a_reader_does_not(kept, tmp_path, snapshot):
    tagging = threading.Thread(target=kept.tag, args=("charter.md", ["meanwhile"]))
    seen = []

    def meddle(task):
        if task.description == "Backing up the graph" and not tagging.ident:
            tagging.start()
            tagging.join(0.3)
            seen.append(kept.document("charter.md").tags)

    with progress.listening(meddle):
        made = kept.db_backup(tmp_path / "all.zip")
    tagging.join()

    assert seen == [["approved"]]
    assert kept.document("charter.md").tags == ["approved", "meanwhile"]
    assert kept.settings.workspace in made.workspaces
    assert b'"meanwhile"' not in ZipFile(tmp_path / "all.zip").read("graph.jsonl")
    kept.db_restore(kept.file, replace=True)


def test_a_job_that_waited_is_taken_by_the_new_home(open_elsewhere, tmp_path):
    old = open_elsewhere()
    name = old.settings.workspace
    old.add_member("Ida Voss")
    job = submit_urls(old._graph, old.settings, "Ida Voss", ["http://127.0.0.1/a.txt"], {"force": False})
    old.db_backup(tmp_path / "b.zip", only=name)
    shutil.rmtree(old.settings.home)
    new = open_elsewhere(name)

    new.db_restore(tmp_path / "b.zip", replace=True)

    assert unfinished_jobs(new._graph, home_id(new.settings)) == [(name, job.id)]
    assert len(stored_files(new)) == 1
    new.delete_workspace(name)


def test_an_unknown_workspace_is_named_and_leaves_no_file(kept, tmp_path):
    with pytest.raises(NotFoundError, match="no workspace nobody's"):
        kept.db_backup(tmp_path / "b.zip", only="nobody's")
    assert not list(tmp_path.iterdir())


def test_a_key_that_was_revoked_since_stays_revoked(open_elsewhere, tmp_path):
    graph = open_elsewhere()
    member = graph.add_member("Ida", "reader")
    lost, kept = graph.create_key(member.id), graph.create_key(member.id)
    graph.db_backup(tmp_path / "backup.zip", only=graph.settings.workspace)
    graph.revoke_key(lost.id)

    graph.db_restore(tmp_path / "backup.zip", replace=True)

    assert [bool(key_holder(graph._graph, each.secret)) for each in (lost, kept)] == [False, True]
