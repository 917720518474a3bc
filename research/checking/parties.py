"""Whether a sentence has another name where the claim has one of its own."""

from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from ...core.text import STOP_WORDS, stem, words, written_words
from .excerpts import content_of
from .signs import Comparison
from .values import CUES

# A sentence that names so many others between the claim's name and its words is about several things.
CROWD = 2


class Name(NamedTuple):
    """A run of capitalised words, and the stems on either side of it. An opening one has none before."""

    text: str
    before: str
    after: str


def has_another_subject(pair: Comparison) -> bool:
    """ "Acme shall pay" in the claim, and "Borg shall pay" in the sentence."""
    best = pair.excerpt.best
    subject = next((name for name in _names(pair.reworded) if not name.before and name.after), None)
    # What a thing is may be said in passing, anywhere in the sentence.
    if subject is None or (subject.after in ("is", "was") and _is_in(subject, best)):
        return False
    rivals = [name for name in _names(best) if name.after == subject.after]
    # The subject may stand further off, before a description: "Ann, a buyer at Borg, signed".
    return bool(rivals) and all(
        _are_rivals(subject, rival, pair) and not _is_in(subject, best.partition(rival.text)[0])
        for rival in rivals
    )


def opens_with_another(pair: Comparison) -> bool:
    """Each opens with a name that the other does not have anywhere."""
    return any(
        not ours.before and not theirs.before and not _is_in(ours, pair.excerpt.heading)
        for ours, theirs in _rivals(pair)
    )


def is_of_another_title(pair: Comparison) -> bool:
    """ "Project Ash" against "Project Elm", or "the Lease Agreement" against a "Loan Agreement"."""
    stated = f"{pair.excerpt.heading}. {pair.excerpt.best}"
    for cue in ("project_title", "document_title"):
        ours, theirs = (content_of(" ".join(CUES[cue].findall(text))) for text in (pair.claim, stated))
        if ours and theirs and not ours & content_of(stated):
            return True
    return False


def has_another_name(pair: Comparison) -> bool:
    """ "In Oslo" against "in Rome", or "the Oslo office" against "the Rome office"."""
    return any(_are_in_one_place(ours, theirs) for ours, theirs in _rivals(pair))


def has_another_bearer(pair: Comparison) -> bool:
    """ "The Oslo office" against "the Rome office": the name says which one is meant.

    In "is a Swiss firm" it is what is claimed.
    """
    return any(
        _precede_one_noun(ours, theirs) and not CUES["describing"].fullmatch(ours.before)
        for ours, theirs in _rivals(pair)
    )


def shares_only_names(pair: Comparison) -> bool:
    """ "Acme makes no shoes" and "Acme was founded in Oslo" have a subject in common, and no more."""
    said = content_of(" ".join(word for word in written_words(pair.claim) if word.islower()))
    return bool(said) and not said & content_of(f"{pair.excerpt.heading}. {pair.excerpt.text}")


def is_crowded(pair: Comparison) -> bool:
    """ "Acme, of Oslo, and Borg, based in Rome" does not say where Acme is based."""
    written = written_words(pair.excerpt.best)
    # Some terms take two words, as "based in" does.
    shared = [at for at, two in enumerate(pairwise(written)) if content_of(" ".join(two)) & pair.content]
    stretch = " ".join(written[shared[0] : shared[-1]]) if shared else ""
    others = takewhile(lambda name: not _is_in(name, pair.reworded), reversed(_names(stretch)))
    return sum(not CUES["month"].fullmatch(name.text) for name in others) >= CROWD


def _rivals(pair: Comparison) -> list[tuple[Name, Name]]:
    """Each name that only the claim has, with each that only the sentence has."""
    best = pair.excerpt.best
    return [
        (ours, theirs)
        for ours in _names(pair.reworded)
        for theirs in _names(best)
        if not _is_in(ours, best) and not _is_in(theirs, pair.reworded) and _are_rivals(ours, theirs, pair)
    ]


def _are_rivals(ours: Name, theirs: Name, pair: Comparison) -> bool:
    heading = pair.excerpt.heading
    # "John" and "Smith" under the heading "John Smith"
    are_parts_of_the_heading = _is_in(ours, heading) and _is_in(theirs, heading)
    are_short_and_long = _initials(ours) == theirs.text or _initials(theirs) == ours.text
    return not (_is_in(ours, theirs.text) or are_parts_of_the_heading or are_short_and_long)


def _are_in_one_place(ours: Name, theirs: Name) -> bool:
    are_places = all(CUES["placing"].fullmatch(name.before) for name in (ours, theirs))
    return are_places or bool(ours.before and ours.before == theirs.before) or _precede_one_noun(ours, theirs)


def _precede_one_noun(ours: Name, theirs: Name) -> bool:
    return ours.after == theirs.after and ours.after.isalpha() and ours.after not in STOP_WORDS


def _names(text: str) -> list[Name]:
    written = [word for word in written_words(text) if not CUES["around_a_name"].fullmatch(word)]
    runs = [(is_name, list(run)) for is_name, run in groupby(written, _is_a_name)]
    sides = [[""], *(run for _, run in runs), [""]]
    return [
        Name(" ".join(run), _stem(sides[at][-1]), _stem(sides[at + 2][0]))
        for at, (is_name, run) in enumerate(runs)
        if is_name
    ]


def _is_a_name(word: str) -> bool:
    is_small = word.istitle() and word.lower() in STOP_WORDS
    return word[0].isupper() and word.isalpha() and not is_small


def _stem(word: str) -> str:
    return word.lower() if word.lower() in STOP_WORDS else stem(word.lower())


def _is_in(name: Name, text: str) -> bool:
    return name.text in written_words(text) or bool(content_of(name.text) & content_of(text))


def _initials(name: Name) -> str:
    return "".join(word[0] for word in words(name.text)).upper()
