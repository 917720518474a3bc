"""JSON Lines files, which hold one document a line."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ...core.errors import UnreadableError
from ...extraction.readers.decoding import decode
from .source import Failure, Source

SUFFIXES = frozenset({".jsonl", ".ndjson"})
SHAPE = 'Each line should be like {"id": "…", "title": "…", "text": "…"}.'


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = Field(min_length=1, max_length=500)
    title: str | None = None
    text: str

    @model_validator(mode="before")
    @classmethod
    def _ignore_the_case_of_keys(cls, fields: Any) -> Any:
        return (
            {key.strip().lower(): value for key, value in fields.items()}
            if isinstance(fields, dict)
            else fields
        )


def records(file: Source) -> Iterator[Source | Failure]:
    """Yield the records of a JSON Lines file. A bad line fails by itself."""
    key = file.key
    try:
        # Not splitlines(), which also splits at characters that a JSON string may hold.
        lines = decode(file.content()).split("\n")
    except UnreadableError as error:
        yield Failure(key, file.name, str(error))
        return
    if not any(line.strip() for line in lines):
        yield Failure(key, file.name, f"It is empty. {SHAPE}")
    line_of_id: dict[str, int] = {}
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            record = _parse(line)
            if line_of_id.setdefault(record.id, number) != number:
                raise UnreadableError(f"it repeats the id {record.id} of line {line_of_id[record.id]}.")
        except UnreadableError as error:
            yield Failure(key, file.name, f"Line {number}: {error}", parent=key)
            continue
        content = json.dumps({"title": record.title, "text": record.text}).encode()
        yield Source(f"{key}#{record.id}", record.id, content, parent=key, is_record=True)


def _parse(line: str) -> Record:
    try:
        return Record.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UnreadableError(f"{': '.join([*map(str, problem['loc']), problem['msg']])}. {SHAPE}") from None
