"""People from headers, signatures and lists, their roles, and what meetings decide. All are fictional."""

from datetime import date

import pytest

from evigraph.core.extraction import Outcome, Tenure

MINUTES = """# Minutes of the Audit Committee meeting

Date: 14 March 2022

Present: Helen Marsh (Chair), Jan de Wit, Ana Ruiz, Head of Procurement, and Piet Hallam
Apologies: Ife Oni

## Budget

The committee approved the plan for Project Heron. Helen agreed with Jan.

The committee has not decided on the supplier.

Action: Jan to send the revised plan by 21 March.

Ana and Piet will review the contract by Friday. Piet will be on holiday.

## Actions

| Action | Owner | Due |
|---|---|---|
| Renew the insurance | Piet Hallam | April 2022 |
"""


def ends(extraction, type):
    """The other end and the label of each statement of this type."""
    found = [each for each in extraction.statements if each.type == type]
    return {(extraction.mentions[s.tail if s.head is None else s.head].name, s.label) for s in found}


def mail(extracted, to="Jan de Wit <jan@fell.example>", body="The boats are ready."):
    return extracted(f"From: Ana Ruiz <ana@tarn.example>\nTo: {to}\nSubject: Boats\n\n{body}", "mail.eml")


@pytest.mark.parametrize(
    ("written", "people"),
    [
        ('"Hale, Bob" <bh@x.example>, de Wit, Jan <jw@x.example>', ["Bob Hale", "Jan de Wit"]),
        ("bob.hale@x.example; OKORO Leila <lo@x.example>", ["Bob Hale", "Leila Okoro"]),
        ("iv@x.example (Ines Varga), \"'Piet Hallam'\" <ph@x.example>", ["Ines Varga", "Piet Hallam"]),
        ('"Bob Hale (Contractor)" <bh@x.example>, T77@x.example', ["Bob Hale", "t77@x.example"]),
        ("=?utf-8?q?=C3=81lvarez=2C_Jos=C3=A9?= <ja@x.example>", ["José Álvarez"]),
        ("Hale, Bob; Oni, Ife", ["Bob Hale", "Ife Oni"]),
        ("all@x.example, Tarn Support <support@tarn.example>, undisclosed-recipients:;", []),
    ],
)
def test_an_untidy_header_gives_each_recipient_once(extracted, written, people):
    assert ends(mail(extracted, written), "SENT_TO") == {(name, "to") for name in people}


def test_a_list_of_recipients_that_is_cut_into_pieces_loses_nobody(extracted):
    many = [f"Ana Mc{a}{b}{c}son" for a in "BCDFG" for b in "aeiou" for c in "lmnrs"]

    sent = mail(extracted, ", ".join(f"{name} <{name[4:]}@fell.example>" for name in many))

    assert {name for name, _ in ends(sent, "SENT_TO")} == set(many)


def test_a_signature_gives_the_senders_post_and_a_quoted_one_gives_nothing(extracted):
    quoted = "> It is late.\n>\n> Regards,\n> Jan de Wit\n> Sales Director, Fell GmbH"

    reply = mail(
        extracted,
        body=f"The boats are ready.\n\nRegards,\nAna\nHead of Procurement | Tarn Boats Ltd\n\n{quoted}",
    )

    assert ends(reply, "WORKS_AT") == {("Ana Ruiz", "Head of Procurement")}
    assert [each.name for each in reply.mentions if each.type == "ORGANIZATION"] == ["Tarn Boats Ltd"]


@pytest.mark.parametrize(
    ("text", "role", "tenure"),
    [
        ("chaired the Audit Committee from 2019 to 2022", "Chair", (date(2019, 1, 1), date(2022, 12, 31))),
        ("joined Tarn Ltd as Head of Procurement in May 2020", "Head of Procurement", (date(2020, 5, 1),)),
        ("stepped down as CFO of Tarn Ltd on 30 June 2023", "CFO", (None, date(2023, 6, 30), True)),
        ("was Chair of the Board of Tarn Ltd (2018–2021)", "Chair", (date(2018, 1, 1), date(2021, 12, 31))),
        ("is Tarn Ltd's Head of Procurement", "Head of Procurement", ()),
        ("is CFO of Tarn Ltd and said that sales rose from 2019 to 2022", "CFO", ()),
    ],
)
def test_a_role_is_held_whole_and_with_its_dates(extracted, text, role, tenure):
    [post] = extracted(f"Maria Ortiz {text}.").statements

    assert (post.type, post.label, post.tenure) == ("WORKS_AT", role, Tenure(*tenure))


@pytest.mark.parametrize("text", ["Our System Admin reset the gateway.", "Ask the Regional Sales Director."])
def test_a_role_is_no_entity(extracted, text):
    assert extracted(text).mentions == ()


def test_a_firm_that_is_named_after_a_profession_is_no_role(extracted):
    note = extracted("Maria Ortiz works for Quayside Architects in Porto.")

    assert "Quayside Architects" in [each.name for each in note.mentions]


def test_a_word_beside_a_known_name_makes_no_second_one(extracted):
    guide = extracted(
        "We use Zentrix daily. Open the Zentrix Dashboard first. The dashboard of Zentrix is slow."
    )

    assert [each.name for each in guide.mentions] == ["Zentrix"]


def test_minutes_give_those_present_and_the_chair_of_their_committee(extracted):
    minutes = extracted(MINUTES)

    assert {name for name, _ in ends(minutes, "ATTENDED")} == {
        "Helen Marsh",
        "Jan de Wit",
        "Ana Ruiz",
        "Piet Hallam",
    }
    assert ends(minutes, "WORKS_AT") == {("Helen Marsh", "Chair")}
    assert ends(minutes, "HOLDS_ROLE") == {("Ana Ruiz", "Head of Procurement")}


def test_minutes_give_decisions_and_actions_with_owner_and_date(extracted):
    assert [each.outcome for each in extracted(MINUTES).findings if each.outcome] == [
        Outcome("decision", "Audit Committee"),
        Outcome("action", "Jan de Wit", date(2022, 3, 21)),
        Outcome("action", "Ana Ruiz, Piet Hallam", date(2022, 3, 18)),
        Outcome("action", "Piet Hallam", date(2022, 4, 30)),
    ]


def test_a_transcripts_speakers_were_there_and_own_what_they_promise(extracted):
    call = extracted(
        "WEBVTT\n\n00:04.100 --> 00:07.900\n<v Lindqvist, Ana>The plan is late.</v>\n\n"
        "00:08.200 --> 00:11.000\n<v Tomas Reyl>I will send the revised plan.</v>\n",
        "call.vtt",
    )

    assert {name for name, _ in ends(call, "ATTENDED")} == {"Ana Lindqvist", "Tomas Reyl"}
    assert [each.outcome for each in call.findings if each.outcome] == [Outcome("action", "Tomas Reyl")]
