"""Word files and slides as they are shown, also after LibreOffice has saved them in its own formats."""

import io
import shutil
import subprocess

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from pptx.util import Cm

from evigraph.extraction.readers import read

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
)
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def saved(file):
    file.core_properties.author = ""
    file.save(stream := io.BytesIO())
    return stream.getvalue()


def texts(name, content):
    return [block.text for block in read(name, content).blocks]


def converted(folder, name, content, ending):
    (folder / name).write_bytes(content)
    command = ["soffice", f"-env:UserInstallation={folder.as_uri()}", "--convert-to", ending, name]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / name).with_suffix(f".{ending}").read_bytes()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(kind, data):
    start = f'<w:fldChar w:fldCharType="begin"><w:ffData><w:name w:val="F"/>{data}</w:ffData></w:fldChar>'
    parts = [start, f"<w:instrText> {kind} </w:instrText>", '<w:fldChar w:fldCharType="end"/>']
    return "".join(f"<w:r>{part}</w:r>" for part in parts)


def item(list_id, depth, text):
    return (
        f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr></w:pPr>{run(text)}'
    )


RAISED = '<w:vertAlign w:val="superscript"/>'
CHOICE = '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Low"/><w:listEntry w:val="High"/></w:ddList>'
PARAGRAPHS = {
    run("Pay ") + run("$90", "<w:dstrike/>") + run("$75") + run("1", RAISED): "Pay $75 ¹",
    run("Up to 10") + run("1", RAISED) + run("2", RAISED) + run(" cells"): "Up to 10¹² cells",
    run("Dogs ", '<w:rStyle w:val="Gone"/>') + run("Cats", '<w:strike w:val="0"/>'): "Cats",
    run("Take 5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("l"): "Take 5 µl",
    run("Risk: ") + field("FORMDROPDOWN", CHOICE): "Risk: High",
    field("FORMCHECKBOX", '<w:checkBox><w:default w:val="0"/></w:checkBox>')
    + run(" Dry"): "[not ticked] Dry",
    field("FORMCHECKBOX", "<w:checkBox><w:checked/></w:checkBox>") + run(" Lit"): "[ticked] Lit",
    item(90, 0, "Rent"): "7. Rent",
    item(90, 1, "It is due monthly."): "7.1 It is due monthly.",
    item(90, 2, "in advance"): "(a) in advance",
    item(90, 1, "It is indexed."): "7.2 It is indexed.",
    item(90, 0, "Keys"): "8. Keys",
    item(90, 1, "There are two."): "8.1 There are two.",
    item(91, 0, "Schedule"): "1. Schedule",
}


def word_file(paragraphs):
    document = docx.Document()
    document.styles.add_style("Gone", 2).font.strike = True
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for depth, (start, style, template) in enumerate(
            [(7, "decimal", "%1."), (1, "decimal", "%1.%2"), (1, "lowerLetter", "(%3)")]
        )
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {SPACES} w:abstractNumId="90">{levels}</w:abstractNum>'))
    for id, more in (
        (90, ""),
        (91, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'),
    ):
        numbering.append(
            parse_xml(f'<w:num {SPACES} w:numId="{id}"><w:abstractNumId w:val="90"/>{more}</w:num>')
        )
    for paragraph in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {SPACES}>{paragraph}</w:p>"))
    return saved(document)


def test_a_word_file_reads_as_it_is_shown():
    assert texts("a.docx", word_file(PARAGRAPHS)) == list(PARAGRAPHS.values())


@needs_libreoffice
@pytest.mark.parametrize("ending", ["odt", "rtf"])
def test_so_does_its_copy_in_another_format(tmp_path, ending):
    # LibreOffice writes no box into RTF.
    kept = {xml: text for xml, text in PARAGRAPHS.items() if ending == "odt" or "ticked" not in text}

    copy = converted(tmp_path, "a.docx", word_file(kept), ending)

    assert texts(f"a.{ending}", copy) == list(kept.values())


def element(name, *parts):
    within = (part if part.startswith("<") else f"<m:r><m:t>{part}</m:t></m:r>" for part in parts)
    return f"<m:{name}>{''.join(within)}</m:{name}>"


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["1", element("f", element("num", "3"), element("den", "4"))], "1 3/4"),
        ([element("f", element("num", "a+b"), element("den", "2"))], "(a+b)/2"),
        ([element("sSup", element("e", "10"), element("sup", "-3"))], "10⁻³"),
        ([element("sSup", element("e", element("d", element("e", "1+r"))), element("sup", "t"))], "(1+r)^t"),
        ([element("rad", element("deg"), element("e", "16"))], "√16"),
    ],
)
def test_an_equation_is_written_on_one_line(parts, expected):
    assert texts("a.docx", word_file([run("It is ") + element("oMath", *parts)])) == [f"It is {expected}"]


def test_a_content_control_gives_its_state_and_not_its_prompt():
    def control(properties, text):
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"

    ticked = control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', "x") + run("Insured by")

    assert texts("a.docx", word_file([ticked + control("<w:showingPlcHdr/>", "Enter a name.")])) == [
        "[ticked] Insured by"
    ]


def deck_of(*slides):
    deck = pptx.Presentation()
    for boxes in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[6])
        for left, top, width, text in boxes:
            slide.shapes.add_textbox(Cm(left), Cm(top), Cm(width), Cm(1)).text = text
    return deck


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        ([(1, 9, 9, "Last"), (1, 1, 9, "First"), (1, 5, 9, "Next"), (40, 1, 9, "Parked")], "First|Next|Last"),
        (
            [
                (1, 5, 5, "Oslo"),
                (9, 5, 5, "Turku"),
                (1, 9, 5, "4 ships"),
                (9, 9, 5, "7 ships"),
                (1, 1, 15, "Fleet"),
            ],
            "Fleet|Oslo: 4 ships|Turku: 7 ships",
        ),
        (
            [(1, 5, 5, "Oslo"), (1, 6, 5, "Turku"), (15, 5, 5, "4 ships"), (15, 6, 5, "7 ships")],
            "Oslo: 4 ships|Turku: 7 ships",
        ),
        (
            [(1, 1, 5, "For"), (12, 1, 5, "Against"), (1, 3, 5, "Cheap"), (12, 3, 5, "Slow")],
            "For|Cheap|Against|Slow",
        ),
    ],
)
def test_the_boxes_of_a_slide_are_read_as_they_stand(boxes, expected):
    assert texts("a.pptx", saved(deck_of(boxes))) == expected.split("|")


@pytest.mark.parametrize("ending", ["pptx", pytest.param("odp", marks=needs_libreoffice)])
def test_slides_leave_out_what_is_struck_or_hidden_and_name_the_hidden_slide(tmp_path, ending):
    deck = deck_of([(1, 1, 9, "It costs $60.")], [(1, 9, 9, "Pay soon."), (1, 1, 9, "It costs ")])
    deck.slides[0].element.set("show", "0")
    paragraph = deck.slides[1].shapes[1].text_frame.paragraphs[0]
    for text, stated in (("$90", {"strike": "sngStrike"}), ("$75", {}), ("1", {"baseline": "30000"})):
        added = paragraph.add_run()
        added.text = text
        added.font._element.attrib.update(stated)
    numbered = (
        '<buAutoNum xmlns="http://schemas.openxmlformats.org/drawingml/2006/main" type="alphaLcParenR"/>'
    )
    paragraph._p.get_or_add_pPr().append(parse_xml(numbered))
    content = saved(deck) if ending == "pptx" else converted(tmp_path, "a.pptx", saved(deck), ending)

    reading = read(f"a.{ending}", content)

    assert [(block.page, block.text) for block in reading.blocks] == [
        (2, "a) It costs $75 ¹"),
        (2, "Pay soon."),
    ]
    assert reading.warnings[0].startswith("Hidden slides were left out: 1.")
