import base64
import datetime
import hmac
import html
import ipaddress
import json
import ssl
import threading

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from selectolax.lexbor import LexborHTMLParser

from evigraph.api import ProviderError, UsageError
from evigraph.core.settings import load_settings
from evigraph.insights.alerts.inbox import Alert
from evigraph.insights.alerts.items import Item, line, quoted
from evigraph.insights.alerts.rendering import message_of
from evigraph.providers import addresses
from evigraph.providers.addresses import AddressGuard, RefusedAddressError
from evigraph.providers.channels import connections, plugins, sending
from evigraph.providers.channels.targets import read_target

WRITTEN = "<b>Pay</b> *now* [here](x) <!channel> <at>All</at> {{DATE(1)}} &amp;"
WRITTEN += "\r\nBcc: eve@corvane.example\u2028Zoë"
TITLE = line(WRITTEN)
KEY = b"k" * 32
LINK = f"https://evigraph.corvane.example/app/inbox/{'a' * 32}/open"


@pytest.fixture
def send(tmp_path):
    def send_to(address, kind=None, guard=None, items=1, title=TITLE, **overrides):
        settings = load_settings(home=tmp_path, public_url="https://evigraph.corvane.example/", **overrides)
        quotes = [quoted({"quote": WRITTEN, "document": "memo_2025.md", "document_id": "b" * 32, "page": 3})]
        lines = [Item("New documents", TITLE, "policy", "", quotes, "document", "b" * 32)] * items
        alert = Alert("a" * 32, "alert", title, 20, lines, datetime.datetime.now(), None, None, None)
        sending.send(settings, read_target(address, kind), message_of(settings, alert), KEY, guard)

    return send_to


def test_an_email_has_html_and_text_and_a_title_stays_text_in_both_and_in_the_subject(send, mailbox):
    send("maria@corvane.example", smtp_url=mailbox.url + "&to=operator@corvane.example")

    [mail] = mailbox.mails
    page = LexborHTMLParser(mail.get_body(["html"]).get_content())
    assert "\n" not in TITLE and mail["Subject"] == TITLE
    assert (mail["Bcc"], mailbox.recipients) == (None, ["maria@corvane.example"])
    assert page.css_first("h1").text() == TITLE and not page.css("h1 *, at")
    assert page.css_first("a").attributes["href"] == f"{LINK}/0"
    text = mail.get_body(["plain"]).get_content()
    assert f"“{TITLE}” memo_2025.md, page 3" in text and LINK in text and "font" not in text


def test_an_encoded_word_in_a_title_is_not_decoded_in_the_subject(send, mailbox):
    send(f"{mailbox.url}&to=maria@corvane.example", title="=?utf-8?q?a=0D=0Ab?=")

    assert "a=0D=0Ab" in mailbox.mails[0]["Subject"]


def test_slack_gets_plain_text_blocks_and_only_our_own_link_as_markup(send, receiver):
    send(f"{receiver.url}/services/T1/B2/secret", "slack")

    [[card]] = [each["attachments"] for each in receiver.to("/services/T1/B2/secret")]
    header, section, context = card["blocks"]
    assert header["text"]["type"] == section["text"]["type"] == "plain_text"
    assert html.unescape(header["text"]["text"]) == TITLE and TITLE in html.unescape(section["text"]["text"])
    assert context["elements"][0]["text"] == f"<{LINK}|Open in evigraph>"
    assert "<!channel>" not in receiver.posts[0].content.decode()


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """Teams is always HTTPS. The certificate is made here, and trusted for this test."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=teams")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    host = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate, pem = (
        builder.add_extension(host, False).sign(key, hashes.SHA256()),
        serialization.Encoding.PEM,
    )
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "teams.pem").write_bytes(certificate.public_bytes(pem) + secret)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "teams.pem"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "teams.pem"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "teams.pem")
    return context


class TestOnThePortOfImplicitTls:
    @pytest.fixture
    def mail_tls(self, tls):
        return tls

    def test_mail_goes_by_tls_from_the_start(self, send, mailbox, monkeypatch):
        monkeypatch.setattr(plugins, "IMPLICIT_TLS_PORT", mailbox.port)  # a test cannot listen on 465
        server = mailbox.url.replace("mailto:", "mailtos:")

        send("maria@corvane.example", smtp_url=server)
        send(f"{server}&to=ben@corvane.example")

        assert mailbox.recipients == ["maria@corvane.example", "ben@corvane.example"]


def test_a_slack_workflow_gets_flat_variables_and_its_json_reply_is_a_success(send, receiver):
    send(f"{receiver.url}/triggers/T1/123/secret", "slack")

    [variables] = receiver.to("/triggers/T1/123/secret")
    assert (variables["title"], variables["link"]) == (TITLE.replace("<", "‹"), LINK)
    assert "memo_2025.md" in variables["text"] and "<" not in variables["text"]
    receiver.statuses["/triggers/T1/123/secret"] = 404
    with pytest.raises(ProviderError, match="error 404"):
        send(f"{receiver.url}/triggers/T1/123/secret", "slack")


@pytest.mark.parametrize(
    ("start", "end"),
    [("", "?"), ("/powerautomate/automations/direct/cu/12", "?"), ("/powerautomate", "/?tenantId=t1&")],
)
def test_teams_gets_a_card_of_text_runs_which_know_no_markup(send, receiving, tls, start, end):
    path = f"{start}/workflows/ab12/triggers/manual/paths/invoke{end}api-version=1&sp=%2Ftriggers&sig=s3-cret"
    with receiving(tls) as teams:
        send(f"https://127.0.0.1:{teams.server_port}{path}")

    [post] = teams.posts
    card = post.json["attachments"][0]["content"]
    runs = [run for block in card["body"] for run in block["inlines"]]
    assert post.path == path
    assert {run["type"] for run in runs} == {"TextRun"} and "msteams" not in card
    assert runs[0]["text"] == TITLE.replace("{{", "{ {")
    assert card["actions"][0]["url"] == LINK


def test_a_webhook_gets_json_whose_exact_bytes_are_signed(send, receiver):
    send(f"{receiver.url}/in/a%20b?token=t")

    [post] = receiver.posts
    signed = f"{post.headers['webhook-id']}.{post.headers['webhook-timestamp']}.".encode() + post.content
    assert (
        post.headers["webhook-signature"]
        == f"v1,{base64.b64encode(hmac.digest(KEY, signed, 'sha256')).decode()}"
    )
    assert (post.path, post.json["subject"], post.json["id"]) == ("/in/a%20b?token=t", TITLE, "a" * 32)
    assert post.json["items"][0]["link"] == f"{LINK}/0"


@pytest.mark.parametrize("prefix", ["", "/ntfy"])
def test_ntfy_gets_plain_text_that_opens_the_alert(send, receiver, prefix):
    send(f"{receiver.url}{prefix}/corvane?token=tk_1", "ntfy")

    [post] = receiver.posts
    assert post.path == f"{prefix}/"
    assert (post.json["topic"], post.json["title"]) == ("corvane", TITLE) and TITLE in post.json["message"]
    assert (post.headers["X-Click"], post.headers["Authorization"]) == (LINK, "Bearer tk_1")
    assert post.headers["X-Markdown"] is None and post.headers["X-Icon"] is None


def test_whatsapp_gets_a_template_whose_text_is_one_line_in_which_no_style_can_begin(send, receiver):
    send("whatsapp://token@12345/+4790000000", whatsapp_base_url=receiver.url)
    send("whatsapp://notice:token@12345/+4790000000?:body=1", whatsapp_base_url=receiver.url)

    usual, named = (post.json for post in receiver.posts)
    text = parameter_of(usual)
    assert [each["template"]["name"] for each in (usual, named)] == ["evigraph_alert", "notice"]
    assert text.startswith(TITLE.replace("*now", "∗now")) and text.endswith(LINK)
    assert "memo_2025.md" in text and usual["to"] == "+4790000000" and parameter_of(named) == text
    with pytest.raises(ProviderError, match="no approved template “other” in nb"):
        send("whatsapp://other:token@12345/+4790000000?:body=1&lang=nb", whatsapp_base_url=receiver.url)


def parameter_of(message):
    return message["template"]["components"][0]["parameters"][0]["text"]


def test_a_long_alert_is_cut_to_what_each_service_takes(send, receiver):
    send("whatsapp://token@12345/+4790000000", whatsapp_base_url=receiver.url, items=60)
    send(f"{receiver.url}/corvane", "ntfy", items=60)
    send(f"{receiver.url}/services/T1/B2/secret", "slack", items=60, title="<" * 140)

    whatsapp, ntfy, slack = (post.json for post in receiver.posts)
    assert len(parameter_of(whatsapp)) <= 900 and parameter_of(whatsapp).endswith(LINK)
    assert len(ntfy["message"].encode()) <= 4096 and ntfy["message"].endswith("more in your inbox.")
    header, section, _ = slack["attachments"][0]["blocks"]
    assert len(header["text"]["text"]) <= 150 and len(section["text"]["text"]) <= 3000


@pytest.mark.parametrize("status", [500, 307])
def test_a_refusal_is_explained_without_the_address_and_no_redirect_is_followed(send, receiver, status):
    receiver.statuses["/secret"] = status

    with pytest.raises(ProviderError, match=f"^Its server answers with the error {status}.$"):
        send(f"{receiver.url}/secret")
    assert len(receiver.posts) == 1


def test_a_server_that_never_answers_is_cut_off(send, receiver, monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_TO_SEND", 0.2)
    has_given_up = threading.Event()
    receiver.before_reply, receiver.handle_error = has_given_up.wait, lambda *_: None

    with pytest.raises(ProviderError, match="cannot be reached"):
        send(receiver.url)
    has_given_up.set()


def test_a_members_channel_reaches_loopback_only_where_the_operator_allows_it(send, receiver, mailbox):
    own_server = f"{mailbox.url}&to=maria@corvane.example"
    for address, kind in [(f"{receiver.url}/T/B/c", kind) for kind in ("webhook", "slack")] + [
        (f"{receiver.url}/topic", "ntfy"),
        (own_server, None),
    ]:
        with pytest.raises(RefusedAddressError):
            send(address, kind, AddressGuard())
    assert not receiver.posts and not mailbox.mails

    send(receiver.url, guard=AddressGuard.of(load_settings(allowed_addresses="127.0.0.1")))
    send("maria@corvane.example", guard=AddressGuard(), smtp_url=mailbox.url)
    assert len(receiver.posts) == len(mailbox.mails) == 1


def test_a_host_that_passes_the_guard_and_then_leads_to_loopback_is_refused(send, receiver, monkeypatch):
    monkeypatch.setattr(addresses, "resolve", lambda host: [])  # the guard sees nothing to refuse

    with pytest.raises(RefusedAddressError, match="turned into"):
        send(receiver.url, guard=AddressGuard())
    assert not receiver.posts


@pytest.mark.parametrize(
    ("address", "kind", "hint"),
    [
        (" mailto:maria@corvane.example ", "email", "m…@corvane.example"),
        ("mailtos://user:secret@mail.corvane.example", "email", "mail.corvane.example"),
        ("https://hooks.slack.com/services/T1/B2/secret", "slack", "hooks.slack.com"),
        ("slack://T1/B2/secret", "slack", "slack"),
        ("workflows://flows.corvane.example/id/secret", "teams", "flows.corvane.example"),
        ("https://ntfy.sh/secret", "ntfy", "ntfy.sh"),
        ("https://corvane.example", "webhook", "corvane.example"),
        ("whatsapp://secret@12345/+4790000123", "whatsapp", "…123"),
    ],
)
def test_an_address_gives_its_kind_and_a_hint_that_is_no_secret(address, kind, hint):
    target = read_target(address)
    sending.check(load_settings(smtp_url="mailto://127.0.0.1?from=a@corvane.example"), target, None)

    assert (target.kind, target.hint) == (kind, hint)


@pytest.mark.parametrize(
    ("address", "kind", "cause"),
    [
        ("maria", None, "Give an e-mail address"),
        ("maria@corvane.example\nBcc:x", None, "no spaces"),
        ("maria@corvane.example", None, "EVIGRAPH_SMTP_URL"),
        ("maria@corvane.example", "slack", "no slack address"),
        ("https://corvane.example:port/", None, "malformed"),
        ("https:///secret", None, "no webhook address"),
        ("https://corvane.example/secret", "teams", "no teams address"),
        ("https://corvane.example/secret", "pigeon", "Choose from"),
        ("slack://T1/secret", None, "no slack address"),
        ("https://ntfy.sh/", None, "no ntfy address"),
        ("ntfy://secret", None, "no ntfy address"),
        ("whatsapp://secret@12345", None, "no whatsapp address"),
        ("workflows://corvane.example/id/secret?template=card.json", None, "only the options"),
        ("mailto://corvane.example?from=a@corvane.example;pgppub=key.asc", None, "only the options"),
    ],
)
def test_a_wrong_address_is_explained_and_not_repeated(address, kind, cause):
    with pytest.raises(UsageError, match=cause) as refusal:
        sending.check(load_settings(), read_target(address, kind), None)

    assert "secret" not in json.dumps(str(refusal.value))
