from evigraph.insights.alerts.items import Item
from evigraph.insights.digests import summary
from evigraph.providers.llm.ledger import Ledger

COUNTS = ["1 deadline falls in the next 30 days."]
ITEMS = [Item("Coming deadlines", "Project Kestrel is due 30 June 2026", "in 20 days")]


def test_gemini_writes_the_summary_once_and_what_it_invents_is_dropped(stand_in, keyed):
    settings = keyed()
    sentences = ["Project Kestrel is due in 20 days.", "Project Osprey is due in 3 days."]
    stand_in.script = lambda call: call.reply({"sentences": sentences})

    assert summary.written(settings, COUNTS, ITEMS) == [] and not stand_in.calls  # nobody has agreed yet
    Ledger(settings.home, settings.workspace).give_consent()

    assert [summary.written(settings, COUNTS, ITEMS) for _ in range(2)] == [sentences[:1]] * 2
    assert len(stand_in.calls) == 1


def test_a_digest_does_not_fail_for_want_of_gemini(stand_in, keyed, caplog):
    settings = keyed()
    Ledger(settings.home, settings.workspace).give_consent()
    stand_in.script = lambda call: stand_in.error(503, "UNAVAILABLE")

    assert summary.written(settings, COUNTS, ITEMS) == []
    assert "plain summary" in caplog.text
