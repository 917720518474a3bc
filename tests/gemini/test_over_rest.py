import time

from fastapi.testclient import TestClient

from evigraph.api.server.app import create_app

NOTE = {"files": ("note.md", "Ana Ruiz works at Acme Corp.")}


def test_an_admin_agrees_before_an_upload_goes_to_gemini(open_keyed, stand_in, server, tmp_path):
    # A home of its own, so that no other server takes its jobs.
    access = (
        {"neo4j_uri": server.bolt, "neo4j_password": server.password_file.read_text()}
        if server.managed
        else {}
    )
    graph = open_keyed(home=tmp_path, **access)
    editor, admin = (
        {"Authorization": f"Bearer {graph.create_key(graph.add_member(role, role).id).secret}"}
        for role in ("editor", "admin")
    )
    with TestClient(create_app(graph._graph.database, graph.settings), headers=admin) as client:

        def upload(**fields):
            address = client.post("/v1/uploads", files=NOTE, data=fields).headers["Location"]
            while not (job := client.get(address).json())["finished"]:
                time.sleep(0.1)
            return job

        assert client.post("/v1/uploads", files=NOTE, data={"yes": True}, headers=editor).status_code == 403
        assert "goes to Google" in upload()["error"]
        assert stand_in.calls == []

        assert upload(yes=True, max_cost=1)["outcomes"] == {"added": 1}
        answer = client.post("/v1/ask", json={"question": "Where does Ana Ruiz work?"}).json()

        assert (answer["method"], answer["citations"][0]["document"]) == ("gemini", "note.md")
        assert [each["purpose"] for each in client.get("/v1/costs").json()["items"]] == ["answer", "extract"]
