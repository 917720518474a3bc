"""Cuts a sentence down to the clauses that each assert one thing."""

from dataclasses import dataclass, replace
from itertools import pairwise

from ...core.extraction import EntityType
from ..entities.names import Occurrence
from ..language.dates import WrittenDate, find_dates
from ..language.measures import MEASURES, label_of, terms_of
from ..language.numbers import Figure, find_figures
from ..language.patterns import blanked
from ..language.periods import read_period
from ..sentences import Sentence
from .context import ACTORS, Context
from .cues import CUES, has, just_before

VALUES = (EntityType.MONEY, EntityType.DATE)
_OBJECTS = ("dobj", "dative")


@dataclass(frozen=True)
class Clause:
    """A part of a sentence.

    `text` is as long as `written`, the whole sentence, but blank outside the clause and at its dates.
    """

    sentence: Sentence
    written: str
    text: str
    names: tuple[Occurrence, ...]
    dates: tuple[WrittenDate, ...]
    figures: tuple[Figure, ...]
    condition: str | None = None

    def place(self, name: Occurrence) -> tuple[int, int]:
        offset = self.sentence.span.start_char
        return name.span.start_char - offset, name.span.end_char - offset

    def label(self, wording: str) -> str:
        return label_of(wording, (name.span.text for name in self.names))

    def within(self, start: int, end: int) -> "Clause":
        return replace(
            self,
            text=blanked(blanked(self.text, 0, start), end, len(self.text)),
            names=tuple(name for name in self.names if start <= self.place(name)[0] < end),
            dates=tuple(date for date in self.dates if start <= date.start < end),
            figures=tuple(figure for figure in self.figures if start <= figure.start < end),
        )


def whole_clause(sentence: Sentence, context: Context) -> Clause:
    text = sentence.text
    names = tuple(name for name in context.names.occurrences[sentence] if context.type_of(name) not in VALUES)
    names = tuple(name for name in names if not has("not_a_name", name.span.text))
    clause = Clause(sentence, text, text, names, (), ())
    places = [clause.place(name) for name in names if context.type_of(name) is not EntityType.CONCEPT]
    dates = [
        date
        for date in find_dates(text, context.profile.day_first)
        if not any(start <= date.start and date.end <= end for start, end in places)
        and not _is_cited(date, text)
    ]
    for date in dates:
        period = read_period(sentence.text, date)
        text = blanked(text, period.start, period.end)
    figures = [
        figure
        for figure in find_figures(text, sentence.language)
        if not any(start <= figure.start and figure.end <= end for start, end in places)
    ]
    return replace(clause, text=text, dates=tuple(dates), figures=tuple(figures))


def _is_cited(date: WrittenDate, text: str) -> bool:
    """Whether a year cites a work, as in "Smith (2024)", and is no period, as after Revenue."""
    is_label = bool(terms_of(text[: date.start]) <= MEASURES)
    return (
        date.end - date.start == len("2024")
        and not is_label
        and bool(just_before("cited_before", text, date.start))
    )


def main_clause(whole: Clause) -> Clause:
    """Take the main clause, without "However", "she said that", a condition, or an aside that follows."""
    text = whole.sentence.text
    openings = [CUES[cue].match(text) for cue in ("connective", "attribution")]
    start = max((opening.end() for opening in openings if opening), default=0)
    end = len(text)
    condition = None
    if found := CUES["condition"].search(text, start):
        comma = text.find(", ", found.end())
        if found.start() == start and comma > 0:
            condition, start = text[start:comma], comma + 2
        else:
            condition, end = text[found.start() :].rstrip(". "), found.start()
    values = [value.end for value in (whole.figures or whole.dates) if value.start >= start]
    verb = whole.sentence.span.root.idx - whole.sentence.span.start_char
    if aside := CUES["aside"].search(text, min(values, default=max(start, verb)), end):
        end = aside.start()
    return replace(whole.within(start, end), condition=condition)


def one_for_each_figure(clause: Clause) -> list[Clause]:
    """Empty if the figures cannot be told apart."""
    cuts = [0]
    for first, second in pairwise(clause.figures):
        joints = list(CUES["joint"].finditer(clause.text, first.end, second.start))
        if not joints:
            return []
        cuts.append(joints[-1].start())
    return [clause.within(start, end) for start, end in pairwise([*cuts, len(clause.text)])]


def named_subject(clause: Clause, context: Context) -> Occurrence | None:
    """Choose the subject: a project, or else the first actor, or else the name that the sentence is about."""
    names = [name for name in clause.names if not (name.is_stand_in and name.span.root.dep_ in _OBJECTS)]
    actors = [name for name in names if context.type_of(name) in ACTORS]
    projects = [name for name in actors if context.type_of(name) is EntityType.PROJECT]
    subjects = [name for name in clause.names if name.span.root.dep_ in ("nsubj", "nsubjpass")]
    subjects = [name for name in subjects if context.type_of(name) is not EntityType.CONCEPT]
    return next(iter(projects or actors or subjects), None)


def wording_without(clause: Clause, subject: Occurrence | None, context: Context) -> str:
    """What the clause says of its subject. Any other stand-in is spelt out, at the end."""
    text = clause.text
    for figure in clause.figures:
        text = blanked(text, figure.start, figure.end)
    for name in clause.names:
        is_understood = name.mention in (context.owner, subject and subject.mention)
        if is_understood or name.is_stand_in:
            text = blanked(text, *clause.place(name))
        if name.is_stand_in and not is_understood:
            text += f" {context.names.mentions[name.mention].name}"
    return text
