import pytest

from evigraph.api import UnreadableError
from evigraph.extraction.readers import read

NOTE = "Jürgen Möller prüft die Pumpen in der großen Halle.\n\nDie Prüfung ist für März geplant.\n"


def blocks(name, content):
    raw = content if isinstance(content, bytes) else content.encode()
    return [(block.role.name, block.text) for block in read(name, raw).blocks]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert blocks("NOTE.TXT", NOTE.replace("\n", line_end).encode(encoding)) == blocks("note.txt", NOTE)


def test_a_short_text_in_utf_8_is_never_taken_for_another_encoding():
    assert blocks("a.txt", "Café 👩‍🔬") == [("PARAGRAPH", "Café 👩‍🔬")]


def test_a_few_german_words_from_windows_are_not_taken_for_cyrillic():
    assert blocks("a.txt", "möchten\n\nüöäß".encode("cp1252")) == [
        ("PARAGRAPH", "möchten"),
        ("PARAGRAPH", "üöäß"),
    ]


def test_wrapped_lines_are_joined_and_fields_and_list_items_are_not():
    text = (
        "Author: Ana Ruiz\nDate: 3 March 2025\n\n"
        "The harbour wall was inspected last week by the firm of\nHalvorsen Marine.\n\n"
        "- paint the rail\n- oil the winch"
    )

    assert blocks("a.txt", text) == [
        ("FIELD", "Author: Ana Ruiz"),
        ("FIELD", "Date: 3 March 2025"),
        (
            "PARAGRAPH",
            "The harbour wall was inspected last week by the firm of Halvorsen Marine.",
        ),
        ("PARAGRAPH", "paint the rail"),
        ("PARAGRAPH", "oil the winch"),
    ]


def test_markdown_gives_front_matter_headings_rows_and_code():
    text = (
        "---\ntitle: Harbour plan\nauthors:\n  - Ana Ruiz\n  - Li Wei\n---\n"
        "# Costs\nSee **the** [budget](budget.xlsx).\n\n"
        "| Item | Cost |\n|--|--|\n| Crane | €2M |\n\n```\nx = 1\n```"
    )

    assert blocks("a.md", text) == [
        ("FIELD", "title: Harbour plan"),
        ("FIELD", "authors: Ana Ruiz, Li Wei"),
        ("HEADING", "Costs"),
        ("PARAGRAPH", "See the budget."),
        ("ROW", "Item: Crane; Cost: €2M"),
        ("CODE", "x = 1"),
    ]
    assert [link.target for link in read("a.md", text.encode()).blocks[3].links] == ["budget.xlsx"]


def test_html_gives_what_a_browser_shows():
    page = (
        "<title>Harbour plan</title><meta name='Author' content='Ana Ruiz'>"
        "<nav>Home</nav><script>secret()</script>"
        "<h2>Costs</h2><div>The cra<b>ne</b>\n is new.<p hidden>Draft</p></div>"
        "<table><tr><th>Owner</th><td>Li Wei</td></tr></table>"
    )

    assert blocks("a.html", page) == [
        ("FURNITURE", "Home"),
        ("HEADING", "Costs"),
        ("PARAGRAPH", "The crane is new."),
        ("FIELD", "Owner: Li Wei"),
        ("HEADING", "File properties"),
        ("FIELD", "Author: Ana Ruiz"),
    ]


def test_restructured_text_loses_its_markup_and_opens_no_other_file():
    text = (
        "Title: Pumps\nAuthor: Ana Ruiz <ana@x.example>,\n        Li Wei\nStatus: Draft\n\n"
        "Usage\n=====\n\nAs :rfc:`0822` says, call ``start()`` *once*::\n\n    start()\n\n"
        ".. note::\n   Mind the gap.\n\n.. include:: other.rst"
    )

    assert blocks("a.rst", text) == [
        ("FIELD", "Title: Pumps"),
        ("FIELD", "Author: Ana Ruiz <ana@x.example>, Li Wei"),
        ("FIELD", "Status: Draft"),
        ("HEADING", "Usage"),
        ("PARAGRAPH", "As RFC 822 says, call start() once:"),
        ("CODE", "    start()"),
        ("PARAGRAPH", "Mind the gap."),
        ("PARAGRAPH", "other.rst"),
    ]


def test_an_html_cell_that_spans_rows_leaves_the_others_under_their_headers():
    table = "<table><tr><th>Site<th>Cost<tr><td rowspan=2>North<td>5<tr><td>6<tr hidden><td>South<td>7"

    assert blocks("a.html", table) == [("ROW", "Site: North; Cost: 5"), ("ROW", "Site: North; Cost: 6")]


def test_source_code_keeps_its_lines_under_the_name_of_each_definition():
    assert blocks("a.py", "import os\n\ndef start():\n    go()\n") == [
        ("CODE", "import os"),
        ("HEADING", "def start"),
        ("CODE", "def start():\n    go()"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.md", b" \n ", "no text"),
        ("a.txt", bytes(range(256)) * 8, "not text"),
        ("a.eml", b"Just words.", "not an e-mail"),
        ("a.key", b"x", r"\.key files cannot be read"),
        ("a.pdf", b"x", "not a PDF"),
        ("a.png", b"x", "not an image"),
        ("a.pptx", b"x", "not a PPTX"),
        ("a.odt", b"x", "not an OpenDocument"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "damaged"),
        ("a.msg", b"\xd0\xcf\x11\xe0", "not an Outlook"),
        ("a.doc", b"x", "not a Word"),
        ("a.rtf", b"x", "not an RTF"),
        ("a.docx", b"x", "not a DOCX"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "has a password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_gives_its_cause(name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(name, content)
