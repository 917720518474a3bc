"""The rules, without a database. The clock is always passed in."""

import datetime
from dataclasses import replace

import pytest

from evigraph.insights.health.facts import newer_editions
from evigraph.insights.health.lifetimes import lifetime
from evigraph.insights.health.measures import measure
from evigraph.insights.health.quality import quality
from evigraph.insights.health.results import Facts
from evigraph.insights.health.signals import WorkspaceContext
from evigraph.insights.health.staleness import staleness

TODAY = datetime.date(2026, 3, 15)
PROSE = "The depot opens at six. Drivers must sign for the keys, and bring the van back by dusk. " * 4


def ago(days):
    return TODAY - datetime.timedelta(days)


def facts(**known):
    nothing = dict.fromkeys(["expires", "renews_every", "first_scored", "reviewed", "assigned"])
    lists = ["tags", "authors", "successors", "contradictions", "deadlines", "missing", "expiry_citations"]
    basics = {
        "id": "d",
        "name": "d.md",
        "title": "Depot",
        "kind": "reference",
        "date": ago(60),
        "cited_by": 0,
    }
    return Facts(**nothing | {name: [] for name in lists} | basics | known)


def row(name, **more):
    return {"name": name, "citations": ["c"], **more}


def deadline(day, precision="day"):
    return [row(str(day), date=day, precision=precision)]


def judged(document, **context):
    return staleness(document, WorkspaceContext(TODAY, **context))


def signals(document, **context):
    return [each.signal for each in judged(document, **context).raised]


@pytest.mark.parametrize(
    ("kind", "days"), [("pricing", 30), ("policy", 90), ("process", 180), ("reference", 365), ("report", 365)]
)
def test_a_document_is_stale_from_the_day_after_its_kind_allows(kind, days):
    due, overdue = (judged(facts(kind=kind, date=ago(age))) for age in (days, days + 1))

    assert (due.score, due.raised, due.action) == (40, [], "none")
    assert (overdue.raised[0].signal, overdue.action) == ("overdue", "review")
    assert 50 <= overdue.score < judged(facts(kind=kind, date=ago(10 * days))).score < 100


@pytest.mark.parametrize("kind", ["archive", "email", "filing", "paper"])
def test_an_archive_does_not_age_and_its_deadlines_are_history(kind):
    old = facts(kind=kind, date=ago(9000), deadlines=deadline(ago(10)), missing=[row("ISO 9001")])

    assert (judged(old).score, judged(old).action) == (0, "none")


def test_an_undated_or_future_document_has_no_age_and_a_review_starts_it_again():
    assert judged(facts(date=None)).score == judged(facts(date=datetime.date.max)).score == 0
    assert judged(facts(date=ago(900), reviewed=TODAY)).score == 0
    assert signals(facts(date=None, reviewed=ago(400))) == ["overdue"]


def test_a_contract_goes_stale_at_its_expiry_unless_it_renews_itself():
    contract = facts(kind="contract", date=ago(2000))
    renewing = replace(contract, expires=datetime.date(2023, 1, 31), renews_every=12)

    assert judged(contract).score == judged(renewing).score == 0
    assert judged(renewing).life.due == datetime.date(2027, 1, 31)
    assert signals(replace(contract, expires=TODAY)) == []
    assert signals(replace(contract, expires=ago(1))) == ["expired"]


IDA = [row("Ida Voss", id="ida", is_person=True)]
BUSY = {"documents": 10, "total_uses": 40}
NEWER = {"newer_editions": {"d": {"name": "e.md", "date": ago(5)}}}
DENIED = [row("e.md", explanation="4 against 5")]


@pytest.mark.parametrize(
    ("known", "context", "signal", "action"),
    [
        ({"successors": [row("e.md", is_present=True)]}, {}, "superseded", "archive"),
        ({}, NEWER, "newer_edition", "review"),
        ({"contradictions": DENIED, "reviewed": TODAY}, {}, "contradicted", "update"),
        ({"contradictions": DENIED, "kind": "email"}, {}, "contradicted", "none"),
        ({"deadlines": deadline(ago(1))}, {}, "passed_deadline", "update"),
        ({"deadlines": deadline(datetime.date(2026, 2, 1), "month")}, {}, "passed_deadline", "update"),
        ({"authors": IDA}, {"departed": {"ida": ago(3)}}, "author_departed", "review"),
        ({"first_scored": ago(30)}, BUSY, "little_use", "none"),
        ({"missing": [row("ISO 9001")]}, {}, "missing_reference", "none"),
    ],
)
def test_a_signal_is_raised_and_adds_to_the_staleness(known, context, signal, action):
    state = judged(facts(**known), **context)

    assert ([each.signal for each in state.raised], state.action) == ([signal], action)
    assert state.score >= state.raised[0].points > 0


@pytest.mark.parametrize(
    ("known", "context"),
    [
        ({"reviewed": ago(4)}, NEWER),
        ({"deadlines": deadline(TODAY)}, {}),
        ({"deadlines": deadline(datetime.date(2026, 1, 1), "quarter")}, {}),
        ({"deadlines": deadline(ago(61))}, {}),
        ({"deadlines": deadline(ago(5)), "reviewed": ago(4)}, {}),
        ({"authors": IDA}, {"departed": {"someone else": ago(3)}}),
        ({"authors": IDA, "reviewed": ago(2)}, {"departed": {"ida": ago(3)}}),
        ({"first_scored": ago(30)}, BUSY | {"uses": {"d": 1}}),
        ({"first_scored": ago(29)}, BUSY),
        ({"first_scored": ago(30)}, BUSY | {"documents": 100}),
        ({"missing": [row("ISO 9001")], "reviewed": ago(2)}, {}),
    ],
)
def test_no_signal_is_raised_without_its_cause_or_once_a_review_has_settled_it(known, context):
    assert signals(facts(**known), **context) == []


def test_a_stale_document_that_nobody_uses_is_to_be_archived():
    assert judged(facts(date=ago(400), first_scored=ago(30)), **BUSY).action == "archive"


def test_editions_share_a_title_but_for_its_year_or_version():
    titles = ["Price list 2024", "Price_List v2.1", "Price list 2027", "Price list Norway", "Invoice 2024"]
    documents = [
        {"id": title, "title": title, "kind": "pricing", "date": ago(age)}
        for title, age in zip([*titles, "Invoice 2025"], [400, 20, -9, 300, 400, 20], strict=True)
    ]

    assert {old: new["id"] for old, new in newer_editions(documents, TODAY).items()} == {titles[0]: titles[1]}


@pytest.fixture
def measured(extracted):
    def of(text, name="note.md"):
        return measure([vars(each) for each in extracted(text, name).passages], names=2)

    return of


def parts_of(document, measures):
    score, parts = quality(document, measures, lifetime(document, TODAY))
    return score, {part.name: part for part in parts}


def test_to_dos_placeholders_and_empty_sections_are_counted(measured):
    draft = measured(
        "# Depot\n\n## Hours\n\nTODO: ask Ida.\n\nOwner: TBD\n\n## Risks\n\n## Cost\n\n"
        "It costs [insert amount] a year.\n\nLorem ipsum dolor sit amet.\n\n## Next steps\n"
    )

    assert (draft.todos, draft.placeholders, draft.empty_sections) == (2, 2, 2)
    assert parts_of(facts(), draft)[1]["completeness"].score < 25


def test_subheadings_code_and_plain_words_are_no_gaps(measured):
    finished = measured(
        "# Depot\n\n## Hours\n\n### Summer\n\nMuch to do: the rate is to be determined by the board."
        "\n\nEl depósito abre todo el año. See Super Bowl XXXV.\n\n```\nx = 1\n# TODO: an example\n```\n"
    )

    assert parts_of(facts(), finished)[1]["completeness"].score == 100


def test_a_part_that_does_not_apply_is_left_out_and_not_scored_zero(measured):
    sheet = measured("Item,Cost\n" + "Van hire for the north depot.,400\n" * 30, "costs.csv")
    german = measured("Das Depot öffnet um sechs Uhr, und die Fahrer holen dort ihre Schlüssel ab. " * 4)

    score, parts = parts_of(facts(kind="email"), replace(sheet, names=100))

    assert [name for name, part in parts.items() if part.score is not None] == [
        "completeness",
        "entity_density",
    ]
    assert score == 100
    assert parts_of(facts(), german)[1]["readability"].score is None
    assert parts_of(facts(), german)[1]["structure"].score


def test_the_quality_is_the_weighted_mean_and_each_part_says_what_would_raise_it(measured):
    score, parts = parts_of(facts(cited_by=1), measured(PROSE))

    assert [part.weight for part in parts.values()] == [0.25, 0.20, 0.15, 0.15, 0.10, 0.15]
    assert score == round(sum(part.weight * part.score for part in parts.values()))
    assert (parts["citations"].score, parts["citations"].gain) == (50, 8)
    assert all(bool(part.advice) == bool(part.gain) for part in parts.values())


def test_a_wall_of_long_words_scores_below_plain_prose(measured):
    jargon = (
        "The organisational implementation of the interdepartmental methodology necessitates evaluation. "
    )
    plain = parts_of(facts(), measured(PROSE))[1]
    dense = parts_of(facts(), measured(jargon * 70))[1]

    assert dense["readability"].score < 20 < 90 < plain["readability"].score
    assert dense["structure"].score < plain["structure"].score
