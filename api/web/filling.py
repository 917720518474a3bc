"""Writes what was typed, and why it was refused, into a rendered page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

_TEXTS = "textarea, input[type=text], input[type=search]"
_CONTROLS = "textarea, select, input:not([type=hidden])"
_KEPT_AS_RENDERED = ("csrf", "form_id")


@dataclass(frozen=True)
class Refusal:
    method: str
    path: str
    entered: list[tuple[str, str]]
    field: str | None
    message: str


def filled(html: str, refusal: Refusal) -> str:
    """If the form is only a button, or has left the page, the reason stands at the top."""
    page = LexborHTMLParser(html)
    form = _form_of(page, refusal)
    if form:
        _fill(form, refusal.entered)
    control = form and _control_at_fault(form, refusal.field)
    for each in page.css("[autofocus]"):
        del each.attrs["autofocus"]
    if control:
        for name, value in (("aria-invalid", "true"), ("aria-describedby", "fault"), ("autofocus", "")):
            control.attrs[name] = value
        _reveal(control)
    holders = (each for each in _ancestors(control) if each.tag == "fieldset" or _is_field(each))
    holder = next(holders, None)
    if holder:
        holder.insert_child(_notice(refusal.message, '<small class="fault"', "</small>"))
    elif first := (form or page.css("main")[0]).first_child:
        focus = "" if control else ' tabindex="-1" autofocus'
        first.insert_before(_notice(refusal.message, f'<p class="notice bad fault"{focus}', "</p>"))
    return page.html or html


def _form_of(page: LexborHTMLParser, refusal: Refusal) -> LexborNode | None:
    """Of several with one address, the one whose hidden fields were sent."""

    def leads_there(form: LexborNode) -> bool:
        addresses = [each.attrs["formaction"] for each in form.css("[formaction]")]
        is_alike = (form.attrs.get("method") or "get").upper() == refusal.method
        return is_alike and refusal.path in [form.attrs.get("action") or refusal.path, *addresses]

    def agreement(form: LexborNode) -> int:
        hidden = form.css("[type=hidden]")
        return sum((each.attrs.get("name"), each.attrs.get("value")) in refusal.entered for each in hidden)

    forms = [each for each in page.css("main form") if leads_there(each) and each.css_first(_CONTROLS)]
    return max(forms, key=agreement, default=None)


def _fill(form: LexborNode, entered: list[tuple[str, str]]) -> None:
    values = defaultdict(list)
    for name, value in entered:
        values[name].append(value)
    for control in form.css(":is(input, select, textarea)[name]:not([disabled])"):
        name, kind = control.attrs["name"], control.attrs.get("type") or control.tag
        if kind in ("checkbox", "radio"):
            _switch(control, "checked", control.attrs.get("value") in values[name])
        elif kind == "select" and values[name]:
            for option in control.css("option"):
                _switch(option, "selected", option.attrs.get("value") in values[name])
        elif values[name] and kind not in ("password", "file") and name not in _KEPT_AS_RENDERED:
            _write(control, values[name].pop(0))


def _write(control: LexborNode, text: str) -> None:
    if text != (control.attrs.get("value") or "") and control.attrs.get("type") != "hidden":
        _reveal(control)
    if control.tag == "textarea":
        control.inner_html = escape(text)
    else:
        control.attrs["value"] = text


def _switch(node: LexborNode, attribute: str, is_on: bool) -> None:
    if is_on and attribute not in node.attrs:
        node.attrs[attribute] = ""
        if node.attrs.get("value"):
            _reveal(node)
    elif not is_on and attribute in node.attrs:
        del node.attrs[attribute]


def _control_at_fault(form: LexborNode, field: str | None) -> LexborNode | None:
    if field:
        return next((each for each in form.css(_CONTROLS) if each.attrs.get("name") == field), None)
    texts = form.css(_TEXTS)
    return texts[0] if len(texts) == 1 else None


def _is_field(node: LexborNode) -> bool:
    return node.tag == "label" and "field" in (node.attrs.get("class") or "").split()


def _reveal(node: LexborNode) -> None:
    for each in _ancestors(node):
        if each.tag == "details":
            each.attrs["open"] = ""


def _ancestors(node: LexborNode | None) -> Iterator[LexborNode]:
    while node and (node := node.parent):
        yield node


def _notice(message: str, start: str, end: str) -> LexborNode:
    return LexborHTMLParser(f'{start} id="fault" role="alert">{escape(message)}{end}').css("#fault")[0]
