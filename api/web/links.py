"""The addresses of pages. All lie under one root, apart from those of the REST API."""

from typing import Any
from urllib.parse import urlencode

from ...core.ids import make_id

ROOT = "/app"


def url(path: str, /, **query: Any) -> str:
    """`url("/documents", tag="q3")`. A parameter that is None or empty is left out."""
    return with_query(ROOT + path, query)


def with_query(address: str, query: dict[str, Any]) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "", [])}
    return f"{address}?{urlencode(given, doseq=True)}" if given else address


def source_url(cited: Any) -> str:
    """Of anything with a `passage`, which opens whole unless it has `start`, `end` and `quote` too.

    Anything else needs `document` or `document_id`, and its `quote` is looked for there.
    """
    fields = cited if isinstance(cited, dict) else vars(cited)
    quote = fields.get("quote")
    if not fields.get("passage"):
        document = fields.get("document_id") or fields["document"]
        return url("/source", document=document, quote=quote and quote[:300], page=fields.get("page"))
    if quote is None or fields.get("start") is None:
        return url(f"/source/{fields['passage']}")
    return url(
        f"/source/{fields['passage']}", start=fields["start"], end=fields["end"], of=fingerprint(quote)
    )


def fingerprint(quote: str) -> str:
    """A passage's id outlasts a new version of its document, so a link says what it expects there."""
    return make_id(quote)[:8]


def own_address(address: str | None, otherwise: str = "/") -> str:
    """Where to go next, if that is one of our pages."""
    is_ours = address and address.startswith(f"{ROOT}/") and address.isprintable() and "\\" not in address
    return address if address and is_ours and "/." not in address.partition("?")[0] else url(otherwise)
