"""The people and works here are fictional."""

from evigraph.graph.papers.bibtex import as_bibtex
from evigraph.graph.papers.listing import Paper

SHARED = "Moss, C. (2001). Errors at sea. Coastal Studies, 3, 1-9."


def paper(title, author, imprint, *references):
    head = f"# {title}\n\n{author}\n\n{imprint}\n\n## Abstract\n\nTides matter (Ruiz, 2020)."
    return "\n\n".join([head, "## References", *references])


def test_a_cited_work_is_shared_and_gives_way_to_the_paper_when_that_arrives(open_workspace, write):
    graph = open_workspace(workers=1)
    by_title = paper(
        "Waves", "Wei Li", "Published 2021", "Ruiz, A. (2020). Tides of the north sea. Coasts.", SHARED
    )
    by_doi = paper(
        "Buoys", "Bo Lund", "Published 2022", "Ruiz, A. (2020). North Sea tides. doi:10.1000/t", SHARED
    )
    cited = write(
        "tides.md", paper("Tides of the North Sea", "Ana Ruiz", "Published 2020, doi:10.1000/T", SHARED)
    )

    graph.ingest(write("waves.md", by_title), write("buoys.md", by_doi), cited)

    works = [(each.author_year, each.document, each.cited_by) for each in graph.papers(cited=True)]
    assert works == [("Moss (2001)", None, 3), ("Ruiz (2020)", "tides.md", 2)]
    assert graph.entity("Errors at sea").name == "Moss (2001): Errors at sea"
    assert graph.bibtex("tides.md").startswith("@misc{ruiz2020tides,\n  author = {Ana Ruiz},")

    graph.remove("tides.md")
    assert [each.document for each in graph.papers(cited=True)] == [None] * 3


def test_only_a_paper_that_says_it_builds_on_another_extends_it(open_workspace, write):
    graph = open_workspace(workers=1)
    entry = "Ruiz, A. (2020). Tides of the north sea. Coasts."

    def later(title, sentence):
        text = paper(title, "Wei Li", "Published 2021", entry, SHARED)
        return write(f"{title}.md", text.replace("Tides matter (Ruiz, 2020).", sentence))

    origin = paper("Tides of the North Sea", "Ana Ruiz", "Published 2020", SHARED).replace(
        "Tides matter (Ruiz, 2020).", "We propose a new model of tides that needs only three gauges."
    )
    graph.ingest(
        later("Waves", "Following the approach of Ruiz (2020), we model waves with gauges."),
        later("Buoys", "We extend the tide model (Moss, 2001; Ruiz, 2020) to buoys."),
        later("Winds", "We do not follow Ruiz (2020), and measure the wind."),
        later("Ships", "We compare our ships with those of Ruiz (2020)."),
    )
    graph.ingest(write("tides.md", origin))

    links = graph.query(
        "MATCH (:Finding {workspace: $workspace})-[link:EXTENDS]->(origin) "
        "RETURN link.explanation AS why, origin.claim AS origin ORDER BY why"
    )
    assert [link["why"] for link in links] == [
        "“Buoys” builds on Ruiz (2020)",
        "“Waves” builds on Ruiz (2020)",
    ]
    assert all("three gauges" in link["origin"] for link in links)


def test_bibtex_keeps_text_as_text_and_keys_apart():
    title = "R&D at 5%: \\input{x} $_#~^ }"
    work = Paper(
        "1",
        None,
        title,
        ["Zoë Müller", "Tarn and Fell", "others"],
        2020,
        "Proc. Seas",
        "10.1/a_b}",
        None,
        None,
        0,
    )

    first, second = as_bibtex([work, work]).split("\n\n")

    assert first.splitlines() == [
        "@inproceedings{muller2020r,",
        "  author = {Zoë Müller and {Tarn and Fell} and others},",
        r"  title = {{R\&D at 5\%: \textbackslash{}input\textbraceleft{}x\textbraceright{} "
        r"\$\_\#\textasciitilde{}\textasciicircum{} \textbraceright{}}},",
        "  booktitle = {Proc. Seas},",
        "  year = {2020},",
        "  doi = {10.1/a_b%7D},",
        "}",
    ]
    assert second.startswith("@inproceedings{muller2020r-2,")
