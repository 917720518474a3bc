import pytest
from hypothesis import given
from hypothesis import strategies as st

from evigraph.core.extraction import EntityType
from evigraph.graph.resolution.clusters import cluster
from evigraph.graph.resolution.spellings import Spelling

PERSON, ORGANIZATION = EntityType.PERSON, EntityType.ORGANIZATION


def entities(type, *names):
    """A pair is a short form, and the name that one document uses it for."""
    pairs = [name if isinstance(name, tuple) else (name, name) for name in names]
    clusters = cluster([Spelling("w", type, text, full) for text, full in pairs])
    return sorted((each.entity() for each in clusters), key=lambda entity: entity["id"])


def aliases(type, *names):
    return sorted(entity["aliases"] for entity in entities(type, *names))


@pytest.mark.parametrize(
    ("type", "a", "b"),
    [
        (PERSON, "Dr. Maria T. Ortiz", "Maria Ortiz"),
        (PERSON, "Ortiz, Maria", "MARIA ORTIZ"),
        (PERSON, "Jürgen Möller", "Jurgen Moller"),
        (PERSON, "J. Smith", "John Smith"),
        (ORGANIZATION, "ACME Corporation", "Acme Corp"),
        (ORGANIZATION, "The Acme Company", "Acme"),
        (ORGANIZATION, "JP Morgan Chase & Co.", "JPMorgan Chase"),
        (ORGANIZATION, "Halvorsen Marine Systems", "Halvorsen Marine Sytsems"),
        (EntityType.PROJECT, "Project Atlas", "the Atlas project"),
        (EntityType.DOCUMENT, "RFC 0822", "RFC 822"),
    ],
)
def test_spellings_of_one_name_join(type, a, b):
    assert aliases(type, a, b) == [sorted([a, b])]


@pytest.mark.parametrize(
    ("type", "names"),
    [
        (PERSON, ["Jon Smith", "John Smith", "Joan Smith"]),
        (PERSON, ["Martin King", "Martin King Jr."]),
        (PERSON, ["Maria T. Ortiz", "Maria L. Ortiz", "Maria Ortiz"]),
        (PERSON, ["J. Smith", "John Smith", "Jane Smith"]),
        (ORGANIZATION, ["Apple", "Apple Hospitality REIT"]),
        (ORGANIZATION, ["Acme GmbH", "Acme Inc."]),
        (ORGANIZATION, ["National Bank of Zambia", "National Bank of Gambia"]),
        (ORGANIZATION, ["Harbour Growth Fund 2", "Harbour Growth Fund 3"]),
        (ORGANIZATION, ["苹果", "香蕉"]),
        (EntityType.LOCATION, ["Austria", "Australia"]),
        (EntityType.DOCUMENT, ["Q1 2023 Report", "Q1 2024 Report"]),
    ],
)
def test_names_that_only_look_alike_stay_apart(type, names):
    assert len(entities(type, *names)) == len(names)


def test_a_short_form_joins_only_while_one_name_is_known_to_use_it():
    agency, institute = "European Space Agency", "Entomological Society of America"

    assert aliases(ORGANIZATION, "ESA", ("ESA", agency)) == [["ESA", agency]]
    assert ["ESA"] in aliases(ORGANIZATION, "ESA", ("ESA", agency), ("ESA", institute))


def test_the_fullest_plain_spelling_names_the_entity_and_gives_its_golden_id():
    [entity] = entities(PERSON, "M. Ortiz", "MARIA T. ORTIZ", "Dr. Maria T. Ortiz", "Maria T. Ortiz")

    assert (entity["name"], entity["id"]) == ("Maria T. Ortiz", "063b583d2d599f977bd94e820db64f52")


SMITHS = ["Smith", "J. Smith", "John Smith", "John A. Smith", "J. A. Smith", "Jane Smith", "JOHN SMITH"]


@given(st.lists(st.sampled_from(SMITHS), unique=True))
def test_the_order_of_names_does_not_matter(names):
    assert entities(PERSON, *names) == entities(PERSON, *sorted(names))
