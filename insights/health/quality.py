"""Quality, from 0 to 100: the weighted mean of the parts that apply."""

from dataclasses import replace
from pathlib import PurePath

from ...core.extraction import Kind
from ...core.wording import counted, listed
from .lifetimes import ARCHIVES, Lifetime
from .measures import LONG_PARAGRAPH, Measures
from .results import Facts, Part

WEIGHTS = {
    "freshness": 0.25,
    "completeness": 0.20,
    "structure": 0.15,
    "readability": 0.15,
    "entity_density": 0.10,
    "citations": 0.15,
}
LEAST_PROSE = 30
WORDS_A_SECTION = 500
# Flesch's reading ease, where it scores 0 and 100. Plain business prose reaches 50.
HARDEST, EASY_ENOUGH = 10, 50
ENOUGH_NAMES = 2  # in 100 words
# Each gap costs a short document this share of what is left, and a long one less.
COST_OF_A_GAP = 0.25
SHORT_DOCUMENT = 1000


def quality(document: Facts, measures: Measures, life: Lifetime | None) -> tuple[int, list[Part]]:
    parts = [
        _freshness(document, life),
        _completeness(measures),
        _structure(document, measures),
        _readability(measures),
        _entity_density(measures),
        _citations(document),
    ]
    weight = sum(part.weight for part in parts if part.score is not None)
    score = sum(part.weight * (part.score or 0) for part in parts) / weight
    return round(score), [_with_gain(part, weight) for part in parts]


def _with_gain(part: Part, total_weight: float) -> Part:
    if part.score is None:
        return part
    gain = round((100 - part.score) * part.weight / total_weight)
    return replace(part, gain=gain, advice=part.advice if gain else None)


def _part(name: str, share: float | None, explanation: str, advice: str | None = None) -> Part:
    score = None if share is None else round(100 * min(1, max(0, share)))
    return Part(name, WEIGHTS[name], score, explanation, advice)


def _freshness(document: Facts, life: Lifetime | None) -> Part:
    if document.successors:
        return _part("freshness", 0, "It has been replaced.", "Use its successor, and archive this one.")
    if document.kind in ARCHIVES:
        return _part("freshness", None, "An archive does not age.")
    is_contract = document.kind == Kind.CONTRACT
    if life is None and is_contract:
        return _part("freshness", None, "No expiry was found.")
    if life is None:
        return _part("freshness", None, "It has no date.", "Give it a date, or mark it reviewed.")
    # Half is left on the day that it is due.
    share = 0.5 / life.spent if life.is_over else 1 - life.spent**2 / 2
    if is_contract:
        explanation = f"It {'expired on' if life.is_over else 'runs until'} {life.due}."
        return _part("freshness", share, explanation, "Renew it, or archive it once it has ended.")
    explanation = f"It {'was' if life.is_over else 'is'} due for review on {life.due}."
    return _part("freshness", share, explanation, "Update it, or mark it reviewed if it still holds.")


def _completeness(measures: Measures) -> Part:
    if not measures.words:
        return _part("completeness", 0, "It has no text.", "Add its text, or remove it.")
    counts = {
        "to-do": measures.todos,
        "placeholder": measures.placeholders,
        "empty section": measures.empty_sections,
    }
    found = [counted(number, noun) for noun, number in counts.items() if number]
    if not found:
        return _part("completeness", 1, "No to-dos, placeholders or empty sections.")
    gaps = sum(counts.values()) / max(1, measures.words / SHORT_DOCUMENT) ** 0.5
    share = (1 - COST_OF_A_GAP) ** gaps
    return _part(
        "completeness", share, f"It has {listed(found, most=3)}.", "Fill in the gaps, or delete them."
    )


def _structure(document: Facts, measures: Measures) -> Part:
    if _is_not_prose(measures):
        return _part("structure", None, "It has too little prose to judge.")
    has_title = document.title not in (document.name, PurePath(document.name).stem)
    headed = min(1, max(1, measures.sections) * WORDS_A_SECTION / measures.prose_words)
    in_short_paragraphs = 1 - measures.long_paragraph_words / measures.prose_words
    checks = [
        (0.2, has_title, "no title", "give it a title"),
        (0.1, bool(document.date), "no date", "date it"),
        (
            0.1,
            bool(document.authors) or document.kind in (Kind.CONTRACT, Kind.FILING),
            "no author",
            "sign it",
        ),
        (0.4, headed, "few headings", f"add a heading every {WORDS_A_SECTION} words"),
        (0.2, in_short_paragraphs, "long paragraphs", f"split paragraphs of over {LONG_PARAGRAPH} words"),
    ]
    share = sum(weight * met for weight, met, _, _ in checks)
    faults = [(fault, cure) for _, met, fault, cure in checks if met < 1]
    if not faults:
        return _part("structure", share, "It is titled, dated and easy to find one's way in.")
    names, cures = (listed(each) for each in zip(*faults, strict=True))
    return _part("structure", share, f"It has {names}.", f"{cures.capitalize()}.")


def _readability(measures: Measures) -> Part:
    if _is_not_prose(measures):
        return _part("readability", None, "It has too little prose to judge.")
    if not measures.is_english:
        return _part("readability", None, "It is not in English.")
    length = measures.prose_words / measures.sentences
    ease = 206.835 - 1.015 * length - 84.6 * measures.syllables / measures.prose_words
    share = (ease - HARDEST) / (EASY_ENOUGH - HARDEST)
    explanation = f"Reading ease {ease:.0f}, with {length:.0f} words a sentence."
    return _part("readability", share, explanation, "Use shorter sentences and plainer words.")


def _is_not_prose(measures: Measures) -> bool:
    return measures.prose_words < max(LEAST_PROSE, measures.words / 5)


def _entity_density(measures: Measures) -> Part:
    if not measures.words:
        return _part("entity_density", None, "It has no text.")
    density = 100 * measures.names / measures.words
    explanation = f"{density:.1f} names, dates and amounts in 100 words."
    advice = "Name the people, projects, dates and amounts that it is about."
    return _part("entity_density", density / ENOUGH_NAMES, explanation, advice)


def _citations(document: Facts) -> Part:
    if document.kind == Kind.EMAIL:
        return _part("citations", None, "E-mails are seldom cited.")
    citing = counted(document.cited_by, "other document") if document.cited_by else "no other document"
    advice = "Refer to it from the documents that rest on it."
    return _part("citations", 1 - 0.5**document.cited_by, f"It is cited by {citing}.", advice)
