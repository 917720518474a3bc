"""Google's client library, against a stand-in for Drive on loopback."""

import hashlib
import io
import json
import re
from urllib.parse import parse_qsl, urlsplit

import docx
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from evigraph.api import Evigraph
from evigraph.ingest.sources.drive import drive_key
from evigraph.providers.drive import FOLDER

FERRY, BRIDGE, TRAM = "The ferry leaves at noon.", "The bridge is closed.", "The tram is late."
DOC = "application/vnd.google-apps.document"


class StandIn:
    """It gives two items a page, so that every list is paged."""

    def __init__(self):
        self.files, self.contents, self.log, self.downloads = {}, {}, [], []
        self.oldest_token, self.valid_access, self.listings = 0, 0, 0
        self.is_member = True  # of the shared drive, if the files are in one

    def put(self, id, parent="top", text=None, **fields):
        file = self.files.setdefault(id, {"id": id, "name": f"{id}.txt", "mimeType": "text/plain"})
        file.update(parents=[parent], modifiedTime=file.get("modifiedTime", "0"), **fields)
        if text is not None:
            self.contents[id] = text
            file["modifiedTime"] = str(len(self.log))
            if file["mimeType"] != DOC:
                file["md5Checksum"] = hashlib.md5(text.encode()).hexdigest()
        self.log.append(id)

    def delete(self, id):
        del self.files[id]
        self.log.append(id)

    def __call__(self, request):
        address = urlsplit(request.path)
        if address.path == "/token":
            request.rfile.read(int(request.headers["Content-Length"]))
            status, body = 200, {"access_token": f"access-{self.valid_access}", "expires_in": 3600}
        elif request.headers["Authorization"] != f"Bearer access-{self.valid_access}":
            status, body = refusal(401, "authError")
        else:
            status, body = self.answer(
                address.path.removeprefix("/drive/v3/"), dict(parse_qsl(address.query))
            )
        request.reply(json.dumps(body) if isinstance(body, dict) else body, status)

    def answer(self, route, query):
        start = int(query.get("pageToken", 0))
        if "driveId" in query and not self.is_member:
            return refusal(403, "teamDriveMembershipRequired")
        if route == "changes/startPageToken":
            self.valid_access += 1  # as if an hour had passed
            return 200, {"startPageToken": str(len(self.log))}
        if route == "changes":
            return refusal(410, "expired") if start < self.oldest_token else (200, self.changes(start))
        if route == "files":
            self.listings += 1
            parent = re.fullmatch(r"'(\w+)' in parents and trashed = false", query["q"])[1]
            files = [
                each
                for each in self.files.values()
                if each["parents"] == [parent] and not each.get("trashed")
                if "driveId" not in each or query.get("includeItemsFromAllDrives") == "true"
            ]
            more = {"nextPageToken": str(start + 2)} if files[start + 2 :] else {}
            return 200, {"files": [only_asked(each, query) for each in files[start : start + 2]], **more}
        return self.one_file(route.split("/")[1], route.endswith("/export"), query)

    def one_file(self, id, is_export, query):
        if id not in self.files:
            return refusal(404, "notFound")
        if query.get("alt") != "media":
            return 200, only_asked(self.files[id], query)
        self.downloads.append(id)
        if self.contents[id] == "too large":
            return refusal(403, "exportSizeLimitExceeded")
        return 200, as_docx(self.contents[id]) if is_export else self.contents[id]

    def changes(self, start):
        changes = [
            {"fileId": id, "file": self.files[id]} if id in self.files else {"fileId": id, "removed": True}
            for id in self.log[start : start + 2]
        ]
        token = "nextPageToken" if self.log[start + 2 :] else "newStartPageToken"
        return {"changes": changes, token: str(start + len(changes))}


def only_asked(file, query):
    return {name: value for name, value in file.items() if name in re.findall(r"\w+", query["fields"])}


def refusal(status, reason):
    return status, {
        "error": {"code": status, "message": reason, "errors": [{"reason": reason, "message": reason}]}
    }


def as_docx(text):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


@pytest.fixture
def drive():
    drive = StandIn()
    drive.put("top", "root", name="Team", mimeType=FOLDER)
    return drive


@pytest.fixture
def access(drive, serve, write):
    """The settings that lead to the stand-in, with a user's key file or another."""
    server = serve(drive)

    def settings(**key):
        key = key or {"client_id": "id", "client_secret": "hunter2", "refresh_token": "hunter2"}
        file = write("key.json", json.dumps(key | {"token_uri": f"{server.url}/token"}))
        return {"drive_credentials": file, "drive_base_url": server.url}

    return settings


def changes(outcomes):
    return {each.name: each.status for each in outcomes if each.status != "unchanged"}


def test_a_drive_folder_is_ingested_and_then_follows_the_changes(drive, access, open_workspace, snapshot):
    graph = open_workspace(**access())
    drive.put("sub", name="Sub", mimeType=FOLDER)
    drive.put("away", "root", name="Away", mimeType=FOLDER)
    drive.put("skip", name="Private", mimeType=FOLDER)
    for id, parent in {
        "a": "top",
        "b": "top",
        "c": "top",
        "d": "sub",
        "e": "away",
        "f": "skip",
        "g": "top",
    }.items():
        drive.put(id, parent, f"The {id} train is late.")
    drive.put("doc", text=FERRY, name="Plan", mimeType=DOC)
    drive.put("film", name="film.mp4", mimeType="video/mp4")

    first = graph.ingest("drive:top", exclude="Private")
    assert changes(first) == dict.fromkeys(
        ["a.txt", "b.txt", "c.txt", "d.txt", "g.txt", "Plan.docx"], "added"
    )
    drive.downloads, drive.listings = [], 0
    assert (changes(graph.sync()), drive.downloads, drive.listings) == ({}, [], 0)

    drive.put("doc", text=BRIDGE)
    drive.put("a", name="renamed.txt")
    drive.put("b", trashed=True)
    drive.delete("c")
    drive.put("sub", "root")
    drive.put("away", "top")

    removed = dict.fromkeys(["b.txt", "c.txt", "d.txt"], "removed")
    assert (
        changes(graph.sync())
        == {"Plan.docx": "updated", "renamed.txt": "updated", "e.txt": "added"} | removed
    )
    assert [each.key for each in graph.documents()] == ["drive:a", "drive:doc", "drive:e", "drive:g"]
    assert sorted(drive.downloads) == ["a", "doc", "e"]
    assert "hunter2" not in "".join(snapshot(graph))


def test_an_expired_token_loses_no_change_and_a_lost_folder_deletes_nothing(drive, access, open_workspace):
    graph = open_workspace(**access())
    drive.put("a", text=FERRY)
    drive.put("b", text=BRIDGE)
    graph.sync("https://drive.google.com/drive/folders/top?usp=sharing")  # only its id is used

    drive.delete("a")
    drive.put("huge", text="too large", name="Huge", mimeType=DOC)
    drive.oldest_token = len(drive.log)
    assert changes(graph.sync()) == {"a.txt": "removed", "Huge.docx": "failed"}
    assert "at most 10 MB" in graph.failures()[0].error
    drive.put("huge", text=TRAM)
    assert changes(graph.retry()) == {"Huge.docx": "added"}

    drive.delete("b")
    drive.delete("huge")
    assert "suddenly empty" in graph.sync()[0].error
    drive.delete("top")
    assert "no such file or folder" in graph.sync()[0].error
    assert len(graph.documents()) == 2


def test_a_service_account_signs_in_and_a_bad_key_file_is_named(drive, access, settings):
    def extract(**options):
        [preview] = Evigraph(home=settings.home, extractor="fast", workers=1, **options).extract("drive:a")
        return preview

    drive.put("a", text=FERRY)
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = access(type="service_account", client_email="reader@corvane.example", private_key=key.decode())

    assert extract(**account).passages[0]["text"] == FERRY
    assert "is not the key file" in extract(**access(type="service_account")).error
    assert "Set EVIGRAPH_DRIVE_CREDENTIALS" in extract().error


def test_a_folder_in_a_shared_drive_is_followed_with_or_without_membership(drive, access, open_workspace):
    graph = open_workspace(**access())
    drive.put("top", "root", driveId="team")
    drive.put("a", text=FERRY, driveId="team")
    drive.is_member = False
    assert changes(graph.ingest("drive:top")) == {"a.txt": "added"}

    for is_member, id in ((False, "b"), (True, "c"), (True, "d"), (False, "e")):
        drive.is_member, drive.listings = is_member, 0
        drive.put(id, text=f"The {id} train is late.", driveId="team")
        assert changes(graph.sync()) == {f"{id}.txt": "added"}
        assert bool(drive.listings) == (id != "d")


def test_files_that_fewer_may_open_than_their_folder_are_left_out_and_listed(
    drive, access, open_workspace, caplog
):
    graph, team = open_workspace(**access()), ["ada", "ben", "staff"]
    drive.put("top", "root", permissionIds=team)
    drive.put("open", text=FERRY, permissionIds=[*team, "guest"])
    drive.put("pay", text=BRIDGE, permissionIds=["ada", "ben"])
    drive.put("board", name="Board", mimeType=FOLDER, permissionIds=team, inheritedPermissionsDisabled=True)
    drive.put("deal", "board", TRAM, permissionIds=team)

    assert changes(graph.ingest("drive:top")) == {"open.txt": "added"}
    assert drive.downloads == ["open"]
    assert "Board/deal.txt (drive:deal), pay.txt (drive:pay)" in caplog.text

    drive.put("open", permissionIds=["ada"])
    assert changes(graph.sync()) == {"open.txt": "removed"}
    graph.ingest("drive:open")
    drive.put("board", inheritedPermissionsDisabled=False)
    assert changes(graph.sync()) == {"deal.txt": "added"}

    for file in drive.files.values():  # the folder is shared further, which Drive reports for no file
        file["permissionIds"] = [*file["permissionIds"], "cy"]
    assert changes(graph.sync()) == {}
    assert [each.name for each in graph.documents()] == ["deal.txt", "open.txt"]


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("docs.google.com/document/u/1/d/A-1_b/edit?tab=t.0", "drive:A-1_b"),
        ("docs.google.com/a/corvane.example/spreadsheets/d/A1/edit#gid=0", "drive:A1"),
        ("drive.google.com/file/u/0/d/A1/view", "drive:A1"),
        ("drive.google.com/open?id=A1&usp=drive_fs", "drive:A1"),
        ("drive.google.com/a/corvane.example/open?authuser=1&id=A1", "drive:A1"),
        ("drive.google.com/drive/u/2/mobile/folders/A1", "drive:A1"),
        ("docs.google.com/document/d/e/2PACX-1/pub", None),  # published, and open to all
        ("docs.google.com.corvane.example/document/d/A1", None),
    ],
)
def test_drives_addresses_are_known_in_all_their_forms(address, key):
    assert drive_key(f"https://{address}") == key


def test_a_folder_within_a_followed_one_has_its_excludes(drive, access, open_workspace):
    graph = open_workspace(**access())
    drive.put("sub", name="Sub", mimeType=FOLDER)
    drive.put("a", "sub", FERRY)
    drive.put("b", "sub", BRIDGE, name="b.private.txt")
    drive.put("c", "sub", TRAM)
    graph.ingest("drive:top", exclude=["*.private.*", "Sub/c.txt"])

    graph.ingest("drive:sub")
    graph.sync()

    assert [each.name for each in graph.documents()] == ["a.txt"]
