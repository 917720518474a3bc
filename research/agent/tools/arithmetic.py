"""The calculator. An expression is parsed, and never run as code."""

import ast
import datetime
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from pydantic import Field

from ....core.errors import UsageError
from .context import Arguments, Result, ToolContext

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,  # in floats, which overflow at once where integers would fill the memory
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": math.sqrt,
    "sum": lambda *numbers: math.fsum(numbers),
    "round": lambda number, digits=0: round(number, int(digits)),
}
_DAY = re.compile(r"\b\d{4}-\d\d-\d\d\b")


class Calculate(Arguments):
    """Works out arithmetic: + - * / % **, abs, min, max, sqrt, sum and round.

    One date less another, as in 2025-03-01 - 2025-02-01, gives days.
    """

    expression: str = Field(max_length=500, description="Numbers without units or thousands separators.")


def calculate(context: ToolContext, asked: Calculate) -> Result:
    try:
        numeric = _DAY.sub(lambda day: str(datetime.date.fromisoformat(day[0]).toordinal()), asked.expression)
        value = _value(ast.parse(numeric.strip().replace("^", "**"), mode="eval").body)
    except (ArithmeticError, MemoryError, RecursionError, SyntaxError, TypeError, ValueError) as error:
        raise UsageError(f"{asked.expression} cannot be worked out: {error}.") from None
    if not math.isfinite(value):
        raise UsageError(f"{asked.expression} is too large to be worked out.")
    # Fewer digits than a float has, so that 5.1 - 4.2 is 0.9.
    return {"expression": asked.expression, "value": float(f"{value:.14g}")}


def _value(node: Any) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(left), _value(right))
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(operand))
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
            return FUNCTIONS[name](*map(_value, arguments))
    raise ValueError(f"only plain numbers, operators and {', '.join(FUNCTIONS)} are understood")
