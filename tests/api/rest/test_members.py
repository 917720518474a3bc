from concurrent.futures import ThreadPoolExecutor

from evigraph.providers.llm.ledger import Ledger
from evigraph.providers.prices import Usage


def test_the_last_admin_with_a_key_cannot_be_shut_out(join):
    admin = join()
    admin.graph.add_member("Without a key", "admin")
    own, key = f"/v1/members/{admin.member.id}", f"/v1/keys/{admin.key.id}/revoke"

    refused = [admin.post(key), admin.patch(own, json={"role": "editor"}), admin.delete(own)]

    assert [each.status_code for each in refused] == [409] * 3
    assert admin.read("/me")["role"] == "admin"
    admin.graph.create_key("Without a key")
    assert admin.post(key).status_code == 200


def test_of_two_admins_who_step_down_at_once_one_stays(join):
    first = join()
    both = [first, join("admin", first.graph)]

    with ThreadPoolExecutor() as threads:
        replies = threads.map(lambda each: each.post(f"/v1/keys/{each.key.id}/revoke").status_code, both)

    assert sorted(replies) == [200, 409]


def test_a_namesake_inherits_no_costs_and_no_favourites(join, write):
    first = join("editor")
    graph, name = first.graph, first.member.name
    graph.ingest(write("memo.md", "The budget for Project Heron is €4.2 million."))
    first.patch(
        f"/v1/research/{graph.research('Budgets', scope='quick').id}/favourite", json={"favourite": True}
    )
    theirs = Ledger(graph.settings.home, graph.settings.workspace, member=name)
    theirs.begin("answer", "a model").end("STOP", Usage(10, 5), 0.25)
    assert first.read("/research", favourites=True)["total"] == 1

    graph.remove_member(name)
    theirs.begin("answer", "a model").end("STOP", Usage(10, 5), 0.5)  # it was under way
    namesake = join("editor", graph)

    assert namesake.member.name == name
    assert graph.cost_totals(member=name) == []
    assert [each.name for each in graph.cost_totals("member")] == [f"{name}\xa0(removed)"]
    assert namesake.read("/research", favourites=True)["total"] == 0
