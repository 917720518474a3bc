"""The text of an OpenDocument paragraph as it is shown, with its equations and the fields of a form."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .equations import linear
from .office import Package, attribute, local_name, whole_number
from .opendocument_styles import Properties, Styles, is_hidden, look_in
from .runs import Run, in_font, text_of_runs
from .tickboxes import box

NOT_SHOWN = {
    "tracked-changes",
    "annotation",
    "note-citation",
    "title",
    "desc",
    "binary-data",
    "page-number",
    "number",
}
# These stand within a paragraph, but hold paragraphs of their own.
ASIDES = {"note", "frame", "custom-shape", "g"}
CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}


class Texts:
    def __init__(self, package: Package, styles: Styles, body: Element) -> None:
        self._package, self._styles = package, styles
        controls = (each for forms in body.iterfind(".//{*}forms") for each in forms.iter())
        self._controls = {attribute(each, "id"): each for each in controls}

    def of(self, paragraph: Element, around: Properties) -> str:
        """Read a paragraph's text. `around` is the style of what holds it, such as a cell."""
        return text_of_runs(self._runs(paragraph, around))

    def _runs(self, element: Element, around: Properties) -> Iterator[Run]:
        name, stated = local_name(element), around | self._styles.of(element)
        if name in NOT_SHOWN or is_hidden(stated) or attribute(element, "showing-place-holder") == "true":
            return
        look, font = look_in(stated), stated.get("font-name", "").removesuffix("1")
        if (text := self._as_text(element)) is not None:
            yield Run(text, look)
            return
        yield Run(in_font((element.text or "").replace("\n", " "), font), look)
        for child in element:
            yield from self._runs(child, stated)
            yield Run(in_font((child.tail or "").replace("\n", " "), font), look)

    def _as_text(self, element: Element) -> str | None:
        """Read a control, field or equation as text. None for an element that holds the paragraph's own."""
        name = local_name(element)
        if name == "control":
            return _control(self._controls.get(attribute(element, "control") or "", element))
        if name == "fieldmark":
            return _field(element)
        if name not in ASIDES:
            return CHARACTERS.get(name)
        folder = (attribute(element.find("{*}object"), "href") or "").removeprefix("./").rstrip("/")
        parts = self._package.part(f"{folder}/content.xml") if folder else []
        return "".join(f" {linear(part)} " for part in parts if local_name(part) == "math")


def _control(control: Element) -> str:
    if local_name(control) in ("checkbox", "radio"):
        state = attribute(control, "current-state") or attribute(control, "current-selected")
        return box(state in ("checked", "true")) + (attribute(control, "label") or "")
    chosen = (
        attribute(each, "label") or "" for each in control if attribute(each, "current-selected") == "true"
    )
    return f" {attribute(control, 'current-value') or ', '.join(chosen)} "


def _field(field: Element) -> str:
    """Read a form's box or list that came from Word."""
    stated = [(attribute(each, "name"), attribute(each, "value") or "") for each in field]
    if (attribute(field, "type") or "").endswith("FORMCHECKBOX"):
        return box(("Checkbox_Checked", "true") in stated)
    chosen = whole_number(dict(stated).get("Dropdown_Selected"), 0)
    return "".join([value for name, value in stated if name == "Dropdown_ListEntry"][chosen : chosen + 1])
