"""What a call costs: by the operator's own prices, else by the dated ones that genai-prices ships."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from ..core.errors import UsageError

if TYPE_CHECKING:
    from genai_prices.types import PriceCalculation

MILLION = 1_000_000
Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0  # thinking included
    cached_tokens: int = 0  # the part of the input that the provider had cached, which is cheaper
    image_tokens: int = 0  # the part of the output that is an image, which is dearer
    searches: int = 0
    cache_write_tokens: int = 0  # the part of the input that the provider put into its cache, which is dearer

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count + getattr(other, name) for name, count in vars(self).items()})

    def divided_by(self, calls: int) -> "Usage":
        return Usage(**{name: count // calls for name, count in vars(self).items()})


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Rates:
    """A model's prices in US dollars: `search` for one search, and the others for a million tokens."""

    input: Dollars
    output: Dollars
    search: Dollars | None = None
    image: Dollars | None = None

    def applied_to(self, usage: Usage) -> float:
        text = (usage.output_tokens - usage.image_tokens) * self.output
        image = usage.image_tokens * (self.output if self.image is None else self.image)
        tokens = usage.input_tokens * self.input + text + image
        return tokens / MILLION + usage.searches * (self.search or 0)


_OVERRIDES = TypeAdapter(dict[str, Rates])


def overrides_in(file: Path | None) -> dict[str, Rates]:
    """Read the user's own prices, by model."""
    try:
        return _OVERRIDES.validate_python(tomllib.loads(file.read_text(encoding="utf-8-sig"))) if file else {}
    except ValidationError as error:
        problem = error.errors()[0]
        cause = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
    except (OSError, ValueError) as error:
        cause = str(error)
    raise UsageError(f"The prices in {file} cannot be read. {cause}. Correct EVIGRAPH_PRICES, or the file.")


def cost_of(provider: str | None, model: str, usage: Usage, overrides: Path | None = None) -> float | None:
    """Price a call in US dollars. None for a model without a known price, which is not the same as free."""
    if own := overrides_in(overrides).get(model):
        return own.applied_to(usage)
    listed = _listed(provider, model, usage)
    return float(listed.total_price) if listed else None


def listed_rates(provider: str | None, model: str) -> Rates | None:
    """Look up a model's listed prices, in the lowest tier."""

    def of_one(**unit: int) -> float:
        listed = _listed(provider, model, Usage(**unit))
        return float(listed.total_price) if listed else 0.0

    if _listed(provider, model, Usage()) is None:
        return None
    output = round(of_one(output_tokens=1) * MILLION, 6)
    image = round(of_one(output_tokens=1, image_tokens=1) * MILLION, 6)
    input = round(of_one(input_tokens=1) * MILLION, 6)
    return Rates(input, output, of_one(searches=1) or None, image if image != output else None)


def _listed(provider: str | None, model: str, usage: Usage) -> "PriceCalculation | None":
    import genai_prices

    counts = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        cache_read_tokens=min(usage.cached_tokens, usage.input_tokens),
        cache_write_tokens=min(usage.cache_write_tokens, max(0, usage.input_tokens - usage.cached_tokens)),
        output_image_tokens=min(usage.image_tokens, usage.output_tokens),
        web_searches=usage.searches,
    )
    try:
        return genai_prices.calc_price(counts, model, provider_id=provider)
    except LookupError:
        return None
