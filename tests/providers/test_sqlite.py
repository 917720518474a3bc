from evigraph.providers.sqlite import merge, transaction


def test_a_log_of_a_later_release_is_merged_into_an_earlier_one_and_no_row_counts_twice(tmp_path):
    earlier, later = tmp_path / "earlier.sqlite", tmp_path / "later.sqlite"
    with transaction(earlier, "CREATE TABLE calls (at REAL, outcome TEXT)") as database:
        database.execute("INSERT INTO calls VALUES (1, 'STOP')")
    schema = (
        "CREATE TABLE calls (at REAL, outcome TEXT, member TEXT); CREATE INDEX by_member ON calls (member)"
    )
    with transaction(later, schema) as database:
        database.execute("INSERT INTO calls VALUES (1, 'UNFINISHED', NULL), (2, 'STOP', 'Ida')")

    merge(later, earlier)
    merge(later, earlier)

    with transaction(earlier, "") as database:
        assert database.execute("SELECT * FROM calls").fetchall() == [(1, "STOP", None), (2, "STOP", "Ida")]
