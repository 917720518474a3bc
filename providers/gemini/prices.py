"""What Gemini's tokens cost. It uses no network."""

from dataclasses import dataclass
from pathlib import Path

from ..prices import Usage, cost_of

CHARACTERS_A_TOKEN = 4


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    output: int = 0  # thinking included
    cached: int = 0  # the part of the input that Google had cached, which is cheaper

    def divided_by(self, calls: int) -> "Tokens":
        return Tokens(self.input // calls, self.output // calls, self.cached // calls)


def price(model: str, tokens: Tokens, overrides: Path | None = None) -> float | None:
    """In US dollars. None for a model without a known price, which is not the same as free."""
    return cost_of("google", model, Usage(tokens.input, tokens.output, tokens.cached), overrides)
