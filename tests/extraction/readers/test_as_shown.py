"""Raised, struck and numbered text, symbols and forms, in the formats that are written as text."""

import pytest

from evigraph.extraction.readers import read


def texts(name, content):
    return [block.text for block in read(name, content.encode()).blocks]


def rtf(body):
    return r"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f3\fcharset2{\*\panose 05}Symbol;}}" + body + r"\par}"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("It cost $740<sup>2</sup> in all.", "It cost $740 ² in all."),
        ("It cost $10<sup>2</sup> in all.", "It cost $10 ² in all."),
        ("Up to 3 × 10<sup>-4</sup> of 20 m<sup>2</sup>.", "Up to 3 × 10⁻⁴ of 20 m²."),
        (
            "Halvorsen<sup><a href='#n'>1</a>,2</sup> won on the 3<sup>rd</sup>.",
            "Halvorsen ¹,² won on the 3rd.",
        ),
        ("Add 3<sup>1</sup>/<sub>2</sub> cups of H<sub>2</sub>O.", "Add 3 1/2 cups of H₂O."),
        ("<style>.n{vertical-align:super}</style>Of 88<span class=n>4</span>", "Of 88 ⁴"),
        ("Of 88<span style='font-size:6pt;position:relative;top:-3.5pt'>4</span>", "Of 88 ⁴"),
        ("Pay <strike>$9</strike> $7.", "Pay $7."),
        ("Pay <span style='text-decoration: underline line-through'>$9 </span>$7.", "Pay $7."),
        ("<style>p .was{text-decoration-line:line-through}</style><p>Pay <b class=was>$9</b>$7.", "Pay $7."),
        (
            "<style>b{text-decoration:line-through}.new{text-decoration:none}</style><b>9</b><b class=new>7",
            "7",
        ),
        ("<p style='text-decoration:line-through'>Dogs are welcome.</p><p>Cats are.", "Cats are."),
        ("Take 5 <font face=Symbol>m</font>g.", "Take 5 µg."),
        ("It needs <math><mfrac><mn>3</mn><mn>4</mn></mfrac></math> of them.", "It needs 3/4 of them."),
        ("Risk: <select><option>Low<option selected>High</select>", "Risk: High"),
        ("Name: <input value='Ana Ruiz'><input type=hidden value=token>", "Name: Ana Ruiz"),
        (
            "Insured? <input type=radio>Yes <input type=radio checked>No",
            "Insured? [not ticked] Yes [ticked] No",
        ),
    ],
)
def test_a_web_page_reads_as_it_is_shown(html, expected):
    assert texts("a.html", html) == [expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"Pay \strike 900\strike0 700 for 10{\super 4} pins.", "Pay 700 for 10⁴ pins."),
        (r"Pay {\striked1 900 }700{\super 1}.", "Pay 700 ¹."),
        (r"Take 5 {\f3 m}g at {\f3\'b1}2.", "Take 5 µg at ±2."),
        (r'Take 5 {\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt\f3}}g.', "Take 5 µg."),
        (r"Add {\mmath{\*\moMath{\mf{\mfPr{\mctrlPr}}{\mnum{\mr\i 3}}{\mden{\mr 4}}}}} cup.", "Add 3/4 cup."),
        (r"{\listtext\f0 7.2\tab}Rent is due.", "7.2 Rent is due."),
        (r"{\listtext\f3\'b7\tab}Rent is due.", "Rent is due."),
        (
            r"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}Insured",
            "[ticked] Insured",
        ),
        (
            r"Risk: {\field{\*\fldinst{\*\formfield{\fftype2\ffres1{\*\ffl Low}{\*\ffl High}}}}{\fldrslt}}",
            "Risk: High",
        ),
    ],
)
def test_rich_text_reads_as_it_is_shown(body, expected):
    assert texts("a.rtf", rtf(body)) == [expected]


def test_a_struck_cell_is_empty_and_a_struck_row_is_gone():
    rows = "<tr><th>Item<th>Was<th>Now<tr><td>Pump<td class=x>9<td>7<tr class=x><td>Valve<td>4<td>3"

    assert texts("a.html", f"<style>.x{{text-decoration:line-through}}</style><table>{rows}") == [
        "Was",
        "Item: Pump; Now: 7",
    ]


def test_the_items_of_a_list_keep_their_numbers():
    page = "<ol start=4><li>Rent<ol type=i><li>Due<li>Late</ol><li><s>Pets</s><li value=9>Keys</ol>"

    assert texts("a.html", page) == ["4. Rent", "i. Due", "ii. Late", "9. Keys"]
    assert texts(
        "a.html", '<style>li::before{content:counters(n,".")}</style><ol start=7><li>Rent<ol><li>Due'
    ) == [
        "7. Rent",
        "7.1 Due",
    ]
    assert texts("a.md", "3. Rent\n3. Keys\n\n- Pets") == ["3. Rent", "4. Keys", "Pets"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "- [ ] The site is insured.\n- [x] The site is fenced."),
        ("a.txt", "☐ The site is insured.\n☑ The site is fenced."),
        ("a.txt", "☐ The site is insured. ☒ The site is fenced."),
        ("a.txt", "□The site is insured.\n\n☒The site is fenced."),
    ],
)
def test_the_statement_beside_an_empty_box_is_no_evidence(name, text):
    assert [(block.role.name, block.text) for block in read(name, text.encode()).blocks] == [
        ("FURNITURE", "[not ticked] The site is insured."),
        ("PARAGRAPH", "[ticked] The site is fenced."),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "Put it in a <style> tag.",
        "<script> tags run at once.",
        "Write it between <title> and </title> there.",
        "Open with Dear <customer name>, or use List<String>.",
        "<!-- opens a comment.",
        "<pre> keeps spaces.",
    ],
)
def test_a_tag_that_markdown_only_names_is_text(sentence):
    assert texts("a.md", f"{sentence}\n\n## Hours\n\nWe <b>close</b> at ~~six~~ five.") == [
        sentence,
        "Hours",
        "We close at five.",
    ]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Weiß 12 €"),
        ("cp1252", "Rent (£) £875"),
        ("cp1252", "Hélène 5"),
        ("cp1252", "Dose 20 µg"),
        ("cp1250", "Paweł z Krakowa 12 zł"),
        ("cp1251", "Иванов 950"),
        ("cp932", "ポンプ 金額"),
    ],
)
def test_a_few_words_from_windows_keep_their_letters_and_signs(encoding, text):
    assert read("a.txt", text.encode(encoding)).blocks[0].text == text


@pytest.mark.parametrize("name", ["page.mhtml", "page.doc"])
def test_a_page_saved_as_one_file_is_read_with_its_style_sheet(name):
    saved = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n'
        "--b\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
        "<p>It costs <i>9</i> =E2=82=AC7.\n"
        "--b\nContent-Type: text/css\n\ni{text-decoration:line-through}\n--b--"
    )

    assert texts(name, saved) == ["It costs €7."]


def test_a_closing_tag_in_a_sample_of_code_closes_nothing():
    text = "<style> is banned.\n\n```\n<style></style>\n```\n\n- <script> too\n- See <https://x.example>"

    assert texts("a.md", text) == [
        "<style> is banned.",
        "<style></style>",
        "<script> too",
        "See https://x.example",
    ]


def test_a_form_with_no_box_ticked_is_still_read():
    [block] = read("a.txt", "The site is insured. ☐".encode()).blocks

    assert (block.role.name, block.text) == ("FURNITURE", "The site is insured. [not ticked]")


def test_restructured_text_keeps_an_exponent():
    assert texts("a.rst", r"Up to 10\ :sup:`6` cells.") == ["Up to 10⁶ cells."]
