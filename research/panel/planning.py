"""From what someone asks for to a panel that can run: its input checked, and its models chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import UsageError
from ...core.text import shortened, words
from ...providers.llm.catalogue import Model, Provider, model_called, offered
from ...providers.llm.messages import storable
from ...providers.llm.vendors import Vendors
from .record import WORKSPACE_LABEL, InputContext, ModelResult, Panel
from .wishes import Wish, read_wish, refused_in, understood, wish_within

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
    """A request for a panel. `using` names the models in plain words."""

    prompt: str
    models: Sequence[str] = ()
    using: str | None = None
    synthesis_model: str | None = None
    contexts: Sequence[InputContext] = ()
    use_workspace: bool = False
    skip_synthesis: bool = False
    original_prompt: str | None = None


def planned(order: PanelOrder, vendors: Vendors) -> tuple[Panel, bool]:
    """Plan a panel, and say whether it is surely what was meant. If not, its notes say why."""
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
    listed = [model_called(vendors.settings, name) for name in models]
    for model in listed:
        _require_key(model, vendors)
    if said := _wish_of(order, listed, vendors):
        wish = understood(said, vendors, usual_writer(vendors, said, listed))
        wish.writer = model_called(vendors.settings, writer) if writer else wish.writer
        panel.notes = _doubts(said, wish, listed, vendors)
        models, writer = [each.id for each in _granted(wish, listed, vendors)], _granted_writer(wish, vendors)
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


def usual_writer(vendors: Vendors, wish: str, listed: Sequence[Model] = ()) -> Model | None:
    """The first that can write, of a provider that is listed and that the wish does not leave out."""
    allowed = ({each.provider for each in listed} or set(vendors.keys)) - refused_in(wish, vendors.settings)
    usable = (each for each in offered(vendors.settings) if each.provider in allowed)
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
    """Choose the synthesis model. Unless it is named, it is of the panel: no other may see the question."""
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


def _wish_of(order: PanelOrder, listed: list[Model], vendors: Vendors) -> str:
    """The words that choose the models. A refusal in the prompt counts, however else they are chosen."""
    within = wish_within(order.prompt) or wish_within(order.original_prompt or "")
    wish = read_wish(within, offered(vendors.settings))
    if order.using:
        return storable(f"{order.using}; {within}" if wish.left_out else order.using).strip()
    # A list of every provider is the form as it came, and no choice.
    is_chosen = 0 < len(listed) < len(_usual(vendors))
    return storable(within).strip() if wish.is_sure or wish.left_out or not is_chosen else ""


def _granted(wish: Wish, listed: list[Model], vendors: Vendors) -> list[Model]:
    """The words choose among those listed. A provider's bare name means the model listed for it."""
    pool, usual = {each.provider: each for each in listed or _usual(vendors)}, _usual(vendors)
    wanted = [pool.get(each.provider, each) if each in usual else each for each in _one_each(wish.models)]
    allowed = pool.keys() - {each.provider for each in wish.left_out}
    return [each for each in wanted or pool.values() if each.provider in allowed]


def _granted_writer(wish: Wish, vendors: Vendors) -> str | None:
    writer, allowed = wish.writer, vendors.keys.keys() - {each.provider for each in wish.left_out}
    return writer.id if writer and writer.can_synthesise and writer.provider in allowed else None


def _doubts(said: str, wish: Wish, listed: list[Model], vendors: Vendors) -> list[str]:
    doubts = [] if wish.is_sure else [f"It is not clear which models are meant by “{shortened(said, 200)}”."]
    named = _one_each([*wish.models, *filter(None, [wish.writer])])
    doubts += [
        f"There is no key for {each.provider.label}." for each in named if each.provider not in vendors.keys
    ]
    unlisted = {each.provider for each in wish.models} - {each.provider for each in listed} if listed else ()
    doubts += [f"The question asks for {each.label}, which was not chosen." for each in sorted(unlisted)]
    if wish.writer and wish.writer.provider in {each.provider for each in wish.left_out}:
        doubts.append(f"{wish.writer.provider.label} is left out, and so cannot write the synthesis.")
    if len(set(wish.models)) > len(_one_each(wish.models)):
        doubts.append("A panel has one model of a provider.")
    if wish.writer and not wish.writer.can_synthesise:
        doubts.append(f"{wish.writer.id} cannot write the synthesis.")
    return doubts if doubts or _granted(wish, listed, vendors) else ["That leaves no model."]
