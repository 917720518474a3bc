from evigraph.core.extraction import Citation, Extraction, Finding, Kind, Passage, Relation, Statement, Tier
from evigraph.extraction.quotes import verified


def test_a_quote_that_cannot_be_placed_is_dropped_and_counted():
    real, invented, astray = (
        Citation(0, 0, 10, "Rent rose."),
        Citation(0, 0, 10, "Rent fell."),
        Citation(7, 0, 1, "R"),
    )
    extraction = Extraction(
        "Costs",
        None,
        Kind.REPORT,
        (Passage("Rent rose. Wages fell."),),
        findings=tuple(Finding(each.quote, each, Tier.CONFIRMED, 1) for each in (real, invented)),
        statements=(
            Statement(0, Relation.AUTHORED, None, (real, astray), 1),
            Statement(0, Relation.SIGNED, None, (invented,), 1),
        ),
    )

    checked = verified(extraction)

    assert [finding.citation for finding in checked.findings] == [real]
    assert [(each.type, each.citations) for each in checked.statements] == [(Relation.AUTHORED, (real,))]
    assert checked.dropped_quotes == 3
