"""One call to any vendor: put in the ledger before it goes out, retried while that is free, and priced."""

import re
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module

from ...core.settings import Settings
from ..gemini.ledger import Ledger
from ..prices import Usage, cost_of, listed_rates, overrides_in
from . import audit
from .catalogue import Model, Provider
from .messages import Access, CallError, Completion, Prompt, WebSource
from .remote import sent_by_worker

SECONDS_BEFORE_RETRIES = (2.0, 10.0)
# Imported when first needed, as each SDK takes about a second.
ADAPTERS = {Provider.CLAUDE: ".claude", Provider.GEMINI: ".google"}
# The SDKs' modules import each other in circles, so two threads that start on them can deadlock.
_IMPORTING = threading.Lock()
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Vendors:
    """The vendors as one person can use them, with the ledger that their calls go to."""

    settings: Settings
    keys: Mapping[Provider, str] = field(repr=False)
    ledger: Ledger

    def call(self, model: Model, prompt: Prompt) -> Completion:
        """`charged` is then its cost, if that is known. Raises a CallError if no reply can be had."""
        tickets = [prompt.ticket]

        def keep(ticket: str) -> None:
            tickets.append(ticket)
            prompt.on_ticket(ticket)

        delays = iter(SECONDS_BEFORE_RETRIES)
        while True:
            try:
                return self._recorded(model, replace(prompt, ticket=tickets[-1], on_ticket=keep))
            except CallError as error:
                if not (error.may_pass and (delay := next(delays, None))):
                    raise
                time.sleep(delay)

    def _recorded(self, model: Model, prompt: Prompt) -> Completion:
        if model.provider not in self.keys:
            raise CallError(f"There is no key for {model.provider.label} any more. Enter one.", "NO_KEY")
        overrides_in(self.settings.prices)  # a mistake in them must not cost a reply
        entry = audit.begin(self.ledger, model, prompt.purpose)
        try:
            completion = self._sent(model, prompt)
        except CallError as error:
            audit.end(entry, error.outcome, Usage(), 0.0 if error.is_free else None)
            error.args = (storable(str(error)),)
            raise
        cost, unpriced_searches = self._priced(model, completion)
        audit.end(entry, completion.finish, completion.usage, cost, unpriced_searches)
        if prompt.ticket and cost is not None:
            audit.supersede(entry, model, prompt.purpose)
        text, sources = storable(completion.text).strip(), _distinct(completion.sources)
        return replace(completion, text=text, sources=sources, charged=cost)

    def _sent(self, model: Model, prompt: Prompt) -> Completion:
        provider, settings = model.provider, self.settings
        access = Access(self.keys[provider], provider.base_url_in(settings), settings.panel_timeout)
        if settings.broker_url and self.ledger.research:  # any other call is short, and someone waits for it
            return sent_by_worker(settings, partial(_send, model, access), prompt)
        return _send(model, access, prompt)

    def _priced(self, model: Model, completion: Completion) -> tuple[float | None, int]:
        """And how many searches that leaves out, because their fee is not known."""
        company, usage, prices = model.provider.company, completion.usage, self.settings.prices
        own = overrides_in(prices).get(model.id)
        if completion.charged is not None and not own:
            return completion.charged, 0
        if not (usage.input_tokens or usage.output_tokens):
            return None, 0  # the reply did not say what it used
        rates = own or listed_rates(company, model.id)
        unpriced_searches = usage.searches if rates and rates.search is None else 0
        return cost_of(company, model.id, usage, prices), unpriced_searches


def _send(model: Model, access: Access, prompt: Prompt) -> Completion:
    with _IMPORTING:
        adapter = import_module(ADAPTERS.get(model.provider, ".openai_sdk"), __package__)
    try:
        return adapter.send(model, prompt, access)
    except (AttributeError, LookupError, TypeError, ValueError):
        message = f"What came back was not a reply of {model.provider.label}'s."
        raise CallError(message, "MALFORMED", is_free=False) from None


def storable(text: str) -> str:
    """JSON may hold half a surrogate pair, which UTF-8 cannot, and characters that a terminal would obey."""
    return _CONTROL.sub("", text.encode(errors="replace").decode())


def _distinct(sources: list[WebSource]) -> list[WebSource]:
    """Only web addresses: these become links."""
    web = [each for each in sources if each.url.startswith(("https://", "http://"))]
    return list({each.url: WebSource(storable(each.url), storable(each.title)) for each in web}.values())
