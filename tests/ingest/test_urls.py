"""Names go to a stub, and connections only to the tests' own loopback servers."""

import gzip
import time

import pytest

from evigraph.api import Evigraph, ProviderError, UsageError
from evigraph.core.settings import load_settings
from evigraph.ingest.sources.gathering import gather
from evigraph.ingest.sources.spool import Spool
from evigraph.providers import addresses
from evigraph.providers.addresses import AddressGuard
from evigraph.providers.web import fetch

PAGE = "<p>The ferry leaves at noon.</p>"


def guard(allowed=""):
    return AddressGuard.of(load_settings(allowed_addresses=allowed))


@pytest.fixture
def lookups(monkeypatch):
    """Every name leads to loopback."""
    hosts = []
    monkeypatch.setattr(addresses, "resolve", lambda host: hosts.append(host) or ["127.0.0.1"])
    return hosts


def test_the_guard_passes_only_public_addresses_and_those_allowed():
    private = ["127.0.0.1", "0.0.0.0", "10.1.2.3", "169.254.1.1", "100.64.0.1", "224.0.0.1", "::1", "fd00::1"]
    disguised = ["::ffff:10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::1", "::10.1.2.3", "fec0::1"]

    assert [each for each in private + disguised if guard().passes(each)] == []
    assert guard().passes("93.184.216.34") and guard().passes("2606:2800:220:1::1")
    assert [each for each in private if guard("10.0.0.0/8, ::1").passes(each)] == ["10.1.2.3", "::1"]
    with pytest.raises(UsageError, match=r"10\.0\.0\.0/99"):
        guard("10.0.0.0/99")


def test_a_name_is_refused_if_any_of_its_addresses_is_private(monkeypatch):
    monkeypatch.setattr(addresses, "resolve", lambda host: ["93.184.216.34", "10.1.2.3"])

    with pytest.raises(ProviderError, match="private or loopback"):
        guard().addresses_of("both.test")


def test_each_redirect_is_checked_and_the_checked_address_is_the_one_connected_to(serve, lookups):
    inner = serve(lambda request: request.reply("secret"))
    outer = serve(
        lambda request: request.reply(status=302, Location=f"http://inner.test:{inner.server_port}")
    )
    url = f"http://outer.test:{outer.server_port}/"

    with pytest.raises(ProviderError, match=r"inner\.test is a private"):
        fetch(url, guard("outer.test"), 60, 1000)

    assert (lookups, inner.requests) == (["outer.test", "inner.test"], [])
    assert outer.requests[0].headers["Host"] == f"outer.test:{outer.server_port}"
    assert fetch(url, guard("127.0.0.0/8"), 60, 1000).content == b"secret"


def drip(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\n" + (b"\r\n" if request.path == "/body" else b"Slow: "))
    while True:
        request.wfile.write(b"x")
        time.sleep(0.02)


@pytest.mark.parametrize("path", ["/headers", "/body"])
def test_a_server_that_drips_is_cut_off(serve, path):
    with pytest.raises(ProviderError, match=r"longer than 0\.2 seconds"):
        fetch(serve(drip).url + path, None, 0.2, 10**6)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"status": 404}, "answers 404 Not Found"),
        ({"status": 302, "Location": "/again"}, "redirects more than 10 times"),
        ({"status": 302, "Location": "file:///notes.txt"}, "not http or https"),
        ({"Content_Length": "2000000"}, "limit of 1 MB"),
        ({"body": gzip.compress(bytes(2_000_000)), "Content_Encoding": "gzip"}, "limit of 1 MB"),
        ({"body": "half", "Content_Length": "8"}, "cannot be fetched"),
    ],
)
def test_a_bad_response_is_refused_with_its_cause(serve, reply, cause):
    with pytest.raises(ProviderError, match=cause):
        fetch(serve(lambda request: request.reply(**reply)).url, None, 60, 10**6)


def test_the_response_tells_the_type_and_nothing_is_left_on_disk(serve, settings, tmp_path):
    replies = {
        "/about": {"Content_Type": "text/html; charset=utf-8"},
        "/login.pdf": {"Content_Type": "text/html"},
        "/raw/notes%201.md": {"Content_Type": "text/plain"},
        "/get?id=1": {"Content_Disposition": 'attachment; filename="../plan.docx"'},
        "/get?id=2": {"body": "%PDF-1.7", "Content_Type": "application/octet-stream"},
        "/film": {"Content_Type": "video/mp4"},
    }
    server = serve(lambda request: request.reply(**replies[request.path]))

    with Spool(tmp_path) as spool:
        found = gather([server.url + path for path in replies], settings, spool).documents
        assert list(tmp_path.iterdir()) == []

    names = ["about.html", "login.pdf.html", "notes 1.md", "plan.docx", "get.pdf", "film"]
    assert [each.name for each in found] == names
    assert "video/mp4" in found[-1].error


def test_a_url_is_ingested_under_a_key_without_its_login_and_follows_the_page(graph, serve):
    pages = [PAGE]
    server = serve(lambda request: request.reply(pages[-1], Content_Type="text/html"))
    url = server.url.replace("//", "//ana:hunter2@") + "/ferries#top"

    [added], [unchanged] = graph.ingest(url), graph.ingest(url)
    pages.append(PAGE.replace("noon", "one"))
    [updated] = graph.ingest(url)

    assert [each.status for each in (added, unchanged, updated)] == ["added", "unchanged", "updated"]
    assert graph.document(f"{server.url}/ferries").name == "ferries.html"
    assert server.requests[0].headers["Authorization"].startswith("Basic ")


def test_extract_takes_urls_and_files_in_order(serve, settings, write):
    server = serve(lambda request: request.reply(PAGE, Content_Type="text/html"))
    given = [f"{server.url}/a", write("b.txt", "The bridge is shut."), "ftp://127.0.0.1/c.txt"]

    page, file, other = Evigraph(home=settings.home, extractor="fast", workers=1).extract(*given)

    assert (page.passages[0]["text"], file.name) == ("The ferry leaves at noon.", "b.txt")
    assert "http:// or https://" in other.error
