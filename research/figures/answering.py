"""Answers a question about a figure, or about how one has changed, from the series."""

from ..answers.composing import replacements
from ..answers.results import NO_ANSWER, Answer, Quote
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .asking import Asked, Chosen
from .lines import lines_of, matches
from .nearest import nearest_in_meaning
from .remarks import gives_a_reason, remarks_on
from .selection import Shown, select, wants_a_series
from .series import Accounts
from .subjects import Subject, month_of, named_in, subjects_of
from .vocabulary import MEASURES, Term
from .wording import Writer, summary

LONGEST_QUESTION = 400
MOST_SUBJECTS = 4
MOST_REMARKS = 3


def by_figures(question: Question) -> Answer | None:
    if len(question.text) > LONGEST_QUESTION:
        return None
    asked = Asked(question.text)
    if not _may_be_about_figures(asked):
        return None
    index = question.index
    subjects = subjects_of(index)
    named = named_in(asked.text, subjects)
    writer = Writer(index)
    shorts = _write_each(index, writer, asked, named, named)
    # A product that some sentence gives a figure for may also be a line in a company's tables.
    if not shorts and not any(subject.has_tables for subject in named):
        shorts = _write_each(index, writer, asked, subjects, [])
    if not shorts:
        # The reader would give the figure of some other period.
        return Answer(question.text, None, " ".join([NO_ANSWER, *writer.gaps])) if writer.gaps else None
    labelled = [f"{name}: {short}" if name and len(shorts) > 1 else short for name, short in shorts.items()]
    text = "\n".join(writer.lines + writer.gaps + replacements(writer.citations))
    return Answer(question.text, "; ".join(labelled), text, writer.citations, writer.path, writer.conflicts)


def _write_each(
    index: Index, writer: Writer, asked: Asked, subjects: list[Subject], named: list[Subject]
) -> dict[str | None, str]:
    shorts = {each.name: _write(index, writer, asked, each, named) for each in subjects[:MOST_SUBJECTS]}
    if any(shorts.values()) and any(each.has_tables for each in subjects[MOST_SUBJECTS:]):
        writer.gaps.append("There are figures for others too. Name one to see them.")
    return {name: short for name, short in shorts.items() if short}


def _may_be_about_figures(asked: Asked) -> bool:
    """Judged without a query, as every question comes this way."""
    timing = asked.timing
    is_periodic = timing.is_latest or timing.months or any(date.precision != "year" for date in timing.dates)
    is_about_time = is_periodic or asked.has("trend") or asked.has("change") or timing.is_fiscal
    wants_a_name = asked.text.lower().startswith(("who", "where", "when", "which"))
    return bool(asked.names_a_measure or is_about_time) and not (wants_a_name or asked.has("future"))


def _write(index: Index, writer: Writer, asked: Asked, subject: Subject, named: list[Subject]) -> str | None:
    """Adds one subject's part of the answer, and gives it in short."""
    accounts = Accounts(index, subject, lines_of(index, subject))
    terms = asked.terms(named)
    chosen = asked.choose(accounts, terms)
    is_timed = asked.timing.dates or asked.timing.is_latest or wants_a_series(asked)
    is_understood = asked.is_about(terms, chosen)
    if is_timed and (not is_understood or asked.skipped(terms, chosen)):
        nearest = nearest_in_meaning(accounts, asked, terms, chosen)
        if nearest and (shown := select(asked, subject, nearest.series)):
            writer.gaps.append(
                f"No line has all of the question's words. “{shown.series.measure}” is the nearest."
            )
            return _write_figures(writer, asked, [shown], with_changes=False)
    if not is_understood or not (is_timed or all(each.is_tabled for each in chosen)):
        return None
    wholes = _wholes(accounts, chosen) if asked.has("share") else []
    selected = [select(asked, subject, each.series) for each in chosen + wholes]
    return _write_chosen(writer, asked, accounts, terms, chosen, selected)


def _write_chosen(
    writer: Writer,
    asked: Asked,
    accounts: Accounts,
    terms: list[Term],
    chosen: list[Chosen],
    selected: list[Shown | None],
) -> str | None:
    subject, shown = accounts.subject, [each for each in selected if each]
    asks_for_more = bool(asked.unread(terms, chosen)) or asked.has("cause") or _is_open(asked)
    if len(shown) < len(selected):
        if len(chosen) == 1 and chosen[0].is_tabled and not asks_for_more:
            writer.gap(chosen[0].series[0])
        return None
    remarks = _remarks(accounts.index, asked, subject, chosen, shown[0]) if asks_for_more else []
    reason = next(filter(gives_a_reason, reversed(remarks) if wants_a_series(asked) else remarks), None)
    if asked.asks_why and reason is None:
        return None
    short = _write_figures(writer, asked, shown, with_changes=asks_for_more)
    if len(shown) == 1 and (percentage := _as_percentage(accounts, asked, chosen[0], shown[0])):
        writer.figures(percentage, with_changes=False)
        short = summary(percentage) if asked.has("share") else short
    for quote in remarks:
        writer.remark(quote)
    if missing := asked.skipped(terms, chosen):
        writer.gaps.append(f"No line of the tables has the word “{missing}”.")
    return reason.quote if reason and asked.asks_why else short


def _write_figures(writer: Writer, asked: Asked, shown: list[Shown], with_changes: bool) -> str:
    is_compared = asked.has("change") or (asked.has("comparison") and len(shown) == 1)
    for each in shown:
        writer.figures(each, with_changes or is_compared or len(each.figures) > 1)
    shares = (
        writer.ratios(*shown) if len(shown) == 2 and (asked.has("share") or asked.has("comparison")) else []
    )
    if shares and asked.has("share"):
        return ", ".join(shares)
    if len(shown) == 1:
        return summary(shown[0])
    return "; ".join(f"{each.series.measure}: {summary(each)}" for each in shown)


def _is_open(asked: Asked) -> bool:
    """Whether a figure alone does not answer it, as for "Did it buy back any shares?"."""
    return asked.text.lower().startswith(
        ("did", "has", "have", "does", "are there", "were there", "what changes")
    )


def _wholes(accounts: Accounts, chosen: list[Chosen]) -> list[Chosen]:
    """Find the whole that a share is asked of: all revenue, for the percentage that was Services."""
    whole = chosen[0].terms & MEASURES.keys()
    series = (
        accounts.best(frozenset(whole)) if len(chosen) == 1 and whole and whole != chosen[0].terms else []
    )
    return [Chosen(frozenset(whole), series, is_tabled=True)] if series else []


def _as_percentage(accounts: Accounts, asked: Asked, chosen: Chosen, shown: Shown) -> Shown | None:
    """Find a gross margin as a percentage too, since it is an amount to some and a share to others."""
    if shown.series.unit == "%" or "gross margin" not in chosen.terms:
        return None
    for match in matches(accounts.lines, chosen.terms):
        if match.covered == chosen.terms and match.lines[0].unit == "%":
            return select(asked, accounts.subject, accounts.series(match))
    return None


def _remarks(index: Index, asked: Asked, subject: Subject, chosen: list[Chosen], shown: Shown) -> list[Quote]:
    """Find remarks on the figures in their periods' reports: the best of each, or a few of the only one."""
    months = [month_of(figure.period_end) for figure in shown.figures][-MOST_REMARKS - 1 :]
    documents = [
        id
        for month in months
        for id, own in subject.own_months.items()
        if own == month and (index.documents is None or id in index.documents)
    ][-MOST_REMARKS - 1 :]
    each = max(1, MOST_REMARKS // len(chosen)) if len(documents) == 1 else 1
    measures = chosen if len(documents) == 1 else chosen[:1]
    found = [
        quote
        for id in documents
        for measure in measures
        for quote in remarks_on(index, asked, measure.terms, id)[:each]
    ]
    return list({quote.quote: quote for quote in found}.values())
