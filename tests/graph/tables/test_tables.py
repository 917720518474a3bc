import io
import json

import openpyxl
import pytest

from evigraph.api import NotFoundError, UsageError

COSTS = """# Costs

| Item | Supplier | Cost (in thousands) |
|---|---|---|
| =SUM(A1) | Acme Corporation | €1,200 |
| Refund | Acme Corporation | (30) |
"""
STAFF = "| Name | Employer |\n|---|---|\n| Maria Ortiz | Acme Corporation |\n"


@pytest.fixture(scope="module")
def costs(open_workspace, tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "costs.md"
    path.write_text(COSTS, encoding="utf-8")
    graph = open_workspace()
    graph.ingest(path)
    return graph


def test_tables_are_listed_by_kind_entity_and_text_and_their_cells_lead_to_entities(company):
    [budget] = company.tables(
        "automated assembly", kind="financial", entity="Kestrel", document="capital-budget.xlsx"
    )

    cells = {cell.text: cell for cell in company.table(budget.id[:8]).cells}

    assert (cells["€4,200,000"].value, cells["€4,200,000"].currency) == (4_200_000, "EUR")
    assert [entity.id for entity in cells["Project Kestrel"].entities] == [company.entity("Kestrel").id]
    assert not company.tables(kind="comparison", document="capital-budget.xlsx").items


def test_a_wrong_id_kind_or_format_is_named(company, costs):
    [table] = costs.tables()

    with pytest.raises(NotFoundError, match="tables list"):
        company.table(table.id)
    with pytest.raises(UsageError, match="financial"):
        costs.tables(kind="pivot")
    with pytest.raises(UsageError, match="xlsx"):
        costs.export_table(table.id, "pdf")


def test_an_export_holds_values_and_text_stays_text(costs):
    [table] = costs.tables()

    sheet = openpyxl.load_workbook(io.BytesIO(costs.export_table(table.id, "xlsx"))).active

    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["C3"].value) == ("=SUM(A1)", "s", -30_000)
    assert costs.export_table(table.id).decode("utf-8-sig").splitlines()[:2] == [
        "Item,Supplier,Cost (EUR)",
        "'=SUM(A1),Acme Corporation,1200000",
    ]
    assert costs.export_table(table.id, as_written=True).endswith(b"(30)\r\n")
    assert "| Refund | Acme Corporation | (30) |" in costs.export_table(table.id, "markdown").decode()
    assert json.loads(costs.export_table(table.id, "json"))["cells"][-1]["value"] == -30_000


def test_tables_and_their_links_follow_removal_and_rebuild(costs, write, snapshot):
    alone = snapshot(costs)

    costs.ingest(write("staff.md", STAFF))
    both = snapshot(costs)
    assert costs.tables(entity="Acme Corporation").total == 2
    costs.rebuild()
    assert snapshot(costs) == both
    costs.remove("staff.md")

    assert snapshot(costs) == alone


def test_an_export_has_the_sources_values_and_counts_a_merged_amount_once(graph, write):
    rows = [
        "<th>Item<th>Order no.<th>Contact<th>Weight<th>Result (€m)",
        "<td>Crane<td>300.100<td>+4755501234<td>5 kg<td rowspan=2>-4.1",
        "<td>Winch<td>300.110<td>+4755501235<td>2.5 kg",
    ]
    graph.ingest(write("orders.html", f"<table><tr>{'<tr>'.join(rows)}</table>"))
    [table] = graph.tables()

    sheet = openpyxl.load_workbook(io.BytesIO(graph.export_table(table.id, "xlsx"))).active

    assert list(sheet.values) == [
        ("Item", "Order no.", "Contact", "Weight (kg)", "Result (EUR)"),
        ("Crane", "300.100", "+4755501234", 5, -4_100_000),
        ("Winch", "300.110", "+4755501235", 2.5, None),
    ]
