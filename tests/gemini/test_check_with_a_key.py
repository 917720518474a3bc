import pytest


@pytest.fixture
def rents(open_keyed, write):
    graph = open_keyed(workers=1)
    graph.ingest(write("lease.md", "The rent is €700 a month."), yes=True)
    return graph


def test_gemini_judges_a_claim_once_and_the_local_verdict_stands_in_when_it_fails(rents, stand_in):
    ruling = {"number": 1, "reason": "The rent is €700.", "verdict": "CONTRADICTS", "confidence": 0.9}
    stand_in.script = lambda call: call.reply({"items": [ruling]})
    stand_in.calls.clear()

    checked, again = rents.check("Living there is free."), rents.check("Living there is free.")

    assert (checked.verdict, checked.method, len(stand_in.calls)) == ("contradicts", "gemini", 1)
    assert checked == again and checked.citations[0].quote == "The rent is €700 a month."

    stand_in.script = lambda call: stand_in.error(403, "PERMISSION_DENIED")
    local = rents.check("The rent is €700 a month.")
    assert local.verdict == "agrees" and "local verdict" in local.warnings[0]
