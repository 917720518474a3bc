"""Arguments that several operations share."""

import datetime
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from ..core.errors import UsageError
from ..core.extraction import EntityType, Kind
from ..graph.paging import MOST_ROWS
from ..graph.workspaces.members import LONGEST_NAME
from .operation import Argument


def _first_day(written: str) -> datetime.date:
    for form in ("%Y-%m-%d", "%Y-%m", "%Y"):
        with suppress(ValueError):
            return datetime.datetime.strptime(written, form).date()
    raise UsageError(f"Write a date as YYYY-MM-DD, YYYY-MM or YYYY, not as {written}.")


Offset = Annotated[int, Argument("How many to pass over.", least=0, most=1_000_000_000)]
Limit = Annotated[int, Argument("The most to give.", least=1, most=MOST_ROWS)]
Name = Annotated[str, Argument(most=LONGEST_NAME)]

Document = Annotated[str | Path, Argument("A document's id, key, name or path.", field="document_id")]
Entity = Annotated[str, Argument("An entity's id, or any of its spellings.", field="entity_id")]
OfDocument = Annotated[Document | None, Argument("Only those of this document.")]
OfEntity = Annotated[Entity | None, Argument("Only those that name this entity.")]
OfType = Annotated[str | None, Argument("Only entities of this type.", choices=EntityType)]
Dismissed = Annotated[bool, Argument("Those that people have dismissed, instead.")]

# The filters of a search. A document must pass all that are given.
Documents = Annotated[
    Sequence[str], Argument("Only these documents.", flags="--document", field="document_ids")
]
Folder = Annotated[str | Path | None, Argument("Only documents in this folder.")]
Tag = Annotated[str | None, Argument("Only documents with this tag.")]
OfKind = Annotated[str | None, Argument("Only documents of this kind.", choices=Kind)]
Since = Annotated[datetime.date | None, Argument("Dated this day or later.", parse=_first_day)]
AsOf = Annotated[datetime.date | None, Argument("Use the versions and relationships of that day.")]

Exclude = Annotated[Sequence[str], Argument("Leave out the files that match this glob.")]
Force = Annotated[bool, Argument("Extract unchanged documents again.")]
DryRun = Annotated[bool, Argument("Only say what would be done.")]
Password = Annotated[str | None, Argument("For encrypted PDFs.", most=1000)]
Yes = Annotated[bool, Argument("With a Gemini key: agree that the text goes to Google.", is_local=True)]
MaxCost = Annotated[
    float | None, Argument("The most that Gemini may cost, in US dollars.", least=0, is_local=True)
]

Parameters = Annotated[Mapping[str, Any] | None, Argument("The report's parameters.", flags="--param -p")]
ForMember = Annotated[
    str | None, Argument("Act for this member, and not for the operator.", flags="--member", is_caller=True)
]
