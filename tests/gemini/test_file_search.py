import json
from dataclasses import replace

import pytest

from evigraph.providers.llm.client import Client
from evigraph.providers.llm.messages import Request

STORE = "fileSearchStores/ours"


class Google:
    """The routes of File Search. An upload is indexed at the first poll."""

    def __init__(self, address):
        self.address, self.has_store, self.documents, self.uploads = address, False, {}, []

    def __call__(self, request):
        path = request.path.partition("?")[0].removeprefix("/v1beta/")
        if request.command == "DELETE":
            assert "force=True" in request.path
            self.has_store &= path != STORE
            self.documents.pop(path, None)
            return 200, {}
        if path == "fileSearchStores":
            self.has_store = True
            return 200, {"name": STORE}
        if path.endswith(":uploadToFileSearchStore"):
            self.uploads.append(json.loads(request.content)["customMetadata"][0])
            return 200, b"", {"x-goog-upload-url": f"{self.address}/bytes"}
        name = f"{STORE}/documents/{len(self.uploads)}"
        if path == "/bytes":
            self.documents[name] = (self.uploads[-1]["string_value"], request.content.decode())
            return 200, {"name": f"{STORE}/upload/operations/1"}, {"x-goog-upload-status": "final"}
        return 200, {"done": True, "response": {"documentName": name}}

    def retrieving(self, words):
        chunks = [
            {
                "retrievedContext": {
                    "text": text[5:],
                    "customMetadata": [{"key": "document", "stringValue": id}],
                }
            }
            for id, text in self.documents.values()
            if words in text
        ]
        return 200, {
            "candidates": [{"finishReason": "STOP", "groundingMetadata": {"groundingChunks": chunks}}]
        }


@pytest.fixture
def google(stand_in, monkeypatch):
    monkeypatch.setattr("evigraph.providers.llm.stores.SECONDS_BETWEEN_POLLS", 0)
    monkeypatch.setattr(stand_in, "other_routes", Google(stand_in.settings["gemini_base_url"]))
    return stand_in.other_routes


def test_the_store_follows_the_workspace_and_seeds_its_searches(google, open_keyed, stand_in, write):
    graph = open_keyed(file_search=True)
    ferry, pump = (
        write("ferry.txt", "The ferry leaves at noon."),
        write("pump.txt", "Voss Ltd makes the Tern pump."),
    )
    graph.ingest(ferry, pump, yes=True)
    graph.ingest(write("ferry.txt", "The ferry leaves at dawn."), pump)
    assert sorted(text for _, text in google.documents.values()) == [ferry.read_text(), pump.read_text()]
    assert len(google.uploads) == 3

    stand_in.script = lambda call: google.retrieving("Tern pump")
    assert graph.search("When is the boat?", mode="vector")[0].document == "pump.txt"
    stand_in.script = lambda call: stand_in.error(400, "INVALID_ARGUMENT")
    assert graph.search("When is the boat?")[0].document == "ferry.txt"
    assert len(stand_in.calls_to("retrieve")) == 2

    stand_in.script = lambda call: None
    open_keyed(graph.settings.workspace).remove("pump.txt")  # with File Search turned off since
    assert [text for _, text in google.documents.values()] == [ferry.read_text()]
    graph.delete_workspace(graph.settings.workspace)
    assert not google.has_store


def test_a_recorded_reply_gives_its_excerpts(keyed, stand_in, recorded):
    stand_in.script = lambda call: recorded("file_search_grounding")

    reply = Client(keyed()).generate(replace(Request.of("retrieve", None, {"query": "France"}), store=STORE))

    assert [excerpt.text[:32] for excerpt in reply.excerpts] == ["Paris is the capital of France. "]
    assert STORE in json.dumps(stand_in.calls[0].body["tools"])


def test_a_store_that_is_gone_is_made_again_and_a_failed_delete_blocks_no_add(
    google, open_keyed, stand_in, write
):
    graph = open_keyed(file_search=True)
    graph.ingest(write("ferry.txt", "The ferry leaves at noon."), yes=True)
    google.has_store, google.documents = False, {}

    def route(request):
        if request.command == "DELETE":
            return stand_in.error(400, "FAILED")
        if not google.has_store and STORE in request.path:
            message = "You do not have permission to access the file search store ours or it may not exist."
            return 403, {"error": {"code": 403, "status": "PERMISSION_DENIED", "message": message}}
        return google(request)

    stand_in.other_routes = route
    graph.ingest(write("ferry.txt", "The ferry leaves at dawn."), write("pump.txt", "Voss Ltd makes pumps."))

    assert sorted(text for _, text in google.documents.values()) == [
        "The ferry leaves at dawn.",
        "Voss Ltd makes pumps.",
    ]
