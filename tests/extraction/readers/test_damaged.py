"""What fuzzing found: each once crashed a reader, or took minutes."""

import io
import zipfile

import pytest

from evigraph.core.errors import UnreadableError
from evigraph.core.tables import GridCell
from evigraph.extraction.language.dates import find_dates
from evigraph.extraction.language.marks import with_notes_apart
from evigraph.extraction.profile import PATTERNS
from evigraph.extraction.readers import read
from evigraph.extraction.readers.sheets import sheet_blocks
from evigraph.extraction.tables.structure import is_figure


def texts(name, content):
    return [block.text for block in read(name, content).blocks]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "header", ["Date: Mon, 5 May 99999999999 10:00:00 +0000", "To: staff: board: ana@example.com;;", 'Cc: "']
)
def test_a_faulty_header_of_a_message_is_kept_as_text(header):
    found = texts("a.eml", f"Subject: Ferry\n{header}\n\nIt leaves at noon.".encode())

    assert found[0].startswith(header[:3])
    assert found[-1] == "It leaves at noon."


def test_a_stray_zero_in_the_name_of_a_charset_is_passed_over():
    assert texts("a.eml", b"Subject: A\nContent-Type: text/plain; charset=utf\x00-8\n\nNoon.")[-1] == "Noon."


@pytest.mark.parametrize(
    "content",
    [
        zipped("content.xml", '<?xml version="1.0" encoding="UTF-9"?><a/>'),
        zipped("content.xml", "<a>Some bytes of this are lost.</a>").replace(b"Some bytes", b""),
    ],
    ids=["unknown encoding", "lost bytes"],
)
def test_a_damaged_package_is_called_so(content):
    with pytest.raises(UnreadableError, match="damaged"):
        read("a.odt", content)


def test_a_table_within_a_header_cell_is_read_once():
    page = "<table><tr><th>Ferry " * 40

    assert " ".join(texts("a.html", page.encode())).split() == ["Ferry"] * 40


def test_a_long_run_of_white_space_does_not_hang_a_pattern():
    assert not is_figure(f"({' ' * 20_000}x")
    assert not PATTERNS["effective_after"].search(f"({' ' * 20_000}x")


def test_a_long_run_of_raised_digits_or_of_years_does_not_hang_a_pattern():
    assert with_notes_apart("⁹" * 300_000) == "⁹" * 300_000
    assert len(find_dates("2023-03-01 " * 20_000)) == 20_000


def test_an_endless_header_is_not_parsed_whole_and_a_long_list_of_recipients_is_kept():
    recipients = ", ".join(f"person{number}@example.com" for number in range(500))
    charset = '"utf-8"' * 20_000

    found = texts("a.eml", f"To: {recipients}\nContent-Type: text/plain; charset={charset}\n\nNoon.".encode())

    assert found == [f"To: {recipients}", "Noon."]


def test_a_cell_that_a_sheet_gives_many_times_is_read_once():
    cells = [GridCell(0, 0, "Item"), GridCell(0, 1, "Cost"), GridCell(1, 0, "Pump"), GridCell(1, 1, "40")]

    assert sheet_blocks(None, cells * 50) == sheet_blocks(None, cells)
