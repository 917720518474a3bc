"""Names that their wording gives away: "Acme GmbH", "Project Atlas", "Dr. Ortiz", "Travel Policy"."""

import re
from collections.abc import Iterator

from spacy.tokens import Span

from ...core.extraction import EntityType
from ...core.names import BODIES, HONORIFICS
from ...core.text import words
from ..profile.titles import VERSION, versioned
from ..sentences import Sentence
from .candidates import Candidate, Source, offsets
from .lexicon import CONNECTORS, HEADS, OFFICES, WRITTEN_LEGAL_FORMS, head_type, is_generic

_FORM = "|".join(re.escape(form) for form in sorted(WRITTEN_LEGAL_FORMS, key=lambda f: (-len(f), f)))
_FURTHER_FORMS = re.compile(rf"(?:,? (?:& )?(?:{_FORM})(?![\w-])(?:\.(?=,| [A-Z&]{{1,3}}\b| Ltd))?)*")
_ABBREVIATED_FORM = re.compile(r"(?i)(?:\b(?:inc|corp|co|ltd)|\.[a-z])$")
_VERSION_BEFORE = re.compile(r"(?i)\b(?:version|revision) (\d+(?:\.\d+)*) of (?:the |our )?$")
# Of "the Family and Medical Leave Act".
_FIRST_HALF = re.compile(r"(?:\bthe |[\"“])((?:[A-Z][a-z]+ )?[A-Z][a-z]+) and $")
_YEAR_AFTER = re.compile(r" (?:of )?(?:19|20)\d\d\b")
_YEAR_BEFORE = re.compile(r"(?<=he |ur )(?:Q[1-4] )?(?:19|20)\d\d $")
_SIGNATURE = re.compile(
    r"/s/\s*((?:[A-Z][\w'’-]*\.? ){1,2}?[A-Z]\w[\w'’-]*(?: [A-Z][\w'’-]+(?=$| By:| /s/))?)\b(?!:)"
)
_AMBIGUOUS_FORMS = frozenset({"AS", "CO", "COMPANY", "LIMITED", "SE", "AB", "SA", "INCORPORATED"})


def formed_names(sentence: Sentence, runs: list[Span], capitals_tell: bool) -> Iterator[Candidate]:
    text = sentence.text
    for run in runs:
        found = _company(sentence, text, run) or _project(sentence, run) or _titled_person(sentence, run)
        if found is None and capitals_tell:
            found = _cited_document(sentence, text, run)
        if found:
            yield found
    for match in _SIGNATURE.finditer(text):
        yield Candidate(sentence, *match.span(1), EntityType.PERSON, Source.FORM, 0.9)


def _company(sentence: Sentence, text: str, run: Span) -> Candidate | None:
    forms = [token.i for token in run[1:] if token.text.rstrip(".") in WRITTEN_LEGAL_FORMS]
    proper = _without_preamble(run.doc[run.start : forms[0]] if forms else run)
    start, proper_end = offsets(sentence, proper)
    ending = _FURTHER_FORMS.match(text, proper_end)
    if not ending or not ending[0]:
        return None
    form = ending[0].strip(", ")
    if form in _AMBIGUOUS_FORMS and (ending[0].startswith(",") or (text.isupper() and len(text) > 60)):
        return None
    is_plain_word = form.casefold() in ("company", "corporation", "limited", "as", "co")
    if is_plain_word and (is_generic(proper.text) or ending[0].startswith(",")):
        return None
    if proper.text.rstrip(".") in WRITTEN_LEGAL_FORMS or proper[-1].lower_ in CONNECTORS:
        return None
    end = ending.end()
    if text[end : end + 1] == "." and _ABBREVIATED_FORM.search(form):
        end += 1
    return Candidate(sentence, start, end, EntityType.ORGANIZATION, Source.FORM, 0.95)


def _without_preamble(run: Span) -> Span:
    """Trim what leads up to a name, as in "Chief Executive Officer of Acme" or BETWEEN ACME."""
    for token in reversed(run[:-1]):
        before = run.doc[run.start : token.i]
        is_link = token.lower_ in ("of", "for") and len(before) > 0
        if is_link and before[-1].lower_ not in ("bank", "university", "institute"):
            is_role = is_generic(before[-1].text) or before[-1].lower_ in OFFICES
            if is_role or _is_a_person(before) or token.lower_ == "for":
                return run.doc[token.i + 1 + (token.nbor().text == "the") : run.end] or run
        if token.lower_ in ("between", "by", "with", "and", "to", "whereas", "dear", "from", "re"):
            return run.doc[token.i + 1 : run.end]
    return run


def _is_a_person(words: Span) -> bool:
    has_honorific = words[0].lower_.rstrip(".") in HONORIFICS
    is_parsed_so = all(token.ent_type_ == "PERSON" for token in words[-2:])
    return len(words) > 1 and (has_honorific or is_parsed_so) and not head_type(words.text)


def _project(sentence: Sentence, run: Span) -> Candidate | None:
    doc = run.doc
    for token in run[:-1]:
        if (
            token.text in ("Project", "PROJECT")
            and token.nbor().is_alpha
            and not is_generic(token.nbor().text)
        ):
            if token.nbor().lower_ in CONNECTORS | OFFICES | HEADS.keys():
                return None
            end = token.i + 2
            if end + 1 == run.end and not is_generic(doc[end].text) and doc[end].lower_ not in HEADS:
                end += 1
            return _formed(sentence, doc[token.i : end], EntityType.PROJECT)
    is_followed = run.end < sentence.span.end and doc[run.end].text in ("project", "programme", "initiative")
    is_preceded = run.start > sentence.span.start and doc[run.start - 1].lower_ == "the"
    if is_followed and is_preceded and not is_generic(run.text) and not head_type(run.text):
        return _formed(sentence, doc[run.start : run.end + 1], EntityType.PROJECT)
    return None


def _titled_person(sentence: Sentence, run: Span) -> Candidate | None:
    titles = [token.i for token in run[:-1] if token.lower_.rstrip(".") in HONORIFICS and token.is_title]
    if not titles:
        return None
    name = run.doc[titles[-1] + 1 : run.end]
    link = next((token.i for token in name if token.text in ("of", "for")), name.end)
    name = run.doc[name.start : link]
    if not 1 <= len(name) <= 5 or is_generic(name.text) or head_type(name.text):
        return None
    return _formed(sentence, name, EntityType.PERSON)


def _cited_document(sentence: Sentence, text: str, run: Span) -> Candidate | None:
    if VERSION.fullmatch(run[-1].text) or run[-1].lower_ in ("version", "revision"):
        run = run[:-1]
    if len(run) < 2 or head_type(run.text) is not EntityType.DOCUMENT:
        return None
    is_a_body = not BODIES.isdisjoint(words(run.text.partition(" of ")[2]))  # "Code of Conduct Team"
    if is_a_body or re.search(r" (?:for|on) \w+ing$", run.text):  # or cut short: "Guide for Managing"
        return None
    run = _title_within(run)
    start, end = offsets(sentence, run)
    if text[:start].lower().endswith("this ") or (text[:start].endswith(('"', "“")) and is_generic(run.text)):
        return None
    if first_half := _FIRST_HALF.search(text[:start]):
        start = start if head_type(first_half[1]) or first_half[1].lower() in HEADS else first_half.start(1)
    name = None
    if version := VERSION.match(text, end):
        name, end = versioned(run.text, version[1]), version.end(1)
    elif version := _VERSION_BEFORE.search(text[:start]):
        name = versioned(run.text, version[1])
    elif year := _YEAR_AFTER.match(text, end):
        end = year.end()
    elif year := _YEAR_BEFORE.search(text[:start]):
        start = year.start()
    return Candidate(sentence, start, end, EntityType.DOCUMENT, Source.FORM, 0.8, full_name=name)


def _title_within(run: Span) -> Span:
    """Trim a run to the title within it, as in: Termination of the Supply Agreement."""
    articles = [token.i for token in run if token.text == "the"]
    if articles and run[-1].lower_ in HEADS:
        return run.doc[articles[-1] + 1 : run.end]
    return run[1:] if run[0].tag_ in ("VB", "VBG") and len(run) > 2 else run


def _formed(sentence: Sentence, span: Span, type: EntityType) -> Candidate:
    return Candidate(sentence, *offsets(sentence, span), type, Source.FORM, 0.9)
