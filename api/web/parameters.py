"""Parameters as a form sends them, where a field that is left empty is not absent."""

import datetime
from typing import Annotated

from pydantic import BeforeValidator

from ...core.extraction import Kind
from ..rest.parameters import Id, Words

Blank = BeforeValidator(lambda value: (value.strip() or None) if isinstance(value, str) else value)
MaybeWords = Annotated[Words | None, Blank]
MaybeId = Annotated[Id | None, Blank]
MaybeKind = Annotated[Kind | None, Blank]
MaybeDate = Annotated[datetime.date | None, Blank]
