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
