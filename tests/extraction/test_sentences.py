import pytest
from hypothesis import given
from hypothesis import strategies as st

from evigraph.extraction.readers.blocks import Block, Role
from evigraph.extraction.sentences import split
from evigraph.providers.local.parser import load_parser


def split_blocks(settings, blocks):
    return split(blocks, load_parser(settings.downloads, settings.spacy_model))


def test_a_passage_stays_within_one_page_and_one_section(settings):
    blocks = [
        Block("Costs", Role.HEADING, page=1),
        Block("Rent rose.", page=1),
        Block("Wages fell.", page=2),
        Block("Risks", Role.HEADING, page=2),
        Block("Steel is scarce.", page=2),
    ]

    passages, _ = split_blocks(settings, blocks)

    assert [(passage.text, passage.page, passage.section) for passage in passages] == [
        ("Costs\nRent rose.", 1, "Costs"),
        ("Wages fell.", 2, "Costs"),
        ("Risks\nSteel is scarce.", 2, "Risks"),
    ]


def test_a_very_long_paragraph_becomes_many_passages_and_loses_no_word(settings):
    text = " ".join(f"The yard launched boat number {number} last spring." for number in range(400))

    passages, _ = split_blocks(settings, [Block(text)])

    assert max(len(passage.text.split()) for passage in passages) < 220
    assert " ".join(passage.text for passage in passages) == text


@given(st.lists(st.tuples(st.text("ab Z.\n\té😀", max_size=60), st.sampled_from(Role)), max_size=6))
def test_every_sentence_stands_at_its_offsets(settings, parts):
    passages, sentences = split_blocks(settings, [Block(text, role) for text, role in parts])

    for citation in (sentence.cite() for sentence in sentences):
        assert passages[citation.passage].text[citation.start : citation.end] == citation.quote
    kept = "".join(passage.text for passage in passages)
    assert "".join(kept.split()) == "".join("".join(text for text, _ in parts).split())


def test_a_sentence_may_end_in_an_amount_or_a_legal_form(settings):
    expected = ["The budget is €5.1M.", "Ana Ruiz chairs Tarn Corp.", "She lives in Kiel."]

    _, sentences = split_blocks(settings, [Block(" ".join(expected))])

    assert [sentence.text for sentence in sentences] == expected


def test_a_sentence_may_end_in_the_letter_of_a_scale(settings):
    texts = [
        "The budget for Project Oak is £2.9m.",
        "The budget for Project Elm is £1.2m.",
        "Project Oak matters.",
    ]

    _, sentences = split_blocks(settings, [Block(" ".join(texts))])

    assert [sentence.text for sentence in sentences] == texts


def test_a_clauses_number_and_a_note_mark_stay_with_their_sentence(settings):
    blocks = [Block("8. Fires are forbidden. Dogs are not.¹ The warden decides."), Block("(b) Rent is due.")]

    _, sentences = split_blocks(settings, blocks)

    assert [sentence.text for sentence in sentences] == [
        "8. Fires are forbidden.",
        "Dogs are not.¹",
        "The warden decides.",
        "(b) Rent is due.",
    ]


@pytest.mark.parametrize("sign", "[_*=")
def test_a_long_rule_of_a_form_is_not_taken_apart_sign_by_sign(settings, sign):
    tokens = load_parser(settings.downloads, settings.spacy_model).make_doc(
        f"Name{sign * 5000} {sign * 5000}Date"
    )

    assert (tokens[0].text, tokens[-1].text) == ("Name", "Date") and len(tokens) < 200
