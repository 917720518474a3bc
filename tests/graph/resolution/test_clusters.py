import pytest
from hypothesis import given
from hypothesis import strategies as st

from evigraph.core.extraction import EntityType
from evigraph.core.works import Work
from evigraph.graph.resolution.clusters import Ruling, cluster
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
        (EntityType.CONCEPT, "heat pump water heaters", "Heat pump water heater"),
        (EntityType.CONCEPT, "LEDs", "LED"),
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


def test_an_acronym_joins_by_its_initials_while_just_one_name_has_them():
    tools, tech = "North West Tools Ltd", "New Wave Technologies"

    assert aliases(ORGANIZATION, "NWT", tools) == [["NWT", tools]]
    assert len(entities(ORGANIZATION, "NWT", tools, tech)) == 3
    assert len(entities(ORGANIZATION, "NWT Ltd", tools)) == 2
    assert ["NWT", tech] == aliases(ORGANIZATION, "NWT", tools, ("NWT", tech))[0]


def test_a_family_name_joins_when_the_initial_has_joined_too():
    assert aliases(PERSON, "Smith", "J. Smith", "John Smith") == [["J. Smith", "John Smith", "Smith"]]


def employed(name, *employers):
    return Spelling("w", PERSON, name, name, employers=employers)


@pytest.mark.parametrize(
    ("employers", "count"),
    [
        ([["Acme Corp"], ["Globex"]], 2),
        ([["Acme Corp"], ["Globex"], []], 3),
        ([["Acme Corp"], []], 1),
        ([["Acme Corp"], ["Acme Research GmbH"], []], 1),
        ([["North West Tools"], ["NWT"]], 1),
        ([["Acme Corp"], ["Globex"], ["Acme", "Globex"], []], 1),
        ([["University of Galway"], ["University of Bergen"]], 2),
    ],
)
def test_namesakes_are_parted_by_their_employers(employers, count):
    clusters = cluster([employed("John Smith", *each) for each in employers])

    assert len({each.id for each in clusters}) == len(clusters) == count


def test_an_initial_joins_the_only_colleague():
    people = [
        employed("John Smith", "Acme"),
        employed("Jane Smith", "Globex"),
        employed("J. Smith", "Globex"),
    ]

    assert ["J. Smith", "Jane Smith"] in [each.entity()["aliases"] for each in cluster(people)]


@pytest.mark.parametrize(
    ("other", "count"),
    [
        (Work("Tides of the north-sea", ("A. Ruiz",), 2020), 1),
        (Work("Tides of the North Sea", ("Ana Ruiz",), 2019), 1),
        (Work("Tides of the North Sea", ("Ana Ruiz",), 2011), 2),
        (Work("Tides of the North Sea", ("Li Wei",), 2020), 2),
        (Work("Tides of the North Sea", ("Ana Ruiz",), 2020, doi="10.1000/other"), 2),
        (Work("North Sea tides", doi="10.1000/tides"), 1),
        (Work("An early title", arxiv="2001.00001"), 1),
    ],
)
def test_a_work_is_known_by_its_identifiers_or_by_its_title_and_year(other, count):
    work = Work("Tides of the North Sea", ("Ana Ruiz",), 2020, doi="10.1000/tides", arxiv="2001.00001")

    clusters = cluster([Spelling("w", EntityType.DOCUMENT, w.title, w.title, work=w) for w in (work, other)])

    assert len(clusters) == count
    assert "Ruiz (2020)" in [each.entity()["author_year"] for each in clusters]


def ruled(names, *rulings):
    spellings = {name: employed(name) for name in names}
    ids = {name: spelling.identity.id("w") for name, spelling in spellings.items()}
    given = [Ruling(kind, ids[a], ids[b], by) for by, kind, a, b in rulings]
    return sorted(each.entity()["aliases"] for each in cluster(list(spellings.values()), given))


def test_a_split_outranks_a_chain_of_merges_and_a_person_outranks_the_model():
    a, b, c = names = "Al Ray", "Bo Lund", "Cy Moss"

    assert (
        len(ruled(names, ("person", "merge", a, b), ("person", "merge", b, c), ("person", "split", a, c)))
        == 2
    )
    assert ruled(names, ("model", "merge", a, b), ("person", "split", a, b)) == [[a], [b], [c]]
    assert ruled(names, ("model", "split", a, b), ("person", "merge", a, b)) == [[a, b], [c]]


def test_a_short_form_that_is_split_from_one_candidate_does_not_fall_to_the_other():
    names = "J. Smith", "Jane Smith", "John Smith"

    assert len(ruled(names, ("person", "split", "J. Smith", "John Smith"))) == 3
