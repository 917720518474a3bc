"""Help with a prompt, before money is spent on it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from ...core.errors import ProviderError, UsageError
from ...core.text import stems, words
from ...providers.llm.failures import CallError
from ...providers.llm.vendors import Vendors
from .asking import ask_for
from .planning import LONGEST_PROMPT, NO_KEYS, checked_prompt, usual_writer
from .wishes import wish_within

FEWEST_WORDS = 3
NOBODY_MAY = "Perplexity cannot reword a prompt, nor may a provider that it leaves out. Add another key."


class Assessment(BaseModel):
    quality: Literal["good", "weak", "invalid"]
    reason: str


class Rewording(BaseModel):
    improved_prompt: str = Field(min_length=1, max_length=LONGEST_PROMPT)


@dataclass(frozen=True)
class PromptQuality:
    """A prompt's rating.

    Without a key, or if the call fails, code judges it by its length alone, and `model` is null.
    """

    quality: Literal["good", "weak", "invalid"]
    reason: str
    model: str | None = None


@dataclass(frozen=True)
class ImprovedPrompt:
    original_prompt: str
    prompt: str
    model: str


def validate(prompt: str, vendors: Vendors) -> PromptQuality:
    if not words(prompt):
        return PromptQuality("invalid", "The prompt is empty.")
    prompt = checked_prompt(prompt)
    model, cause = usual_writer(vendors, wish_within(prompt)), "There is no key for one."
    if model:
        try:
            judged = ask_for(vendors, model, "validate", {"question": prompt}, Assessment)
            return PromptQuality(judged.quality, judged.reason, model.id)
        except ProviderError as error:
            cause = f"{model.id} failed. {error}"
    if len(stems(prompt)) < FEWEST_WORDS:
        return PromptQuality("weak", f"It is very short. No model has read it. {cause}")
    return PromptQuality("good", f"It is long enough. No model has read it. {cause}")


def improve(prompt: str, vendors: Vendors) -> ImprovedPrompt:
    prompt = checked_prompt(prompt)
    model = usual_writer(vendors, wish_within(prompt))
    if model is None:
        raise UsageError(NOBODY_MAY if vendors.keys else NO_KEYS)
    try:
        reworded = ask_for(vendors, model, "improve", {"question": prompt}, Rewording)
    except ProviderError as error:
        kind = UsageError if isinstance(error, CallError) and error.is_of_the_key else ProviderError
        raise kind(f"{model.id} could not improve the prompt. {error}") from None
    return ImprovedPrompt(prompt, reworded.improved_prompt, model.id)
