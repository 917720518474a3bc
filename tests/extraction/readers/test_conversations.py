"""Transcripts, the exports of chats, and other JSON."""

import datetime
import json

import pytest

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read
from evigraph.ingest.sources.files import discover

TEAMS = """WEBVTT

NOTE made by a program

a/1-0
00:04:10.100 --> 00:04:12.000 align:start
<v Ana Ruiz>The crane is
new</v>

a/1-1
00:04:12.000 --> 00:04:14.000
<v Ana Ruiz>&amp; <i>blue</i>.</v>

04:15.000 --> 04:16.000
<v.loud Li Wei>Good.
"""
ZOOM = """1
00:04:10,100 --> 00:04:12,000
Ana Ruiz: The crane is new

2
00:04:12,000 --> 00:04:14,000
& blue.

3
00:04:15,000 --> 00:04:16,000
Li Wei: Good.
"""
SLACK = [
    {"subtype": "channel_join", "user": "U1", "ts": "1741082400.1", "text": "<@U1> has joined the channel"},
    {
        "user": "U1",
        "ts": "1741082460.1",
        "text": "It costs ~$90~ *$75*.",
        "user_profile": {"real_name": "Ana Ruiz"},
    },
    {"user": "U2", "ts": "1741082520.1", "text": "<@U1> see <https://x.example|the Q&amp;A>"},
]


def texts(name, content):
    return [
        block.text
        for block in read(
            name, (content if isinstance(content, str) else json.dumps(content)).encode()
        ).blocks
    ]


@pytest.mark.parametrize(("name", "text"), [("a.vtt", TEAMS), ("a.srt", ZOOM.replace("\n", "\r\n"))])
def test_a_transcript_gives_each_turn_with_its_speaker_and_time(name, text):
    assert texts(name, text) == ["Ana Ruiz (00:04:10): The crane is new & blue.", "Li Wei (00:04:15): Good."]


def test_captions_that_roll_up_give_each_line_once():
    rolling = "WEBVTT\n\n00:01.000 --> 00:02.000\nthe crane is\n\n00:02.000 --> 00:03.000\nthe crane is\nnew"

    assert texts("a.vtt", rolling) == ["00:00:01: the crane is new"]


def test_a_slack_export_gives_who_said_what_and_when():
    assert texts("a.json", SLACK) == [
        "Ana Ruiz (2025-03-04 10:01 UTC): It costs $75.",
        "U2 (2025-03-04 10:02 UTC): Ana Ruiz see the Q&A",
    ]
    assert read("a.json", json.dumps(SLACK).encode()).created == datetime.date(2025, 3, 4)


def test_a_teams_export_is_put_in_the_order_of_time():
    def message(minute, text):
        sender = {"user": {"displayName": "Li Wei"}}
        return {"createdDateTime": f"2025-03-04T10:0{minute}:00Z", "from": sender, "body": {"content": text}}

    assert texts("a.json", {"value": [message(2, "<p>Later.</p>"), message(1, "First.")]}) == [
        "Li Wei (2025-03-04 10:01 UTC): First.",
        "Li Wei (2025-03-04 10:02 UTC): Later.",
    ]


def test_other_json_gives_fields_and_tables_without_its_secrets():
    data = '{"boats": [{"name": "Tern", "fee": {"day": 1.50}}], "port": "Tarn", "api_key": "k", "open": true}'

    assert texts("a.json", data) == ["port: Tarn", "open: true", "boats", "name: Tern; fee day: 1.50"]
    assert "api_key" in read("a.json", data.encode()).warnings[0]


def test_in_a_folder_only_the_json_of_a_known_export_is_read(tmp_path):
    for name, data in {"chat": SLACK, "config": {"text": "x", "ts": 5}, "key": {"private_key": "x"}}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(data))

    assert [each.name for each in discover([tmp_path])] == ["chat.json"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.vtt", "WEBVTT", "no line of times"), ("a.json", "{\n,", "line 2"), ("a.json", "{}\n{}", r"\.jsonl")],
)
def test_what_is_neither_gives_its_cause(name, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        texts(name, text)
