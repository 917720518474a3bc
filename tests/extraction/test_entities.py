import pytest

from evigraph.core.extraction import EntityType, Money


def spellings(extraction, type):
    return [set(mention.spellings) for mention in extraction.mentions if mention.type is type]


@pytest.mark.parametrize("extractor", ["fast", "local"])
def test_short_forms_are_settled_inside_the_document(extracted, extractor):
    note = extracted(
        "Dr. Maria T. Ortiz founded Tarn Robotics GmbH in Hamburg. Later, Ortiz sold Tarn to a rival.",
        extractor=extractor,
    )

    assert spellings(note, EntityType.PERSON) == [{"Maria T. Ortiz", "Ortiz"}]
    assert spellings(note, EntityType.ORGANIZATION) == [{"Tarn Robotics GmbH", "Tarn"}]
    assert spellings(note, EntityType.LOCATION) == [{"Hamburg"}]


def test_a_surname_that_two_people_share_joins_neither(extracted):
    note = extracted("Mr. John Smith met Ms. Joan Smith. Afterwards Dr. Smith left.")

    assert spellings(note, EntityType.PERSON) == [{"John Smith"}, {"Joan Smith"}, {"Smith"}]


def test_an_acronym_is_learned_from_the_text(extracted):
    note = extracted("The Harbour Safety Authority (HSA) inspects the yard. The HSA came twice.")

    assert spellings(note, EntityType.ORGANIZATION) == [{"Harbour Safety Authority", "HSA"}]


def test_defined_terms_headings_and_code_name_nothing(extracted):
    note = extracted(
        '# General Provisions\n\nTarn Boats Ltd (the "Supplier") keeps the drawings (the "Hull Designs"). '
        "The Supplier guards the Hull Designs and all Confidential Information.\n\n"
        "```\nprint('Maria Ortiz')\n```"
    )

    assert [mention.spellings for mention in note.mentions] == [("Tarn Boats Ltd",)]


def test_two_spellings_of_one_amount_are_one_mention(extracted):
    (amount,) = extracted("It costs €4.2m. That is EUR 4.200.000 in full.").mentions

    assert amount.value == Money(4_200_000, "EUR")


def test_the_figures_of_a_financial_table_are_not_entities(extracted):
    table = extracted("| Line | 2024 | 2023 |\n|---|---|---|\n| Net sales | $4,100 | $3,900 |")

    assert spellings(table, EntityType.MONEY) == []


def test_a_title_that_is_a_name_is_the_subject_of_every_passage(extracted):
    article = extracted("# Quiet Water (film)\n\nQuiet Water is a 1974 film.\n\n## Plot\n\nA boat sinks.")

    (subject,) = [mention for mention in article.mentions if mention.is_document_subject]
    assert (subject.name, subject.type, subject.subject_of) == ("Quiet Water", EntityType.PRODUCT, (0, 1))


def test_a_bibliography_names_no_people(extracted):
    paper = extracted(
        "# Notes\n\nHulls flex.\n\n## References\n\nMaria Ortiz and John Smith. 2019. On hulls.\n\n"
        "Peter Jones. 2020. On keels."
    )

    assert spellings(paper, EntityType.PERSON) == []


def names(extraction):
    return {mention.name: mention.type.value for mention in extraction.mentions}


def test_writing_about_software_gives_a_name_one_type_whatever_its_sentence(extracted):
    first = extracted("The compiler runs in Zorba. Zorba 2.1 added a module, and Marta suggested a parser.")
    second = extracted("Zorba ships a library. Each package on KeelHub has code for Zorba 3.")

    assert names(first) == {"Zorba": "CONCEPT", "Marta": "PERSON"}
    assert names(second) == {"Zorba": "CONCEPT", "KeelHub": "PRODUCT"}


def test_an_identifier_of_the_code_is_no_entity_in_the_prose(extracted):
    assert names(extracted("Pass it a HullShape first.\n\n```\nhull = HullShape(12)\n```")) == {}


def test_a_policy_has_the_phrases_that_it_repeats_as_concepts(extracted):
    policy = extracted(
        "# Diving Policy\n\nEach diver needs a medical certificate. The yard keeps all medical certificates. "
        "In other cases, ask the manager. The manager decides other cases."
    )

    assert spellings(policy, EntityType.CONCEPT) == [{"medical certificate", "medical certificates"}]


def test_an_acronym_with_a_plural_is_a_noun_unless_it_is_spelled_out(extracted):
    note = extracted("We sell ROVs and AUVs. The ROV dives. An AUV (autonomous underwater vehicle) roams.")

    assert [(each.name, each.type) for each in note.mentions] == [
        ("autonomous underwater vehicle", EntityType.CONCEPT)
    ]


def test_a_model_number_is_no_cited_document(extracted):
    note = extracted("We sell the X200, the X300 and SONAR 400. All meet ISO 9001.")

    assert (names(note)["SONAR 400"], names(note)["ISO 9001"]) == ("PRODUCT", "DOCUMENT")


def test_a_currency_and_a_street_are_not_entities(extracted):
    note = extracted("We hold Canadian Dollars and Euros at 12 Harbour Road, Hamburg.")

    assert names(note) == {"Hamburg": "LOCATION"}
