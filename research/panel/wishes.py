"""Reads "use Claude and Gemini, and let Gemini write it up". Code reads what it can, and a model the rest."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from ...core.errors import EvigraphError
from ...core.settings import Settings
from ...core.text import words
from ...providers.llm.catalogue import Model, Provider, model_called, offered
from ...providers.llm.vendors import Vendors
from .asking import ask_for

CUES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_KNOWN = {word for kind in ("everyone", "leaving_out", "writing", "deep", "filler") for word in CUES[kind]}
_NAMES = {name: provider for provider, names in CUES["names"].items() for name in names}
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")
_CLAUSE_END = re.compile(
    r"[;:!]|\.(?!\w)|, with\b|\b(?=(?:but|then|let|have|except|without|use|ask)\b)(?<!not )(?<!n['’]t )",
    re.I,
)
_ALL_BUT = re.compile(r"\b((?:all|every\w*)(?: \w+){0,2}) but\b(?! let| have| not)", re.I)
_LIST_END = re.compile(r",|\band\b|\bwith\b|\b(?=not\b)", re.I)


@dataclass
class Wish:
    """The models that a person asks for. Without `models`, all with a key but those `left_out`."""

    models: list[Model] = field(default_factory=list)
    left_out: list[Model] = field(default_factory=list)
    writer: Model | None = None
    is_sure: bool = True


class Choice(BaseModel):
    models: list[str]
    synthesis_model: str | None = None
    is_sure: bool


def wish_within(prompt: str) -> str:
    """The sentences of a prompt that give orders about models. One that asks about them gives none."""
    return " ".join(each for each in _SENTENCE_END.split(prompt) if _is_an_order(each))


def _is_an_order(sentence: str) -> bool:
    said = words(sentence)
    opening = " ".join(said).removeprefix("please ")
    opens_as_one = opening.startswith(tuple(f"{cue} " for cue in CUES["opening"]))
    return opens_as_one and bool(_NAMES.keys() & set(said)) and not sentence.endswith("?")


def refused_in(text: str, settings: Settings) -> set[Provider]:
    """The providers that these words leave out."""
    return {each.provider for each in read_wish(text, offered(settings)).left_out}


def understood(text: str, vendors: Vendors, helper: Model | None) -> Wish:
    wish = read_wish(text, offered(vendors.settings))
    if wish.is_sure or helper is None:
        return wish
    models = [vars(each) | {"has_key": each.provider in vendors.keys} for each in offered(vendors.settings)]
    try:
        choice = ask_for(vendors, helper, "choice", {"wish": text, "offered": models}, Choice)
        writer = model_called(vendors.settings, choice.synthesis_model) if choice.synthesis_model else None
        chosen = [model_called(vendors.settings, name) for name in choice.models]
    except EvigraphError:
        return wish
    return Wish(chosen, wish.left_out, writer, choice.is_sure and bool(chosen))


def read_wish(text: str, models: list[Model]) -> Wish:
    wish, wants_all = Wish(), False
    for clause in _CLAUSE_END.split(_ALL_BUT.sub(r"\1 except", text)):
        is_refusal, named_before = False, len(wish.models)
        for part in _LIST_END.split(clause):
            said = dict.fromkeys(words(part)).keys()
            is_refusal = is_refusal or bool(said & set(CUES["leaving_out"]))
            # "Not Claude or GPT" is plain, and "Claude or GPT" is not.
            named, unknown = _named([each for each in said if not (is_refusal and each == "or")], models)
            wants_all = wants_all or bool(said & set(CUES["everyone"]))
            wish.is_sure = wish.is_sure and not unknown
            if said & set(CUES["writing"]):
                # In "Claude and GPT to write a report", both may be meant to research.
                is_one = len(named) == 1 and not ("to" in said and len(wish.models) > named_before)
                wish.is_sure = wish.is_sure and is_one and not is_refusal and not wish.writer
                wish.writer = named[-1] if named and not is_refusal else None
            else:
                (wish.left_out if is_refusal else wish.models).extend(named)
    is_said = wants_all or wish.models or wish.left_out or wish.writer
    wish.is_sure = wish.is_sure and bool(is_said) and not (wants_all and wish.models)
    return wish


def _named(said: list[str], models: list[Model]) -> tuple[list[Model], set[str]]:
    """The models that it names, and the words that are not understood."""
    rest = {word for word in said if (word not in _NAMES and word not in _KNOWN) or word in CUES["deep"]}
    providers = [_NAMES[word] for word in said if word in _NAMES]
    if not providers:  # "Opus" says whose it is
        providers = [each.provider for each in models if rest and rest <= set(words(each.id))]
    named: list[Model] = []
    for provider in dict.fromkeys(providers):
        theirs = [each for each in models if each.provider == provider]
        named += [each for each in theirs if rest <= set(words(each.id))][:1] or theirs[:1]
    unknown = rest - {word for each in named for word in words(each.id)}
    return named, unknown if len(named) == len(set(providers)) else set(said)
