"""From what someone asks for to a panel that can run: its input checked, and its models chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import UsageError
from ...core.text import shortened, words
from ...providers.vendors.calling import Vendors, storable
from ...providers.vendors.catalogue import Model, Provider, model_called, offered
from .record import WORKSPACE_LABEL, InputContext, ModelResult, Panel
from .wishes import Wish, understood, wish_within

LONGEST_PROMPT = 20_000
MOST_CONTEXTS = 5
LONGEST_CONTEXT = 60_000
LONGEST_LABEL = 100
LONGEST_WISH = 1000
NO_KEYS = (
    f"A panel needs a provider's key. Set one of {', '.join(each.key_variable for each in Provider)}, "
    "or enter a key of your own."
)


@dataclass(frozen=True)
class PanelOrder:
    """`using` names the models in plain words."""

    prompt: str
    models: Sequence[str] = ()
    using: str | None = None
    synthesis_model: str | None = None
    contexts: Sequence[InputContext] = ()
    use_workspace: bool = False
    skip_synthesis: bool = False
    original_prompt: str | None = None


def planned(order: PanelOrder, vendors: Vendors) -> tuple[Panel, bool]:
    """And whether it is sure to be what was meant. If not, its notes say why."""
    prompt = checked_prompt(order.prompt)
    panel = Panel(
        prompt=prompt,
        original_prompt=checked_prompt(order.original_prompt) if order.original_prompt else None,
        title=shortened(prompt, 80),
        results=[],
        synthesis_model=None,
        skip_synthesis=order.skip_synthesis,
        contexts=checked_contexts(order.contexts),
        use_workspace=order.use_workspace,
    )
    if order.models and order.using:
        raise UsageError("Choose the models by list or in words, but not both.")
    if len(order.using or "") > LONGEST_WISH:
        raise UsageError(f"Say which models to use in {LONGEST_WISH:,} characters at most.")
    if not vendors.keys:
        raise UsageError(NO_KEYS)
    models, writer = list(order.models), order.synthesis_model
    if not models and (said := storable(order.using or wish_within(prompt)).strip()):
        wish = understood(said, vendors, usual_writer(vendors))
        panel.notes = _doubts(said, wish, vendors)
        models = [each.id for each in _granted(wish, vendors)]
        writer = writer or _granted_writer(wish, vendors)
        if not models:
            return panel, False
    seat(panel, vendors, models, writer, may_lack_writer=bool(panel.notes))
    return panel, not panel.notes


def seat(
    panel: Panel, vendors: Vendors, names: Sequence[str], writer: str | None, may_lack_writer: bool = False
) -> None:
    """Adds these models to the panel's. If it then has none, it gets one of each provider with a key."""
    named = [model_called(vendors.settings, name) for name in names]
    for model in dict.fromkeys(named or ([] if panel.results else _usual(vendors))):
        _require_key(model, vendors)
        seated = panel.result_of(model.provider)
        if seated and seated.model != model.id:
            raise UsageError(f"A panel has one model of a provider. Choose {seated.model} or {model.id}.")
        if not seated:
            panel.results.append(ModelResult(model.provider, model.id))
    if not panel.results:
        raise UsageError(NO_KEYS)
    chosen = None if panel.skip_synthesis else _writer(panel, vendors, writer)
    if not (chosen or panel.skip_synthesis or may_lack_writer):
        raise UsageError("None of these models can write a synthesis. Name one that can, or skip it.")
    panel.synthesis_model = chosen.id if chosen else None


def usual_writer(vendors: Vendors) -> Model | None:
    usable = (each for each in offered(vendors.settings) if each.provider in vendors.keys)
    return next((each for each in usable if each.can_synthesise), None)


def checked_prompt(prompt: str) -> str:
    if len(prompt) > LONGEST_PROMPT:
        raise UsageError(f"The prompt has {len(prompt):,} characters, and the limit is {LONGEST_PROMPT:,}.")
    if not words(prompt):
        raise UsageError("The prompt is empty.")
    return storable(prompt).strip()


def checked_contexts(contexts: Sequence[InputContext]) -> list[InputContext]:
    if len(contexts) > MOST_CONTEXTS:
        raise UsageError(f"A panel takes {MOST_CONTEXTS} contexts at most, and these are {len(contexts)}.")
    checked: dict[str, InputContext] = {}
    for number, each in enumerate(contexts, start=1):
        label = shortened(storable(each.label), LONGEST_LABEL) or f"Context {number}"
        if label in checked or label == WORKSPACE_LABEL:
            raise UsageError(f"The label {label} is taken. Give each context one of its own.")
        if not each.text.strip():
            raise UsageError(f"The context {label} is empty.")
        if (length := len(each.text)) > LONGEST_CONTEXT:
            raise UsageError(
                f"The context {label} has {length:,} characters. The limit is {LONGEST_CONTEXT:,}."
            )
        checked[label] = InputContext(label, storable(each.text))
    return list(checked.values())


def _usual(vendors: Vendors) -> list[Model]:
    return _one_each([each for each in offered(vendors.settings) if each.provider in vendors.keys])


def _one_each(models: list[Model]) -> list[Model]:
    first: dict[Provider, Model] = {}
    for model in models:
        first.setdefault(model.provider, model)
    return list(first.values())


def _writer(panel: Panel, vendors: Vendors, name: str | None) -> Model | None:
    """Unless one is named, it is of a provider on the panel: no other was meant to see the question."""
    if name:
        model = model_called(vendors.settings, name)
        if not model.can_synthesise:
            raise UsageError(f"{model.id} cannot write the synthesis, as it always searches. Choose another.")
        _require_key(model, vendors)
        return model
    seated = [each.asked for each in panel.results]
    able = [
        each for each in offered(vendors.settings) if each.can_synthesise and each.provider in vendors.keys
    ]
    theirs = [each for each in able if panel.result_of(each.provider)]
    return next((each for each in theirs if each in seated), theirs[0] if theirs else None)


def _require_key(model: Model, vendors: Vendors) -> None:
    provider = model.provider
    if provider not in vendors.keys:
        raise UsageError(f"There is no key for {provider.label}. Set {provider.key_variable}, or enter one.")


def _granted(wish: Wish, vendors: Vendors) -> list[Model]:
    refused = {each.provider for each in wish.left_out}
    wanted = _one_each(wish.models) or _usual(vendors)
    return [each for each in wanted if each.provider in vendors.keys and each.provider not in refused]


def _granted_writer(wish: Wish, vendors: Vendors) -> str | None:
    writer = wish.writer
    return writer.id if writer and writer.can_synthesise and writer.provider in vendors.keys else None


def _doubts(said: str, wish: Wish, vendors: Vendors) -> list[str]:
    doubts = [] if wish.is_sure else [f"It is not clear which models are meant by “{shortened(said, 200)}”."]
    named = _one_each([*wish.models, *filter(None, [wish.writer])])
    doubts += [
        f"There is no key for {each.provider.label}." for each in named if each.provider not in vendors.keys
    ]
    if len(set(wish.models)) > len(_one_each(wish.models)):
        doubts.append("A panel has one model of a provider.")
    if wish.writer and not wish.writer.can_synthesise:
        doubts.append(f"{wish.writer.id} cannot write the synthesis.")
    return doubts if doubts or _granted(wish, vendors) else ["That leaves no model."]
