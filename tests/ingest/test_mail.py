"""Mailboxes and attachments, each part a document of its own."""

from email.message import EmailMessage

import pytest

from evigraph.ingest.sources.mail import unfolded
from evigraph.ingest.sources.source import Failure, Source
from evigraph.ingest.sources.spool import Spool

SEPARATOR = b"From ana@x.example Mon Mar  3 10:00:00 2025\n"


def message(subject, *attached, text="See the files."):
    mail = EmailMessage()
    mail["Subject"], mail["Message-ID"] = subject, f"<{subject}@x.example>"
    mail.set_content(text)
    for each in attached:
        mail.add_attachment(each[1], filename=each[0]) if isinstance(each, tuple) else mail.add_attachment(
            each
        )
    return mail


@pytest.fixture
def unfold(tmp_path):
    with Spool(tmp_path) as spool:
        yield lambda name, content, *exclude: list(unfolded([Source(name, name, content)], spool, exclude))


def test_a_mailbox_unfolds_into_messages_and_their_attachments_under_keys_that_last(unfold):
    inner = message("Leak", ("../notes.txt", "It leaks."))
    first = message("Pumps", ("a.txt", "One."), ("a.txt", "Two."), ("b.dwg", "x"), ("c.csv", "x"), inner)
    last = message("Winch", text="Good news.\n\nFrom 10:00 it works.\n>From now on.")
    mailbox = SEPARATOR + first.as_bytes() + b"\n" + SEPARATOR + last.as_bytes()

    found = unfold("m.mbox", mailbox, "*.csv")

    assert [(each.key.removeprefix("m.mbox#"), each.name) for each in found] == [
        ("Pumps@x.example", "Pumps.eml"),
        ("Pumps@x.example#a.txt", "a.txt"),
        ("Pumps@x.example#a.txt (2)", "a.txt"),
        ("Pumps@x.example#Leak.eml", "Leak.eml"),
        ("Pumps@x.example#Leak.eml#..-notes.txt", "..-notes.txt"),
        ("Winch@x.example", "Winch.eml"),
    ]
    assert found[-1].content().endswith(b"From 10:00 it works.\nFrom now on.\n")
    assert unfold("m.mbox", SEPARATOR + first.as_bytes())[0].content() == found[0].content()


def test_past_the_limits_on_nesting_and_size_comes_a_refusal(unfold, monkeypatch):
    mail = message("Pumps")
    for _ in range(12):
        mail = message("Fwd", mail)

    *within, too_deep = unfold("a.eml", mail.as_bytes())

    assert (len(within), type(too_deep)) == (11, Failure)
    assert "over 10 messages" in too_deep.error
    monkeypatch.setattr("evigraph.ingest.sources.mail.LARGEST_UNPACKED", 1000)
    assert ["unpacks to" in each.error for each in unfold("a.eml", mail.as_bytes())] == [True]


def test_attachments_are_documents_that_go_when_their_message_drops_them_or_is_removed(graph, tmp_path):
    path = tmp_path / "pumps.eml"

    def ingest(*attached):
        path.write_bytes(message("Pumps", *attached).as_bytes())
        return {outcome.name: outcome.status for outcome in graph.ingest(path)}

    plan = ("plan.txt", "Project Tern starts in May.")
    assert ingest(plan) == {"pumps.eml": "added", "plan.txt": "added"}
    assert ingest() == {"pumps.eml": "updated", "plan.txt": "removed"}
    ingest(plan)
    assert graph.document(str(path)).name == "pumps.eml"

    graph.remove("pumps.eml")

    assert list(graph.documents()) == []
