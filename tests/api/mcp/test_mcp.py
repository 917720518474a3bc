"""Through the official client: the installed command on stdio, and the REST server on loopback."""

import asyncio
import os
import socket
import sys
import threading
from pathlib import Path

import httpx2
import pytest
import uvicorn
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from evigraph.api.rest.app import create_app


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
            return tools, report, await client.call_tool("calculate", {"expression": "1/0"})

    tools, report, failed = asyncio.run(use())

    assert tools.keys() >= {"ask", "search", "check", "graph_traverse", "run_report", "compare_documents"}
    assert tools["graph_traverse"].input_schema["properties"]["hops"]["default"] == 3
    assert "€4.2 million" in report.structured_content["report"]
    assert "Synthesising" in messages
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
    key = graph.create_key(graph.add_member(role, role).id)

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
    research = {"instruction": "Summarise"}

    found, checked, by_reader = call(
        address,
        graph,
        "reader",
        ("search", {"query": "budget of Project Kestrel"}),
        ("check", {"claim": "The budget for Project Heron is €9 million.", "documents": ["memo.md"]}),
        ("research_document", research),
    )
    by_path, by_url = call(
        address,
        graph,
        "editor",
        ("research_document", research | {"file_paths": [str(memo)]}),
        ("research_document", research | {"urls": [str(memo)]}),
    )

    assert [hit["document"] for hit in found.structured_content["hits"]] == ["memo.md"]
    assert str(memo) not in found.content[0].text
    assert checked.structured_content["verdict"] == "contradicts"
    assert "needs the role editor" in by_reader.content[0].text
    assert "no path on the server is read" in by_path.content[0].text
    assert "is no URL" in by_url.content[0].text


def test_over_http_nothing_is_answered_without_a_key(address):
    assert httpx2.post(address, json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).status_code == 401
