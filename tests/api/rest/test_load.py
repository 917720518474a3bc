from concurrent.futures import ThreadPoolExecutor

CLIENTS = 20
BOOKKEEPING = ('"Job', '"ApiKey"', '"RESULTED_IN"')


def minutes(edition):
    return {
        f"{number}.md": f"# Minutes {number}\n\nAna Ruiz works at Acme Corp. Ana Ruiz reports to John Smith. "
        f"The budget for Project Heron is €{number + edition} million."
        for number in range(1, 5)
    }


def test_twenty_clients_read_and_ask_while_their_documents_are_replaced(join, snapshot, monkeypatch):
    monkeypatch.setattr("evigraph.ingest.pipeline.PASSAGES_A_TRANSACTION", 1)
    editor = join()
    editor.upload(minutes(1))
    readers = [join("reader", editor.graph) for _ in range(CLIENTS)]
    document, entity = (editor.items(path)[0]["id"] for path in ("/documents", "/entities"))
    undisturbed = snapshot_of_documents(snapshot, editor.graph)

    def read(client):
        for path in (f"/documents/{document}", f"/entities/{entity}"):
            assert client.get(f"/v1{path}").status_code in (200, 404)  # the second during a commit
        replies = [client.get(f"/v1/{path}") for path in ("documents", "findings", "contradictions")]
        replies.append(client.post("/v1/search", json={"query": "Heron budget", "mode": "hybrid"}))
        replies.append(client.post("/v1/ask", json={"question": "Who does Ana Ruiz report to?"}))
        return [reply.status_code for reply in replies]

    jobs = [editor.submit(minutes(edition)) for edition in (2, 3, 1)]
    with ThreadPoolExecutor(CLIENTS) as threads:
        statuses = {status for each in threads.map(read, readers) for status in each}

    assert statuses == {200}
    assert [editor.finished(job)["state"] for job in jobs] == ["done"] * 3
    assert snapshot_of_documents(snapshot, editor.graph) == undisturbed


def snapshot_of_documents(snapshot, graph):
    return [row for row in snapshot(graph) if not any(label in row for label in BOOKKEEPING)]
