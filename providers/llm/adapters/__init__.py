"""One request and its reply, through each maker's own SDK. An adapter neither retries nor records."""

import threading
from importlib import import_module

from ..access import Access
from ..failures import CallError
from ..messages import OnText, Reply, Request

# The SDKs' modules import each other in circles, so two threads that start on them can deadlock.
_IMPORTING = threading.Lock()


def send(access: Access, request: Request, on_text: OnText | None = None) -> Reply:
    """Send a request through its vendor's adapter, imported only now, as each SDK takes a second."""
    with _IMPORTING:
        adapter = import_module(f".{access.adapter}", __package__)
    try:
        return adapter.send(access, request, on_text)
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError):
        advice = " Its URL may lack /v1." if access.provider is None else ""
        message = f"What came back from {access.label} was not a reply of a model's.{advice}"
        raise CallError(message, "MALFORMED", may_pass=True, is_free=False) from None
