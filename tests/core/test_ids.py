from evigraph.core.ids import document_id, make_id, workspace_id


def test_ids_keep_their_golden_values():
    assert workspace_id("default") == "a93aa8c2260d0271f069d34a9bcd0ca8"
    assert document_id("default", "/papers/größe.pdf") == "4152392df4290885a763fa257c3ccb32"


def test_parts_do_not_run_together():
    assert len({make_id("ab", "c"), make_id("a", "bc"), make_id("abc"), make_id("abc", None)}) == 4
