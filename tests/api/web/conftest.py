"""A signed-in client for what the server renders, and real Chromium for what needs a browser."""

import itertools
import re
import shutil
import socket
import threading
import time

import pytest
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright
from selectolax.lexbor import LexborHTMLParser

from evigraph.api.server.app import create_app

MILLISECONDS_OF_PATIENCE = 120_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
member_numbers = itertools.count()


def new_key(graph, role):
    member = graph.add_member(f"{role} {next(member_numbers)}", role)
    return member, graph.create_key(member.id)


def is_a_fault(message):
    """Chromium logs the status of a refused form as an error."""
    return message.type == "error" and not re.search(r"status of (409|422)", message.text)


class Visitor(TestClient):
    """A new member, signed in. Paths leave out /app."""

    def __init__(self, app, graph, role):
        super().__init__(app, base_url="http://testserver/app")
        self.graph = graph
        self.member, self.key = new_key(graph, role)
        self.post("/sign-in", data={"key": self.key.secret}, follow_redirects=False)
        self.csrf = self.page("/nowhere", status=404).css_first("meta[name=csrf]").attributes["content"]

    def page(self, path, /, status=200, **parameters):
        """Parsed: use `.css`, `.css_first` and `.text()`. A link's own address will do as `path`."""
        return self._parsed(self.get(path.removeprefix("/app"), params=parameters or None), status)

    def submit(self, path, /, status=200, **fields):
        """Send a form, and give the page that it leads to."""
        return self._parsed(self.post(path.removeprefix("/app"), data={"csrf": self.csrf} | fields), status)

    def form(self, path, action=None, /):
        """A function that sends that page's form, with its hidden fields as they were rendered."""
        form = self.page(path).css_first(f"main form[action$='{action or path}']")
        hidden = {each.attributes["name"]: each.attributes["value"] for each in form.css("[type=hidden]")}
        return lambda status=200, **fields: self.submit(form.attributes["action"], status, **hidden | fields)

    def _parsed(self, reply, status):
        assert reply.status_code == status, reply.text[-1500:]
        return LexborHTMLParser(reply.text)


@pytest.fixture(scope="session")
def make_site(open_workspace, running_vendors):
    def make(**settings):
        settings = running_vendors.addresses | settings  # whatever key a member enters
        operator = open_workspace(**{"requests_per_minute": 10**6, "workers": 1} | settings)
        return create_app(operator._graph.database, operator.settings)

    return make


@pytest.fixture(scope="session")
def site(make_site):
    """Its jobs run only while there is a `live_server`."""
    return make_site()


@pytest.fixture(scope="session")
def visit(site, open_workspace):
    """`visit(graph, role)`. Without a graph, in a new workspace."""

    def new_visitor(graph=None, role="admin", site=site):
        return Visitor(site, graph or open_workspace(), role)

    return new_visitor


@pytest.fixture(scope="package")
def live_server(make_site):
    """Its address, without /app. An app starts only once, and this may be set up for each file."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(make_site(), log_config=None, timeout_graceful_shutdown=5))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        assert server.started
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


# Not for the session: while Playwright runs, no other test in this thread can start an event loop.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        places = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
        program = next(filter(None, map(shutil.which, places)), None)
        if program is None:
            pytest.skip("Chromium is not installed. `playwright install chromium` fetches it.")
        expect.set_options(timeout=MILLISECONDS_OF_PATIENCE)
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, live_server):
    """`browse(graph, "/documents")` gives a signed-in Playwright page. A console error fails the test."""
    contexts, errors = [], []

    def open_page(graph, path="/", role="admin", **options):
        contexts.append(chromium.new_context(base_url=live_server, reduced_motion="reduce", **options))
        contexts[-1].set_default_timeout(MILLISECONDS_OF_PATIENCE)
        if graph is not None:
            key = new_key(graph, role)[1].secret
            contexts[-1].request.post("/app/sign-in", form={"key": key}, max_redirects=0)
        page = contexts[-1].new_page()
        page.on("console", lambda message: is_a_fault(message) and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"/app{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
