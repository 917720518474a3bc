import pytest

from evigraph.core.names import name_key
from evigraph.core.text import words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Müller-Lüdenscheidt, Søren", ["muller", "ludenscheidt", "soren"]),
        ("Москва 苹果", ["москва", "苹果"]),
        ("भारत सरकार", ["भारत", "सरकार"]),
        ("ガス", ["ガス"]),
    ],
)
def test_words_lose_their_accents_and_every_script_survives(text, expected):
    assert words(text) == expected


def test_a_name_key_ignores_looks_and_nothing_else():
    assert name_key("The U.S. Navy's") == name_key("US NAVY")
    assert len({name_key("C"), name_key("C++"), name_key("C#")}) == 3
