"""What tokens cost, by the dated prices that genai-prices ships. It uses no network."""

from dataclasses import dataclass

CHARACTERS_A_TOKEN = 4


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    output: int = 0  # thinking included
    cached: int = 0  # the part of the input that Google had cached, which is cheaper

    def divided_by(self, calls: int) -> "Tokens":
        return Tokens(self.input // calls, self.output // calls, self.cached // calls)


def price(model: str, tokens: Tokens) -> float | None:
    """In US dollars. None for a model without a known price, which is not the same as free."""
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=tokens.input, output_tokens=tokens.output, cache_read_tokens=tokens.cached)
    try:
        return float(calc_price(usage, model, provider_id="google").total_price)
    except LookupError:
        return None
