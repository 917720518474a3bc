"""The fourth step of an answer: the judge reads each of a model's sentences against its quotes."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pydantic import BaseModel

from ...core.settings import Settings
from ...extraction.claims.vetting import Grounds, Standing
from ...providers.llm.failures import CallError
from .results import Quote

_MARKER = re.compile(r"\s*\[(\d{1,9}(?:, ?\d{1,9})*)\]")


class WrittenSentence(BaseModel):
    text: str
    cites: list[int]


class WrittenAnswer(BaseModel):
    sentences: list[WrittenSentence]
    short_answer: str | None


class Sentence(NamedTuple):
    text: str
    quotes: list[Quote]
    is_supported: bool


class Shown(Protocol):
    """What the model was given to write from."""

    @property
    def ids(self) -> dict[Quote, int]: ...

    def grounds(self, quotes: list[Quote]) -> Grounds: ...


@dataclass(frozen=True)
class Prose:
    short: str
    sentences: list[Sentence]
    warnings: tuple[str, ...]

    @property
    def confidence(self) -> float:
        """A set confidence, which falls with the share of sentences that the judge could not confirm."""
        return round(0.5 + 0.4 * sum(each.is_supported for each in self.sentences) / len(self.sentences), 2)


def verified_prose(written: WrittenAnswer, shown: Shown, settings: Settings) -> Prose:
    """Verify a model's sentences. Raises a CallError if nothing is left that rests on the documents."""
    kept = verified(written.sentences, shown, settings)
    grounded = [
        each for each in kept if each.is_supported or shown.grounds(each.quotes).has_only_its_names(each.text)
    ]
    if not grounded:
        raise CallError("No sentence that the model wrote was borne out by the quotes that it cited.")
    short, dropped = " ".join((written.short_answer or "").split()), len(written.sentences) - len(kept)
    # It may have been the point of a sentence that has gone.
    if (
        not short
        or Grounds(each.text for each in grounded).inventions(f"so {short}")
        or (dropped and short.lower() in ("yes", "no"))
    ):
        short = next((each for each in grounded if each.is_supported), grounded[0]).text
    warning = f"Left out {dropped} of the model's sentences, as their quotes contradict them or do not exist."
    return Prose(short, kept, (warning,) if dropped else ())


def verified(sentences: list[WrittenSentence], shown: Shown, settings: Settings) -> list[Sentence]:
    return [each for sentence in sentences if (each := _verified(sentence, shown, settings))]


def _verified(sentence: WrittenSentence, shown: Shown, settings: Settings) -> Sentence | None:
    by_id = {id: quote for quote, id in shown.ids.items()}
    marked = [int(id) for marker in _MARKER.findall(sentence.text) for id in marker.split(",")]
    cites = list(dict.fromkeys([*sentence.cites, *marked]))
    text = " ".join(_MARKER.sub("", sentence.text).split())
    if not (text and cites and by_id.keys() >= set(cites)):
        return None
    quotes = [by_id[id] for id in cites]
    standing = shown.grounds(quotes).vet(text, settings)
    return (
        None if standing is Standing.CONTRADICTED else Sentence(text, quotes, standing is Standing.SUPPORTED)
    )
