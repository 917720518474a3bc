"""What a question asks for: a description of a set of things, made of smaller ones."""

import datetime
from dataclasses import dataclass
from typing import Literal

from .wordings import Arrow, Kind


@dataclass(frozen=True)
class Named:
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Post:
    """Those whose job title this is, or with `is_loose`, holds these words."""

    title: str
    is_loose: bool
    employer: "Plan | None" = None


@dataclass(frozen=True)
class Days:
    """The dates from `first` to `last`, both included."""

    first: datetime.date
    last: datetime.date


@dataclass(frozen=True)
class Amounts:
    least: float
    most: float
    currency: str | None


@dataclass(frozen=True)
class Linked:
    """What the arrows lead to from the things of `start`, or from anything."""

    arrows: tuple[Arrow, ...]
    start: "Plan | None"


@dataclass(frozen=True)
class Disputing:
    """The documents that contradict what was said before on a topic, or with `both_sides`, disagree on it."""

    topic: str
    both_sides: bool


@dataclass(frozen=True)
class Every:
    kind: Kind
    is_one: bool = False  # "the contract" is understood only if there is just one


@dataclass(frozen=True)
class Both:
    first: "Plan"
    second: "Plan"


@dataclass(frozen=True)
class Either:
    first: "Plan"
    second: "Plan"


@dataclass(frozen=True)
class Without:
    first: "Plan"
    second: "Plan"


@dataclass(frozen=True)
class Extreme:
    """Those from which the arrows lead to the greatest or least value, or number of things."""

    among: "Plan"
    arrows: tuple[Arrow, ...]
    is_greatest: bool


@dataclass(frozen=True)
class Several:
    """Those from which the arrows lead to more than one thing."""

    among: "Plan"
    arrows: tuple[Arrow, ...]


Plan = (
    Several | Named | Post | Days | Amounts | Linked | Disputing | Every | Both | Either | Without | Extreme
)


@dataclass(frozen=True)
class Request:
    form: Literal["list", "count", "total", "whether"]
    plan: Plan
