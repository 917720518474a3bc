import pytest

from evigraph.api import ProviderError


def test_after_an_outage_the_next_run_gives_the_graph_of_an_undisturbed_one(
    open_keyed, stand_in, write, snapshot
):
    graph = open_keyed(workers=1)
    notes = [write(f"{number}.md", f"Project Tern passed {number} pressure tests.") for number in range(2, 8)]
    graph.ingest(*notes, yes=True)
    undisturbed = snapshot(graph)
    graph.remove(*notes)

    graph.ingest(notes[0])
    stand_in.script = lambda call: stand_in.error(503, "UNAVAILABLE")
    with pytest.raises(ProviderError):
        graph.ingest(*notes)
    stand_in.script, stand_in.calls = lambda call: None, []
    graph.ingest(*notes)

    assert snapshot(graph) == undisturbed
    assert len(stand_in.calls_to("extract")) == len(notes) - 1
