"""Against a provider on loopback, which checks the client's secret and PKCE as a real one does."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from fastapi.testclient import TestClient
from joserfc import jwt
from joserfc.jwk import ECKey

from evigraph.api import UsageError

KEY = ECKey.generate_key("P-256", {"kid": "one"})
CLIENT = "Basic " + base64.b64encode(b"evigraph:the-secret").decode()


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        discovery = {
            f"{name}_endpoint": f"{issuer}/{name}" for name in ("authorization", "token", "userinfo")
        }
        discovery |= {"issuer": issuer, "jwks_uri": f"{issuer}/keys"}
        discovery["id_token_signing_alg_values_supported"] = ["ES256"]
        replies = {"/keys": {"keys": [KEY.as_dict(private=False)]}, "/userinfo": self.server.userinfo}
        self.reply(200, replies.get(self.path, discovery))

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked, claims, key = self.server.codes.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        given = (self.headers["Authorization"], proof.decode().rstrip("="), form["redirect_uri"])
        if given != (CLIENT, asked["code_challenge"], asked["redirect_uri"]):
            return self.reply(400, {"error": "invalid_grant"})
        now = int(time.time())
        usual = {"iss": self.server.issuer, "aud": "evigraph", "sub": "7", "iat": now, "exp": now + 60}
        token = jwt.encode({"alg": "ES256", "kid": "one"}, usual | {"nonce": asked["nonce"]} | claims, key)
        return self.reply(200, {"access_token": "a", "token_type": "Bearer", "id_token": token})

    def reply(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        server.issuer, server.codes, server.userinfo = f"http://127.0.0.1:{server.server_port}", {}, {}
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def sign_on(make_site, provider):
    """Go to the provider, and come back as someone with these claims."""
    site = make_site(oidc_issuer=provider.issuer, oidc_client_id="evigraph", oidc_client_secret="the-secret")

    def go_and_return(key=KEY, state=None, **claims):
        client = TestClient(site, base_url="http://testserver/app")
        sent = client.get("/sign-in/provider", params={"next": "/app/compare"}, follow_redirects=False)
        asked = dict(parse_qsl(urlsplit(sent.headers["location"]).query))
        provider.codes["code"] = (asked, claims, key)
        returned = {"code": "code", "state": state or asked["state"]}
        return client, client.get(asked["redirect_uri"], params=returned)

    return go_and_return


@pytest.fixture
def maria(graph):
    address = f"maria.{secrets.token_hex(4)}@example.org"
    graph.add_member(address, "editor")
    return {"sub": secrets.token_hex(8), "email": address.upper(), "email_verified": True}


def test_a_member_signs_on_by_their_address_and_is_out_once_they_are_removed(sign_on, maria, graph):
    client, reply = sign_on(**maria)

    assert reply.url.path == "/app/compare"
    assert f"editor · {graph.settings.workspace}" in reply.text
    graph.remove_member(maria["email"])
    graph.add_member(maria["email"])
    assert "single sign-on" in client.get("/").text


@pytest.mark.parametrize(
    ("flaw", "message"),
    [
        ({"email_verified": False}, "has not verified"),
        ({"email": "nobody@example.org"}, "No member is linked to that account"),
        ({"state": "another"}, "began in another window"),
        ({"nonce": "another"}, "did not work"),
        ({"aud": "another"}, "did not work"),
        ({"iss": "http://127.0.0.1/another"}, "did not work"),
        ({"exp": 1}, "did not work"),
        ({"key": ECKey.generate_key("P-256")}, "did not work"),
    ],
)
def test_nobody_is_signed_in_on_a_reply_with_a_flaw(sign_on, maria, flaw, message):
    client, reply = sign_on(**maria | flaw)

    assert message in reply.text
    assert client.get("/").url.path == "/app/sign-in"


def test_an_address_that_the_token_lacks_is_taken_from_the_same_subjects_user_info(sign_on, maria, provider):
    provider.userinfo = maria | {"sub": "8"}
    assert sign_on(sub=maria["sub"])[1].status_code == 503
    provider.userinfo = maria
    assert sign_on(sub=maria["sub"])[1].url.path == "/app/compare"


def test_okta_says_only_in_its_user_info_that_an_address_is_verified(sign_on, maria, provider):
    thin = {"sub": maria["sub"], "email": maria["email"]}

    provider.userinfo = maria | {"email": "another@example.org"}
    assert sign_on(**thin)[1].status_code == 403
    provider.userinfo = maria
    assert sign_on(**thin)[1].url.path == "/app/compare"


def test_entra_verifies_no_address_so_a_key_links_the_account_once(sign_on, maria, provider, graph):
    provider.userinfo = {"sub": maria["sub"], "email": maria["email"]}
    entra, key = provider.userinfo | {"tid": "ours"}, graph.create_key(maria["email"])
    client, asking = sign_on(**entra)
    assert "has not verified" in asking.text and client.get("/").url.path == "/app/sign-in"
    assert "unknown or revoked" in client.post("/sign-in/link", data={"key": "evg_0"}).text

    for _ in range(2):
        assert client.post("/sign-in/link", data={"key": key.secret}).url.path == "/app/"

    assert sign_on(**entra | {"email": "renamed@example.org"})[1].url.path == "/app/compare"
    assert sign_on(**entra | {"tid": "another"})[1].status_code == 403
    [linked] = [each for each in graph.keys(key.member) if each.id != key.id]
    graph.revoke_key(linked.id)
    assert client.get("/").url.path == "/app/sign-in" and sign_on(**entra)[1].status_code == 403
    assert sign_on(**entra, xms_edov=False)[1].status_code == 403
    assert sign_on(**entra, xms_edov=True)[1].url.path == "/app/compare"


def test_an_address_that_passes_to_another_account_does_not_take_the_membership_along(sign_on, maria):
    assert sign_on(**maria)[1].url.path == "/app/compare"

    assert sign_on(**maria | {"sub": "a successor"})[1].status_code == 403


def test_a_key_links_nothing_without_a_visit_to_the_provider(visit, graph):
    visitor = visit(graph)
    visitor.cookies.clear()

    assert visitor.post("/sign-in/link", data={"key": visitor.key.secret}).status_code == 403


def test_a_member_of_two_workspaces_chooses_among_those_alone(sign_on, maria, open_workspace):
    second, foreign = open_workspace(), open_workspace()
    second.add_member(maria["email"], "reader")

    def choose(graph):
        client, offer = sign_on(**maria)
        assert offer.text.count('name="workspace"') == 2
        return client.post("/sign-in/workspace", data={"workspace": graph.settings.workspace})

    assert f"reader · {second.settings.workspace}" in choose(second).text
    assert choose(foreign).status_code == 403


def test_half_a_configuration_is_refused_at_the_start(make_site, provider):
    with pytest.raises(UsageError, match="EVIGRAPH_OIDC_CLIENT_ID"):
        make_site(oidc_issuer=provider.issuer)
