"""No good document, and nothing that people decided about one, is lost by an accident in the folder."""

import json
import os
import shutil
from email.message import EmailMessage

import pytest

FERRY, BRIDGE, TRAM = "The ferry leaves at noon.", "The bridge is closed.", "The tram is late."
POLICY = "Staff may claim a hotel room on trips. Taxis need a receipt. Flights are booked by the office."
DRAFT = "Nobody travels any more, as all meetings are held by video."


def changes(outcomes):
    return {each.name: each.status for each in outcomes if each.status != "unchanged"}


def names(graph):
    return sorted(each.name for each in graph.documents())


def decided(graph):
    health = {each.document: each for each in graph.health()}
    return {
        name: (each.tags, each.reviewer and each.reviewer.name, bool(each.reviewed))
        for name, each in health.items()
        if each.tags or each.reviewer or each.reviewed
    }


def approve(graph, file):
    graph.tag(file, add="approved")
    graph.assign_reviewer(file, "Ida")
    graph.mark_reviewed(file)
    return ["approved"], "Ida", True


@pytest.mark.parametrize("unmounted", ["share", "share/hr"])
def test_the_documents_of_a_folder_that_lost_all_its_files_stay_until_that_is_confirmed(
    graph, write, tmp_path, unmounted
):
    for name, text in {"share/a.txt": FERRY, "share/hr/b.txt": BRIDGE, "share/hr/old/c.txt": TRAM}.items():
        write(name, text)
    graph.ingest(tmp_path / "share")
    folder = tmp_path / unmounted
    shutil.rmtree(folder)
    write(f"{unmounted}/NOT_MOUNTED.txt", "The share is not mounted.")

    for _ in range(2):  # the second time, the marker is a document
        [held] = [each for each in graph.sync() if each.error]
        assert f"--confirm-gone {folder}" in held.error
        assert names(graph) == ["NOT_MOUNTED.txt", "a.txt", "b.txt", "c.txt"]

    removed = changes(graph.sync(confirm_gone=folder))
    assert removed == dict.fromkeys(["b.txt", "c.txt", *["a.txt"] * (unmounted == "share")], "removed")
    assert changes(graph.sync()) == {}


def test_decisions_follow_a_document_that_leaves_its_name_to_another(graph, write, tmp_path):
    policy = write("policy.txt", POLICY)
    graph.ingest(tmp_path)
    approval = approve(graph, policy)

    policy.rename(tmp_path / "policy-old.txt")
    write("policy.txt", POLICY + " Trains are second class.")
    assert changes(graph.sync()) == {"policy-old.txt": "updated", "policy.txt": "added"}
    assert decided(graph) == {"policy-old.txt": approval}

    write("policy.txt", POLICY)
    write("policy-old.txt", POLICY + " Trains are second class.")
    graph.ingest(tmp_path)
    assert decided(graph) == {"policy.txt": approval}


@pytest.mark.parametrize("how", ["sync", "folder", "file"])
def test_decisions_follow_a_rename_with_a_small_edit(graph, write, tmp_path, how):
    policy = write("policy.txt", POLICY)
    graph.ingest(tmp_path)
    approval = approve(graph, policy)

    policy.unlink()
    files = write("travel.txt", POLICY.replace("office", "clerk")), write("draft.txt", DRAFT)
    graph.sync() if how == "sync" else graph.ingest(*([tmp_path] if how == "folder" else files))

    assert (names(graph), decided(graph)) == (["draft.txt", "travel.txt"], {"travel.txt": approval})


def test_a_review_lapses_with_its_text_and_all_decisions_go_with_their_document(graph, write):
    policy = write("policy.txt", POLICY)
    graph.ingest(policy)
    approval = approve(graph, policy)

    graph.ingest(write("policy.txt", POLICY.replace("office", "clerk")))
    assert decided(graph) == {"policy.txt": approval}
    graph.ingest(write("policy.txt", DRAFT))
    assert decided(graph) == {"policy.txt": (["approved"], "Ida", False)}

    graph.remove(policy)
    assert graph.query("MATCH (d:Decision {workspace: $workspace}) RETURN d") == []


@pytest.mark.parametrize("how", ["sync", "ingest"])
def test_a_folder_that_is_moved_and_left_as_a_link_is_one_folder(graph, write, tmp_path, how):
    folder = write("e/a.txt", FERRY).parent
    write("e/b.txt", BRIDGE)
    write("e/c.private.txt", TRAM)
    graph.ingest(folder, exclude="*.private.*")
    graph.tag("b.txt", add="roads")

    folder.rename(tmp_path / "new")
    folder.symlink_to(tmp_path / "new")
    write("new/b.txt", DRAFT)
    graph.sync() if how == "sync" else graph.ingest(folder)

    tags = {each.key: each.tags for each in graph.documents()}
    assert tags == {str(tmp_path / "new/a.txt"): [], str(tmp_path / "new/b.txt"): ["roads"]}
    assert [each.key for each in graph.folders()] == [str(tmp_path / "new")]
    assert changes(graph.sync()) == {}


def message(number):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Message-ID"] = (
        "ida@corp.test",
        f"Note {number}",
        f"<{number}@corp.test>",
    )
    mail.set_content(f"{FERRY}\n{BRIDGE}\nThis is note {number}.\n")
    return mail.as_string()


def test_the_wreck_of_a_file_does_not_replace_its_last_version(graph, write, tmp_path):
    mailbox = "".join(f"From ida Mon Mar  3 10:00:00 2025\n{message(number)}\n" for number in range(3))
    second = mailbox.index("Note 1")
    table = "Project,Budget\nHeron,4200\nKestrel,5100\n"
    good = {"a.eml": message(9), "b.mbox": mailbox, "c.mbox": mailbox, "d.csv": table, "e.csv": table}
    good |= {"f.csv": table, "g.html": f"<html><p>{FERRY}</p></html>"}
    wrecks = {
        "a.eml": message(9)[:-20],
        "b.mbox": mailbox[: mailbox.index("This is note 1")],
        "c.mbox": mailbox[:second],
        "d.csv": "<!DOCTYPE html><html><body>Sign in to go on.</body></html>",
        "e.csv": table[:-3],
        "f.csv": "502 Bad Gateway",
        "g.html": "<html><head><title>503 Service Unavailable</title></head><body>Try later.</body></html>",
    }
    for name, text in good.items():
        write(name, text)
    graph.ingest(tmp_path)
    before = graph.query(
        versions := "MATCH (d:Document {workspace: $workspace}) RETURN d.sha256 ORDER BY d.key"
    )

    for name, text in wrecks.items():
        write(name, text)
    assert changes(graph.sync()) == dict.fromkeys(wrecks, "failed")
    assert graph.query(versions) == before
    assert sorted(each.name for each in graph.failures() if "--force" in each.error) == list(wrecks)

    for name, text in good.items():
        write(name, text)
    write("b.mbox", mailbox[: mailbox.rindex("From ida")])
    write("e.csv", table.removesuffix("Kestrel,5100\n"))
    assert changes(graph.sync()) == {"Note 2.eml": "removed", "e.csv": "updated"}
    assert changes(graph.ingest(write("a.eml", wrecks["a.eml"]), force=True)) == {"a.eml": "updated"}
    assert graph.failures() == []


def test_a_folder_whose_name_is_not_utf_8_is_synced_and_can_be_named(graph, tmp_path):
    folder = tmp_path / os.fsdecode(b"B\xfccher")
    try:
        folder.mkdir()
    except OSError:
        pytest.skip("This file system takes only UTF-8.")
    (folder / "a.txt").write_text(FERRY)
    graph.ingest(folder)
    (folder / "b.txt").write_text(BRIDGE)

    assert changes(graph.sync()) == {"b.txt": "added"}
    assert changes(graph.sync(folder)) == {}
    assert graph.search("ferry", folder=folder, mode="keyword")
    assert changes(graph.remove(folder / "a.txt")) == {"a.txt": "removed"}
    assert graph.forget_folder(folder)


def test_a_file_that_is_named_like_a_record_is_a_document_beside_it(graph, write, tmp_path):
    write("r.jsonl", json.dumps({"id": "x.txt", "text": FERRY}))
    file = write("r.jsonl#x.txt", BRIDGE)

    assert changes(graph.ingest(tmp_path)) == {"x.txt": "added", "r.jsonl#x.txt": "added"}
    assert changes(graph.sync()) == {}
    file.unlink()
    assert changes(graph.sync()) == {"r.jsonl#x.txt": "removed"}


def test_a_folder_that_is_mounted_again_is_synced_as_before(graph, write, tmp_path):
    share = write("share/a.txt", FERRY).parent
    write("share/b.txt", BRIDGE)
    write("share/c.txt", TRAM)
    graph.ingest(share)
    share.rename(tmp_path / "away")
    assert changes(graph.sync()) == {"share": "failed"}

    (tmp_path / "away").rename(share)
    (share / "c.txt").unlink()

    assert changes(graph.sync()) == {"c.txt": "removed"}
