"""Names that their place or their notation gives away: values, identifiers, header fields and table cells."""

import re
from collections.abc import Iterator

from ...core.extraction import EntityType, Kind, Money
from ..language.dates import find_dates
from ..language.marks import unraised
from ..language.money import currency_of, find_amounts, parse_number
from ..profile import Profile
from ..profile.fields import PEOPLE, Field
from ..readers.blocks import Cell, Role
from ..sentences import Sentence
from ..tables.measures import may_be_a_year
from ..tables.scales import in_full
from .candidates import Candidate, Source
from .layout import is_figure_row
from .lexicon import COLUMNS, FILE_ENDINGS, NOT_A_SERIES, head_type, is_generic
from .people import listed_people, looks_like_a_person

_IDENTIFIER = re.compile(
    r"(?<![\w/.-])([A-Z]{3,6})(?:-[A-Z]{2,5})*[- \u00a0]\d{1,5}(?:-\d{1,4})*(?![\w%]|[.,]\d)"
)
_FILE_NAME = re.compile(rf"(?<![\w/.@-])\w[\w.-]{{0,80}}\.(?:{'|'.join(FILE_ENDINGS)})\b(?!\.\w)")
_AUTHOR = re.compile(r"(?<![^\W\d_])(?!and )[^\W\d_][^\W\d_]*\.?(?:[ -](?!and\b)[^\W\d_]+\.?){1,3}")
_AFFILIATION = re.compile(
    r"(?:(?<![A-Za-z])[A-Z][\w-]+ ){0,2}(?:Universit|Institut|Department|Dept|School|College|Cent(?:er|re)"
    r"|Lab|Research|Faculty)|\S*@|\{"
)
_CITED_YEAR = re.compile(r"et al\.?,? \(?$")
_BUDGET_HEADER = re.compile(r"(?i)\bbudget")
_STAFF_HEADER = re.compile(
    r"(?i)\b(?:role|title|position|reports to|manager|e-?mail|department|team|action)\b"
)
_SCALED_HEADER = re.compile(r"(?i)thousand|million|000|\b[km]\b|\b[km](?:EUR|USD)")


def structural_names(sentence: Sentence, profile: Profile) -> Iterator[Candidate]:
    text = sentence.text
    values = list(_values(sentence, text, profile))
    if _values_matter(sentence):
        yield from values
    for match in _IDENTIFIER.finditer(text):
        is_value = any(value.overlaps(*match.span()) and value.source is not Source.YEAR for value in values)
        if not is_value and _is_identifier(match, profile):
            yield _certain(sentence, *match.span(), EntityType.DOCUMENT)
    for match in _FILE_NAME.finditer(text):
        yield _certain(sentence, *match.span(), EntityType.DOCUMENT)
    if profile.series and profile.series.endswith(" "):
        yield from _numbers_of_series(sentence, text, profile.series)
    for cell in sentence.block.cells:
        yield from _cell_names(sentence, cell)


def field_names(field: Field, profile: Profile) -> Iterator[Candidate]:
    # Whoever made the file of a filing or a contract has no part in it.
    is_makers = field.purpose == "author" and field.sentence.block.role is Role.FIELD
    if is_makers and profile.kind in (Kind.FILING, Kind.CONTRACT):
        return
    if field.purpose in ("author", *PEOPLE):
        is_mails = profile.kind is Kind.EMAIL and field.purpose in ("author", "recipients")
        yield from listed_people(field, is_header=is_mails or field.name == "speaker")
    elif field.purpose in ("supersedes", "superseded_by", "references") and profile.series:
        yield from _bare_numbers(field.sentence, field.start, field.end, profile.series)


def paper_authors(sentences: list[Sentence], profile: Profile) -> Iterator[Candidate]:
    """The lists of people between a paper's title and its abstract."""
    for sentence in sentences[:30]:
        text = unraised(sentence.text)
        if text.lower().startswith("abstract"):
            return
        if text in profile.title:
            continue
        for name in _AUTHOR.finditer(_AFFILIATION.split(text)[0]):
            is_listed = re.search(r"(?:^|[,\d*∗†‡§]|\band|&)\s*$", text[: name.start()])
            if not is_listed or head_type(name[0]) or not looks_like_a_person(name[0]):
                break
            yield _certain(sentence, *name.span(), EntityType.PERSON)


def _certain(
    sentence: Sentence, start: int, end: int, type: EntityType, name: str | None = None
) -> Candidate:
    return Candidate(sentence, start, end, type, Source.STRUCTURE, 0.95, full_name=name)


def _values(sentence: Sentence, text: str, profile: Profile) -> Iterator[Candidate]:
    for amount in find_amounts(text, profile.currency, sentence.language):
        yield Candidate(
            sentence, amount.start, amount.end, EntityType.MONEY, Source.STRUCTURE, 1, amount.value
        )
    for date in find_dates(text, profile.day_first, profile.year_end):
        if date.value.precision != "year":
            source, confidence = Source.STRUCTURE, 0.6 if date.is_ambiguous else 1.0
        elif _dates_nothing(sentence, date.start):
            continue
        else:
            source, confidence = Source.YEAR, 0.9
        yield Candidate(sentence, date.start, date.end, EntityType.DATE, source, confidence, date.value)


def _dates_nothing(sentence: Sentence, start: int) -> bool:
    """The 2025 of "Wang et al., 2025", or of a column "Cost (£000)" or "Rent"."""
    if _CITED_YEAR.search(sentence.text[max(0, start - 10) : start]):
        return True
    place = sentence.span.start_char + start
    alone = [cell for cell in sentence.block.cells if (cell.start, cell.end) == (place, place + 4)]
    year = sentence.text[start : start + 4]
    return any(cell.header and not may_be_a_year(year, cell.header) for cell in alone)


def _values_matter(sentence: Sentence) -> bool:
    """Whether its values are entities: a project's row's are, and a financial table's are not."""
    headers = [cell.header.strip() for cell in sentence.block.cells]
    if any(pattern.match(header) for header in headers for pattern in COLUMNS.values()):
        return True
    return any(map(_BUDGET_HEADER.search, headers)) or not is_figure_row(sentence)


def _is_identifier(match: re.Match[str], profile: Profile) -> bool:
    if profile.series and match[0].startswith(profile.series):
        return True
    if match[1] in NOT_A_SERIES or currency_of(match[1]) or is_generic(match[1]):
        return False
    # "Tarn SONAR 300" is a product, and "EMEA 39 %" a line of a table.
    follows_a_name = re.search(r"\w [A-Z]\w+ $|[A-Z]{2} $", match.string[: match.start()][-30:])
    is_figure = re.match(r"\s+[\d%$(]+(?:\s|$)", match.string[match.end() :])
    return "-" in match[0] or not (follows_a_name or is_figure)


def _numbers_of_series(sentence: Sentence, text: str, series: str) -> Iterator[Candidate]:
    """Find the numbers of a series, as in: RFCs 821 and 822."""
    for match in re.finditer(rf"\b{re.escape(series.strip())}s ((?:\d+(?:,? and |,? or |, |/)?)+)", text):
        yield from _bare_numbers(sentence, *match.span(1), series)


def _bare_numbers(sentence: Sentence, start: int, end: int, series: str) -> Iterator[Candidate]:
    text = sentence.text
    if re.fullmatch(r"(?:[\d\s,;/]|and|or)+", text[start:end]):
        for number in re.compile(r"\d+").finditer(text, start, end):
            yield _certain(sentence, *number.span(), EntityType.DOCUMENT, series + number[0])


def _cell_names(sentence: Sentence, cell: Cell) -> Iterator[Candidate]:
    value = sentence.block.text[cell.start : cell.end]
    start, end = cell.start - sentence.span.start_char, cell.end - sentence.span.start_char
    if not value.strip() or start < 0 or value == cell.header:
        return
    currency = currency_of(cell.header)
    if currency and _BUDGET_HEADER.search(cell.header) and re.fullmatch(r"\d[\d,. ]*", value):
        if cell.scale != 1 or not _SCALED_HEADER.search(cell.header):
            money = Money(round(parse_number(value) * cell.scale, 6), currency)
            name = f"{currency} {value}" if cell.scale == 1 else in_full(money.amount, currency)
            yield Candidate(sentence, start, end, EntityType.MONEY, Source.STRUCTURE, 0.95, money, name)
        return
    type = _column_type(cell.header.strip(), sentence)
    if (
        type is None
        or value.islower()
        or not value[0].isalpha()
        or len(value.split()) > 6
        or is_generic(value)
    ):
        return
    if type is EntityType.PERSON:
        yield from listed_people(Field(cell.header, sentence, start, end), is_header=True)
    elif "," not in value or type is EntityType.ORGANIZATION:
        yield _certain(sentence, start, end, type)


def _column_type(header: str, sentence: Sentence) -> EntityType | None:
    if header.casefold() in ("name", "who") and sentence.block.role is Role.ROW:
        is_staff = any(_STAFF_HEADER.search(cell.header) for cell in sentence.block.cells)
        return EntityType.PERSON if is_staff else None
    return next((type for type, pattern in COLUMNS.items() if pattern.match(header)), None)
