import time


def finished(client, research):
    deadline = time.monotonic() + 300
    while not (state := client.read(f"/research/{research['id']}"))["finished"]:
        assert time.monotonic() < deadline, state
        time.sleep(0.1)
    return state


def test_a_research_runs_in_the_background_and_gives_its_report_in_each_format(furnished):
    admin, _ = furnished()

    queued = admin.post("/v1/research", json={"kind": "documents", "instruction": "Where do they conflict?"})

    assert queued.status_code == 202
    done = finished(admin, queued.json())
    assert (done["state"], len(done["report"]["contradictions"])) == ("completed", 1)
    page = admin.get(f"/v1/research/{done['id']}/report", params={"format": "html"})
    assert page.headers["Content-Type"].startswith("text/html") and "€5.1M" in page.text


def test_a_url_is_never_taken_for_a_path_and_a_failure_says_why(join, write):
    editor, secret = join("editor"), write("secret.txt", "The safe's code is 4711.")

    failed = finished(
        editor, editor.post("/v1/research", json={"instruction": "Read", "urls": [str(secret)]}).json()
    )

    assert (failed["state"], editor.items("/documents", status="ready")) == ("failed", [])
    assert "no document to research" in failed["error"]
    assert editor.get(f"/v1/research/{failed['id']}/report").status_code == 409
