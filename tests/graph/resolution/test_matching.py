import pytest

from evigraph.api import Evigraph, UsageError


@pytest.fixture
def match(tmp_path):
    yield Evigraph(home=tmp_path).match_names
    assert not list(tmp_path.iterdir())  # no database was started


@pytest.mark.parametrize(
    ("decision", "type", "a", "b"),
    [
        ("same", "person", "Dr. Maria T. Ortiz", "Maria Ortiz"),
        ("same", "organization", "ACME Corporation", "Acme Corp"),
        ("same", "organization", "N.W.T.A.", "the North West Tools Association"),
        ("same", "money", "€4.2m", "EUR 4,200,000"),
        ("review", "person", "Bob Hale", "Robert Hale"),
        ("review", "person", "Katarina Lindqvist", "Katarina Lindquist"),
        ("review", "person", "Chen Yuting", "Yuting Chen"),
        ("review", "person", "Ирина Волкова", "Irina Volkova"),
        ("review", "organization", "Acme", "Acme Holdings"),
        ("review", "organization", "Acme GmbH", "Acme Inc."),
        ("review", "organization", "HM", "Halvorsen Marine"),
        ("review", "organization", "Halvorsen Intl Freight", "Halvorsen International Freight"),
        ("different", "person", "Jon Smith", "John Smith"),
        ("different", "person", "John Smith", "Joan Smith"),
        ("different", "person", "Jon Smith", "Joan Smith"),
        ("different", "person", "Martin Hale", "Martin Hale Jr."),
        ("different", "document", "Q1 2023 Report", "Q1 2024 Report"),
        ("different", "organization", "Apple", "Apple Hospitality REIT"),
        ("different", "organization", "Harbour Growth Fund II", "Harbour Growth Fund III"),
        ("different", "organization", "Acme", "Acme Canada"),
        ("different", "organization", "Nwt", "North West Tools"),
        ("different", "organization", "苹果", "香蕉"),
        ("different", "date", "30 November 2025", "30 November 2024"),
    ],
)
def test_a_pair_of_names_gets_one_decision_whichever_comes_first(match, decision, type, a, b):
    assert match(a, b, type) == match(b, a, type)
    assert match(a, b, type).decision == decision


@pytest.mark.parametrize(
    ("a", "type", "message"),
    [
        (" ", "person", "1 to 500"),
        ("Ana", "animal", "Choose from PERSON"),
        ("Ana", "money", "Ana cannot be read"),
    ],
)
def test_what_cannot_be_matched_is_refused(match, a, type, message):
    with pytest.raises(UsageError, match=message):
        match(a, "€5", type)


def test_the_command_answers_each_line_of_a_batch_without_a_database(command, write, tmp_path):
    lines = [
        '{"a": "Acme Corp", "b": "ACME", "type": "ORGANIZATION"}',
        "[1]",
        '{"a": "Al Ray", "b": "Jo Ray"}',
    ]

    result = command(
        *("entities", "match", "--batch", write("pairs.jsonl", "\n".join(lines)), "--type", "person"),
        NEO4J_URI="not an address",
    )

    same, bad, different = result.stdout.splitlines()
    assert same == '{"decision": "same", "score": 100.0, "reason": "the same name"}'
    assert "line 2: It should be like" in bad
    assert '"different"' in different
    assert result.returncode == 1
