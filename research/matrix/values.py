"""Types a short answer, so that a column can be sorted and compared."""

from ...extraction.language.dates import find_dates
from ...extraction.language.numbers import find_numbers
from .results import Value

YES, NO = "Yes", "No"
LONGEST_SHORT_ANSWER, LONGEST_NAME, LONGEST_COUNT = 10, 6, 3  # words


def value_of(answer: str) -> Value | None:
    """Read an answer's value, if it is one value and little else."""
    parts = answer.split()
    opening = parts[0].capitalize() if parts else ""
    if opening.rstrip(".,:;") in (YES, NO) and (len(parts) == 1 or not opening.isalpha()):
        return Value(opening.startswith(YES), "yes/no")
    if len(parts) > LONGEST_SHORT_ANSWER:
        return None
    found = {value for _, value in written_values(answer)}
    is_a_name = len(parts) <= LONGEST_NAME and answer[:1].isupper() and parts[-1][:1].isupper()
    if is_a_name and all(each.type == "number" for each in found):
        return Value(answer, "name")
    if len(parts) > LONGEST_COUNT:  # "the best on all three datasets" is no number
        found = {each for each in found if each.type != "number" or each.unit}
    return found.pop() if len(found) == 1 else None


def written_values(text: str) -> list[tuple[str, Value]]:
    """Find each day, amount, duration and number, as written and as a value."""
    dates = find_dates(text)
    found = [
        (text[each.start : each.end], Value(each.value.start.isoformat(), "date"))
        for each in dates
        if each.value.precision == "day"
    ]
    for figure in find_numbers(text):
        if not any(each.start < figure.end and figure.start < each.end for each in dates):
            unit = figure.unit or ""
            type = "duration" if unit in ("days", "months") else "amount" if unit.isupper() else "number"
            number = int(figure.value) if figure.value == int(figure.value) else figure.value
            found.append((text[figure.start : figure.end], Value(number, type, figure.unit)))
    return found
