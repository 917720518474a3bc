"""The people and works here are fictional."""

import pytest

from evigraph.core.extraction import EntityType, Kind, Relation
from evigraph.core.works import Work
from evigraph.extraction.papers.entries import read_entry

STYLES = [
    "Ana Ruiz and Wei Li. 2020. Tides of the North Sea. In Coastal Studies, pages 1999–2005.",
    "Ruiz, A., & Li, W. (2020). Tides of the North Sea. Coastal Studies, 12(3), 45–67.",
    "Ruiz, A., Li, W., 2020. Tides of the North Sea. Coastal Studies 12, 45–67.",
    "Ruiz, A. and Li, W. (2020) ‘Tides of the North Sea’, Coastal Studies, 12(3), pp. 45–67.",
    "A. Ruiz and W. Li, “Tides of the North Sea,” Coastal Studies, vol. 12, pp. 45–67, 2020.",
    'Ruiz, Ana, and Wei Li. "Tides of the North Sea." Coastal Studies 12.3 (2020): 45-67.',
    "Ruiz A, Li W. Tides of the North Sea. Coastal Studies. 2020;12(3):1999-2005.",
    "Ruiz, A. & Li, W. Tides of the North Sea. Coastal Studies 12, 45–67 (2020).",
    "Ruiz, A., Li, W.: Tides of the North Sea. In: Coastal Studies, pp. 45–67. Tarn Press (2020)",
    "A. Ruiz, W. Li, Tides of the North Sea, Coastal Studies 12 (2020) 45–67.",
    "Ana B. Ruiz and Wei Li. Tides of the North Sea. In Coastal Studies, 2020.",
    "Ana Ruiz and Wei\nLi. 2020b. Ti-\ndes of the North Sea. Coastal Studies,\n12:45–67.",
]


@pytest.mark.parametrize("entry", STYLES)
def test_an_entry_gives_one_work_in_any_style(entry):
    work = read_entry(entry)

    assert (work.author_year, work.title) == ("Ruiz and Li (2020)", "Tides of the North Sea")
    assert work.venue == "Coastal Studies"


@pytest.mark.parametrize(
    ("ending", "doi", "arxiv"),
    [
        ("https://doi.org/10.1000/TIDES(20)7.", "10.1000/tides(20)7", None),
        ("arXiv preprint arXiv:2001.00001v3.", None, "2001.00001"),
        ("doi:10.48550/arXiv.2001.00001", None, "2001.00001"),
    ],
)
def test_an_identifier_has_one_spelling(ending, doi, arxiv):
    work = read_entry(f"Ana Ruiz et al. 2020. Tides. {ending}")

    assert work == Work("Tides", ("Ana Ruiz", "others"), 2020, None, doi, arxiv)


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("Ruiz, A. (2020). Do tides rise? A long view. Coasts, 1, 2-3.", "Do tides rise? A long view"),
        ("Ruiz, A. (2020). Do tides rise? Coasts, 1, 2-3.", "Do tides rise?"),
        ("Ruiz A. Tides. Coasts 2020; 391: 1999-2005.", "Tides"),
        ("Ana Ruiz. A report on tides, 2020.", "A report on tides"),
    ],
)
def test_a_title_ends_where_its_source_begins(entry, title):
    work = read_entry(entry)

    assert (work.author_year, work.title) == ("Ruiz (2020)", title)


def paper(body, references, byline="Maria T. Ortiz¹, Jon van der Berg² and Yuting Chen¹*"):
    return f"""# Measuring Waves from Space

{byline}

¹Department of Physics, Tarn University, Bergen, Norway

Proceedings of the Workshop on Seas, 2022. doi:10.1000/waves

## Abstract

We show that our method reduces the error by 12%.

## Results

{body}

## References

{references}
"""


def cited(extraction):
    return {
        extraction.mentions[each.tail].work.author_year: [citation.quote for citation in each.citations]
        for each in extraction.statements
        if each.type is Relation.REFERENCES
    }


def test_a_paper_cites_by_author_and_year_and_claims_only_its_own_results(extracted):
    reported = "Ruiz et al. (2020a) found that tides rose by 4%."
    passing = "Buoys improve accuracy by 9% (Okafor and Li, 2019; Ruiz et al., 2020b)."
    own = "Our model outperforms that of Okafor and Li (2019) by 3%."
    body = f"{reported} They showed a gain of 5%. {passing} Okafor found that costs fell by 7%. {own}"
    references = """Ana Ruiz, Wei Li, and Bo Lund. 2020a. Tides rise by 4% a year. In Coasts. Ana Ruiz, Wei

Li, and Bo Lund. 2020b. Buoys. In Coasts, pages 1–9.

Daniel Okafor and Wei Li. 2019. Costs at sea. Tarn Press.

Cy Moss. 2001. Never cited. Tarn Press."""

    extraction = extracted(paper(body, references))

    authors = ("Maria T. Ortiz", "Jon van der Berg", "Yuting Chen")
    venue = "Proceedings of the Workshop on Seas"
    assert extraction.work == Work("Measuring Waves from Space", authors, 2022, venue, "10.1000/waves")
    assert {each.name for each in extraction.mentions if each.type is EntityType.PERSON} == set(authors)
    quotes = [each.citations[0].quote for each in extraction.statements if each.type is Relation.REFERENCES]
    assert quotes == [reported, passing, passing, "Cy Moss. 2001. Never cited. Tarn Press."]
    assert {each.citation.quote for each in extraction.findings} == {
        "We show that our method reduces the error by 12%.",
        own,
    }


def test_a_paper_cites_by_number(extracted):
    ranged, named = "Tides are well known [1–3].", "Moss [3] showed that the error fell by 8%."
    references = "\n\n".join(
        [
            "[1] A. Ruiz, “Tides,” Coasts, 2020.",
            "[2] W. Li, “Buoys at sea,” Coasts, 2019. [3] C. Moss, “Errors,” Coasts, 2001.",
        ]
    )

    extraction = extracted(paper(f"{ranged} We scale x[2] to [0, 1]. {named}", references))

    assert extraction.kind is Kind.PAPER
    assert cited(extraction) == {
        "Ruiz (2020)": [ranged],
        "Li (2019)": [ranged],
        "Moss (2001)": [ranged, named],
    }
    assert named not in {each.citation.quote for each in extraction.findings}


@pytest.mark.parametrize(
    "byline",
    [
        "Ana Ruiz and Wei Li Tarn Key Laboratory of Seas",
        "Ana Ruiz1 Wei Li 12∗",
        "Ana Ruiz†‡, Wei Li† †Fell Marine ‡Tarn Ltd",
        "Ana Ruiz\n\nTarn Research\n\nSanta Clara, CA\n\nana@example.org\n\nWei Li\n\n{li,wei}@example.org",
        "Ana Ruiz Wei Li",
        "Ana Ruiz, PhD; Wei Li, MD\n\nNew York",
    ],
)
def test_a_byline_gives_exactly_its_authors(extracted, byline):
    extraction = extracted(paper("None.", "Cy Moss. 2001. Errors. Tarn Press.", byline))

    authors = [each.head for each in extraction.statements if each.type is Relation.AUTHORED]
    assert [extraction.mentions[number].name for number in authors] == ["Ana Ruiz", "Wei Li"]


def test_a_list_of_links_is_no_bibliography(extracted):
    extraction = extracted("# Notes\n\n## References\n\n[1] The handbook\n\n[2] https://example.org/2020")

    assert not any(each.work for each in extraction.mentions)
