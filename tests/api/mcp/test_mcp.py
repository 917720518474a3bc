"""Through the official client: the installed command on stdio, and the REST server on loopback."""

import asyncio
import os
import secrets
import socket
import subprocess
import sys
import threading
from pathlib import Path

import httpx2
import pytest
import uvicorn
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from evigraph.api.mcp import research
from evigraph.api.server.app import create_app
from evigraph.graph.workspaces import researches
from evigraph.research.saved.files import lock_of


def test_on_stdio_it_lists_its_tools_and_researches_a_file_with_progress(graph, write):
    memo = write("memo.md", "# Memo\n\nThe budget for Project Heron is €4.2 million.")
    variables = {"EVIGRAPH_HOME": str(graph.settings.home), "EVIGRAPH_EXTRACTOR": "fast"}
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name("evigraph")),
        args=["mcp", "--workspace", graph.settings.workspace],
        env=os.environ | variables,
        cwd=memo.parent,
    )
    messages = []

    async def note(progress, total, message):
        messages.append(message)

    async def use():
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            arguments = {"instruction": "What is the budget?", "file_paths": [str(memo)], "scope": "quick"}
            report = await client.call_tool("research_document", arguments, progress_callback=note)
            while "next" in report.structured_content:  # on a busy machine
                report = await client.call_tool("get_research", {"id": report.structured_content["id"]})
            return tools, report, await client.call_tool("calculate", {"expression": "1/0"})

    tools, report, failed = asyncio.run(use())

    assert tools.keys() >= {"ask", "search", "check", "graph_traverse", "run_report", "compare_documents"}
    assert tools["graph_traverse"].input_schema["properties"]["hops"]["default"] == 3
    assert "€4.2 million" in report.structured_content["report"]
    assert messages
    assert failed.is_error and "cannot be worked out" in failed.content[0].text


@pytest.fixture(scope="module")
def address(open_workspace):
    operator = open_workspace()
    config = uvicorn.Config(create_app(operator._graph.database, operator.settings), log_level="warning")
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()


def call(address, graph, role, *calls):
    key = graph.create_key(graph.add_member(f"{role} {len(graph.members())}", role).id)

    async def use():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {key.secret}"}, timeout=300) as http,
            Client(streamable_http_client(address, http_client=http)) as client,
        ):
            return [await client.call_tool(*each) for each in calls]

    return asyncio.run(use())


def test_over_http_a_key_sees_its_own_workspace_and_no_path(address, graph, write, company):
    memo = write("memo.md", "# Memo\n\nThe budget for Project Heron is €4.2 million.")
    graph.ingest(memo)
    asked = {"instruction": "Summarise"}

    found, checked, by_reader = call(
        address,
        graph,
        "reader",
        ("search", {"query": "budget of Project Kestrel"}),
        ("check", {"claim": "The budget for Project Heron is €9 million.", "documents": ["memo.md"]}),
        ("research_document", asked),
    )
    by_path, by_url = call(
        address,
        graph,
        "editor",
        ("research_document", asked | {"file_paths": [str(memo)]}),
        ("research_document", asked | {"urls": [str(memo)]}),
    )

    assert [hit["document"] for hit in found.structured_content["hits"]] == ["memo.md"]
    assert str(memo) not in found.content[0].text
    assert checked.structured_content["verdict"] == "contradicts"
    assert "needs the role editor" in by_reader.content[0].text
    assert "no path on the server is read" in by_path.content[0].text
    assert "is no URL" in by_url.content[0].text


def test_over_http_nothing_is_answered_without_a_key(address):
    assert httpx2.post(address, json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).status_code == 401


def test_a_research_that_outlasts_its_call_gives_an_id_by_which_it_is_fetched(
    address, graph, write, open_workspace, monkeypatch
):
    graph.ingest(write("memo.md", "# Memo\n\nThe budget for Project Heron is €4.2 million."))
    may_go_on, conduct = threading.Event(), research.conduct
    monkeypatch.setattr(research, "conduct", lambda *a, **named: may_go_on.wait() and conduct(*a, **named))
    monkeypatch.setattr(research, "SECONDS_TO_WAIT", 0)

    [begun] = call(
        address, graph, "editor", ("research_document", {"instruction": "Budget", "scope": "quick"})
    )
    fetch = ("get_research", {"id": begun.structured_content["id"]})
    [early] = call(address, graph, "reader", fetch)
    may_go_on.set()
    monkeypatch.setattr(research, "SECONDS_TO_WAIT", 280)
    [done], [foreign] = (call(address, each, "reader", fetch) for each in (graph, open_workspace()))

    assert all("get_research" in each.structured_content["next"] for each in (begun, early))
    assert "€4.2 million" in done.structured_content["report"] and foreign.is_error
    assert [each.member for each in graph.researches()] == ["editor 0"]


def test_a_research_whose_process_has_ended_is_reported_as_cut_off(address, graph):
    id = secrets.token_hex(16)
    researches.create(graph._graph, id, "Why?", scope="quick")
    dying = "import filelock, os, sys; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); os._exit(0)"
    subprocess.run(
        [sys.executable, "-c", dying, lock_of(graph.settings, id, research.JOB).lock_file], check=True
    )

    [fetched] = call(address, graph, "reader", ("get_research", {"id": id}))

    assert "cut off" in fetched.content[0].text and graph.saved_research(id).state == "failed"


def test_over_http_versions_are_corrected_by_editors_and_drafts_and_follow_ups_are_answered(
    address, graph, write
):
    graph.ingest(
        write("old.md", "The ferry fare is £4."), write("new.md", "A ferry ticket costs £6. Dogs ride free.")
    )
    decision = ("supersede", {"old": "old.md", "new": "new.md"})
    follow_up = {
        "question": "and dogs?",
        "history": [{"question": "What does a ferry ticket cost?", "answer": "£6"}],
    }

    [refused] = call(address, graph, "reader", decision)
    decided, answered, checked = call(
        address,
        graph,
        "editor",
        decision,
        ("ask", follow_up),
        ("check_draft", {"text": "The ferry fare is £4."}),
    )

    assert refused.is_error
    assert [each["is_current"] for each in decided.structured_content["versions"]] == [True, False]
    assert "Dogs ride free" in answered.structured_content["text"]
    assert checked.structured_content["statements"][0]["is_out_of_date"]
