import csv
import io
import zipfile
from xml.etree import ElementTree

import pytest

from evigraph.api import ConflictError, UsageError

NAMESPACE = "{http://graphml.graphdrawing.org/xmlns}"


def test_graphml_has_every_documented_node_and_each_edge_has_both_ends(company, tmp_path):
    company.export(tmp_path / "graph.graphml")

    root = ElementTree.parse(tmp_path / "graph.graphml")
    nodes = {
        node.get("id"): {each.get("key"): each.text for each in node}
        for node in root.iter(f"{NAMESPACE}node")
    }
    edges = list(root.iter(f"{NAMESPACE}edge"))
    assert sum(node["node_labels"] == "Finding" for node in nodes.values()) == company.statistics().findings
    assert {edge.get(end) for edge in edges for end in ("source", "target")} <= nodes.keys()
    keys = {key.get("id"): key.get("attr.type") for key in root.iter(f"{NAMESPACE}key")}
    assert keys.keys() >= {data.get("key") for data in root.iter(f"{NAMESPACE}data")}
    assert (keys["node_page"], keys["edge_confidence"], "node_embedding" in keys) == ("long", "double", False)


def test_csv_has_the_nodes_and_the_relationships(company, tmp_path):
    company.export(tmp_path / "graph.zip")

    with zipfile.ZipFile(tmp_path / "graph.zip") as archive:
        nodes, links = (
            list(csv.DictReader(io.StringIO(archive.read(name).decode()))) for name in archive.namelist()
        )
    names = {node["id"]: node["name"] for node in nodes}
    reporting = {(names[link["start"]], names[link["end"]]) for link in links if link["type"] == "REPORTS_TO"}
    assert ("Priya Raman", "Helen Marsh") in reporting


def test_an_ending_that_names_no_format_is_refused(company, tmp_path):
    with pytest.raises(UsageError, match=r"graph\.zip"):
        company.export(tmp_path / "graph.csv")


def test_only_an_earlier_export_is_replaced(graph, write, tmp_path):
    graph.ingest(write("a.txt", "The ferry leaves at noon."))
    graph.db_backup(tmp_path / "backup.zip", only=graph.settings.workspace)

    for file in (tmp_path / "backup.zip", write("notes.xml", "<notes/>")):
        before = file.read_bytes()
        with pytest.raises(ConflictError, match="no earlier export"):
            graph.export(file)
        assert file.read_bytes() == before
    for name in ("graph.zip", "graph.graphml") * 2:
        graph.export(tmp_path / name)
