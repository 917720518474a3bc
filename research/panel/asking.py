"""Turns a panel's material into prompts, and a vendor's reply into a typed value."""

import datetime
import json
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...graph.database import Graph
from ...graph.workspaces.provider_keys import usable_keys
from ...providers.llm.catalogue import Model
from ...providers.llm.ledger import Ledger
from ...providers.llm.messages import Request
from ...providers.llm.structured import MOST_ERRORS_SHOWN, described, json_in
from ...providers.llm.vendors import Vendors
from .record import WORKSPACE_LABEL, InputContext, Panel

Shape = TypeVar("Shape", bound=BaseModel)


def vendors_for(graph: Graph, settings: Settings, member: str | None, research: str | None) -> Vendors:
    ledger = Ledger(settings.home, graph.workspace, research, member)
    return Vendors(settings, usable_keys(graph, settings, member), ledger)


def contexts_of(graph: Graph, panel: Panel) -> list[InputContext]:
    """Gather a panel's contexts."""
    # The passages are read only now, so a panel keeps none of their text, and a removed one is not sent.
    rows = graph.read("researches/passages", ids=panel.passages) if panel.passages else []
    places = [row["document"] + (f", page {row['page']}" if row["page"] else "") for row in rows]
    text = "\n\n".join(f"[{place}]\n{row['text']}" for place, row in zip(places, rows, strict=True))
    return [*panel.contexts, InputContext(WORKSPACE_LABEL, text)] if rows else panel.contexts


def prompt_for(purpose: str, data: dict[str, Any], *more: str) -> Request:
    """Build a request."""
    # Others' text goes only into `data`. As a JSON string, it cannot pass for anything around it.
    instructions = "\n".join([_text_of(purpose), _text_of("untrusted"), *more])
    dated = {"today": datetime.date.today().isoformat(), **data}
    return Request(purpose, instructions, (json.dumps(dated, ensure_ascii=False),))


def ask_for(vendors: Vendors, model: Model, purpose: str, data: dict[str, Any], shape: type[Shape]) -> Shape:
    """Ask for a reply of this shape, and once more if it does not fit. A failure gives both causes."""
    form = _text_of("json") + json.dumps(shape.model_json_schema())
    first = vendors.call(model, prompt_for(purpose, data, form)).text
    try:
        return _parsed(first, shape)
    except ValidationError as error:
        errors = described(error)[:MOST_ERRORS_SHOWN]
    repair = prompt_for(purpose, data | {"rejected": first, "errors": errors}, _text_of("repair"), form)
    try:
        return _parsed(vendors.call(model, repair).text, shape)
    except ValidationError as error:
        second = "; ".join(described(error)[:MOST_ERRORS_SHOWN])
    except ProviderError as error:
        second = str(error)
    raise ProviderError(f"Its reply was not valid ({'; '.join(errors)}), and the repair failed ({second}).")


def _parsed(text: str, shape: type[Shape]) -> Shape:
    """Parse a reply, and refuse one that was cut off, although it might fit the schema."""
    found, is_whole = json_in(text)
    return shape.model_validate(found if is_whole else None)


@cache
def _text_of(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.md").read_text(encoding="utf-8")
