import datetime
import io
import struct
from email.message import EmailMessage

import compressed_rtf
import pytest
from PIL import Image

from evigraph.extraction.readers import read
from evigraph.extraction.readers.mime import attachments
from evigraph.extraction.readers.outlook import as_message

SAID = "The pumps were fixed on Monday."
EARLIER = "The pumps leak badly."
END, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def message(body, subject="Re: Pumps", subtype="plain"):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Jürgen Möller <j@x.example>", subject
    mail["Date"] = "Mon, 03 Mar 2025 10:00:00 +0100"
    mail.set_content(body, subtype=subtype)
    return mail


def evidence(mail):
    """What follows the three fields of its header."""
    return [
        block.text for block in read("a.eml", mail.as_bytes()).blocks[3:] if block.role.name != "FURNITURE"
    ]


def test_mail_gives_its_headers_and_warns_of_an_attachment_that_no_reader_takes():
    mail = message(SAID)
    for name in ("invoice.pdf", "model.dwg"):
        mail.add_attachment(b"x", "application", "octet-stream", filename=name)

    reading = read("a.eml", mail.as_bytes())

    assert reading.blocks[0].text == "From: Jürgen Möller <j@x.example>"
    assert (reading.title, reading.created) == ("Re: Pumps", datetime.date(2025, 3, 3))
    assert ["model.dwg" in warning for warning in reading.warnings] == [True]


@pytest.mark.parametrize(
    "rest",
    [
        f"On Friday, Ana wrote:\n> {EARLIER}",
        f"On Fri, 28 Feb 2025 at 09:12, Ana Ruiz <ana@x.example>\nwrote:\n\n> {EARLIER}",
        f"Am 28.02.2025 um 09:12 schrieb Ana Ruiz:\n>> {EARLIER}",
        f"-----Original Message-----\n{EARLIER}",
        f"Von: Ana Ruiz\nGesendet: Freitag\nAn: Jürgen\nBetreff: Pumps\n\n{EARLIER}",
        "-- \nJürgen Möller\nWe have built pumps since 1904.",
        "Kind regards,\nJürgen Möller\nHead of Pumps, Halvorsen Marine Ltd.\n+47 555 0100",
        "Sent from my iPhone\n\nThis e-mail and its files are confidential. Delete it at once.",
    ],
)
def test_quoted_replies_and_signatures_can_be_searched_but_are_no_evidence(rest):
    mail = message(f"{SAID}\n\n{rest}")

    assert evidence(mail) == [SAID]
    assert rest.split()[-1] in read("a.eml", mail.as_bytes()).blocks[-1].text


@pytest.mark.parametrize(
    "rest",
    [
        f'<div class="gmail_quote">On Friday, Ana wrote:<blockquote>{EARLIER}</blockquote></div>',
        f"<hr><div><b>From:</b> Ana<br><b>Sent:</b> Friday<br><b>To:</b> Jürgen</div><p>{EARLIER}</p>",
    ],
)
def test_so_are_those_in_html(rest):
    assert evidence(message(f"<p>{SAID}</p>{rest}", subtype="html")) == [SAID]


def test_answers_between_quotes_postscripts_and_forwarded_text_are_evidence():
    between = f"> Are they fixed?\n{SAID}\n\nThanks,\nJürgen\n\nP.S. The winch is next."
    forwarded = f"From: Ana Ruiz\nSent: Friday\nSubject: Pumps\n\n{EARLIER}"

    assert evidence(message(between)) == [SAID, "P.S. The winch is next."]
    assert evidence(message(forwarded, "FW: Pumps")) == [EARLIER]


def test_text_after_an_attached_picture_is_read_too():
    mail = message(SAID)
    mail.add_attachment(b"x", "image", "png", disposition="inline", cid="<logo>")
    mail.add_attachment("The winch is next.", disposition="inline")

    assert evidence(mail) == [SAID, "The winch is next."]
    assert list(attachments(mail)) == []


def test_the_html_of_a_message_is_read_unless_it_says_far_less():
    table = message("Item\nCost\nPump\n£900")
    table.add_alternative("<table><tr><th>Item<th>Cost<tr><td>Pump<td>£900</table>", subtype="html")
    stub = message("Open this in a program that shows HTML.")
    stub.add_alternative(f"<p>{SAID}", subtype="html")
    picture = message(SAID)
    picture.add_alternative("<img src='cid:all'>", subtype="html")

    assert list(map(evidence, (table, stub, picture))) == [["Item: Pump; Cost: £900"], [SAID], [SAID]]


def test_a_photograph_within_the_text_is_an_attachment_and_a_logo_is_not():
    mail = message(SAID)
    for name, size in (("logo.png", (600, 120)), ("meter.png", (800, 600))):
        Image.new("L", size).save(file := io.BytesIO(), "PNG")
        mail.add_attachment(
            file.getvalue(), "image", "png", disposition="inline", cid=f"<{name}>", filename=name
        )

    assert [each.name for each in attachments(mail)] == ["meter.png"]


def compound_file(tree):
    """The least of the container that Outlook uses: all streams are short, and share the mini stream."""
    entries, mini, mini_table = [], bytearray(), []

    def add(name, content, sibling):
        number = len(entries)
        entries.append(b"")
        child, start, size, kind = FREE, END, 0, 1
        if isinstance(content, dict):
            for each in content.items():
                child = add(*each, child)
        else:
            start, size, kind, sectors = len(mini_table), len(content), 2, -(-len(content) // 64)
            mini_table.extend([*range(start + 1, start + sectors), END])
            mini.extend(content.ljust(64 * sectors, b"\0"))
        if number == 0:
            start, size, kind = 17, len(mini), 5
        fields = name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, FREE, sibling, child, start, size
        entries[number] = struct.pack("<64sHBB3I36xIQ", *fields)
        return number

    def table(links):
        return struct.pack(f"<{len(links)}I", *links).ljust(512, b"\xff")

    add("Root Entry", tree, FREE)
    header = struct.pack(
        "<8s16x5H10x8I", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 62, 3, 0xFFFE, 9, 6, 1, 2, 0, 4096, 1, 1, END, 0
    )
    sectors = table([0xFFFFFFFD, END, *range(3, 17), END, *range(18, 25), END])
    directory = b"".join(entries).ljust(15 * 512, b"\0")
    return (
        (header + bytes(4)).ljust(512, b"\xff") + sectors + table(mini_table) + directory + mini.ljust(4096)
    )


def storage(header_length, numbers=(), **texts):
    table = bytes(header_length) + b"".join(
        struct.pack("<HHIQ", type, id, 0, value) for type, id, value in numbers
    )
    streams = {f"__substg1.0_{id[1:]}001F": text.encode("utf-16-le") for id, text in texts.items()}
    return {"__properties_version1.0": table, **streams}


def test_an_outlook_message_reads_as_the_mail_that_it_was_with_files_and_messages_attached():
    sent = [(0x40, 0x39, 133854660000000000)]
    inner = storage(24, sent, x0037="Leak", x1000=EARLIER)
    outer = storage(32, sent, x0037="Pumps", x1000=SAID, x0C1A="Möller, Jürgen", x5D01="j@x.example") | {
        "__recip_version1.0_#00000000": storage(
            8, [(3, 0x0C15, 1)], x3001="Ana Ruiz", x3003="/O=FIRM/CN=ANA"
        ),
        "__attach_version1.0_#00000000": storage(8, x3707="plan.txt") | {"__substg1.0_37010102": b"Plan."},
        "__attach_version1.0_#00000001": storage(8) | {"__substg1.0_3701000D": inner},
    }
    content = compound_file(outer)

    assert [block.text for block in read("a.msg", content).blocks] == [
        'From: "Möller, Jürgen" <j@x.example>',
        'To: "Ana Ruiz"',
        "Date: Mon, 03 Mar 2025 09:00:00 +0000",
        "Subject: Pumps",
        SAID,
    ]
    plan, leak = attachments(as_message(content))
    assert (plan.name, plan.content) == ("plan.txt", b"Plan.")
    assert read(leak.name, leak.content).blocks[-1].text == EARLIER


@pytest.mark.parametrize(
    ("rich", "expected"),
    [
        (rb"{\rtf1\ansi The fee is {\strike 9 }7.\par}", "The fee is 7."),
        (
            rb"{\rtf1\ansi\fromhtml1{\*\htmltag96 <table><tr><th>}"
            rb"\htmlrtf x\htmlrtf0 Item{\*\htmltag0 <th>}Fee"
            rb"{\*\htmltag0 <tr><td>}Pump{\*\htmltag0 <td>}\'a37}",
            "Item: Pump; Fee: £7",
        ),
    ],
)
def test_an_outlook_message_is_read_from_its_compressed_text(rich, expected):
    content = compound_file(
        storage(32, x0037="Fees") | {"__substg1.0_10090102": compressed_rtf.compress(rich)}
    )

    assert read("a.msg", content).blocks[-1].text == expected
