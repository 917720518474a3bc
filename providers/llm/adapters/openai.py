"""GPT, Perplexity and GLM, which all speak through OpenAI's SDK."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
import openai

# The client would otherwise import these in each call's thread.
import openai.resources.chat
import openai.resources.responses

from ...prices import Usage
from ..access import Access
from ..catalogue import Model, Provider
from ..failures import no_connection, refusal, timed_out
from ..messages import OnText, Reply, Request, WebSource

BASE_URLS = {
    Provider.PERPLEXITY: "https://api.perplexity.ai/v1",
    Provider.GLM: "https://api.z.ai/api/paas/v4",
}
GLM_SEARCH = {
    "type": "web_search",
    "web_search": {"enable": True, "search_engine": "search-prime", "search_result": True},
}
FINISHES = {
    "completed": "STOP",
    "stop": "STOP",
    "tool_calls": "STOP",
    "max_output_tokens": "MAX_TOKENS",
    "length": "MAX_TOKENS",
}
SECONDS_BETWEEN_POLLS = 5.0
_NUMBERED_CITATION = re.compile(r"\[(?:web:)?(\d+)\](?!\()")
# The SDK's types know only OpenAI's fields, so replies are read as the plain JSON that they are.
Body = dict[str, Any]


def send(access: Access, request: Request, on_text: OnText | None) -> Reply:
    with connected(access) as client:
        if access.provider is Provider.GLM:
            return _chat(client, access, request)
        return _reply(_respond(client, access, request))


@contextmanager
def connected(access: Access) -> Iterator[openai.OpenAI]:
    """The SDK's client, with its errors turned into ours."""
    base_url = access.base_url or (access.provider and BASE_URLS.get(access.provider))
    try:
        with openai.OpenAI(
            api_key=access.key, base_url=base_url, timeout=access.timeout, max_retries=0
        ) as client:
            yield client
    except openai.APIStatusError as error:
        raise refusal(access, error.status_code, error.body, error.response.headers) from None
    except (openai.APITimeoutError, httpx2.ReadTimeout):
        raise timed_out(access) from None
    except (openai.APIConnectionError, httpx2.RequestError) as error:
        raise no_connection(access, error.__cause__) from None
    except openai.APIError as error:  # in the midst of a stream
        raise refusal(access, 500, error.body) from None


def chat_usage(usage: Body, searches: int = 0) -> Usage:
    return _usage(usage, "prompt_tokens", "completion_tokens", searches)


def _usage(usage: Body, sent: str, written: str, searches: int) -> Usage:
    """Read the tokens, which OpenAI's two APIs count under different names."""
    details = usage.get(f"{sent}_details") or {}
    return Usage(
        input_tokens=usage.get(sent) or 0,
        output_tokens=usage.get(written) or 0,
        cached_tokens=details.get("cached_tokens") or 0,
        cache_write_tokens=details.get("cache_write_tokens") or 0,
        searches=searches,
    )


def _respond(client: openai.OpenAI, access: Access, request: Request) -> Body:
    body: Body = {
        "model": access.model,
        "instructions": request.instructions,
        "input": "\n".join(request.parts),
    }
    if request.searches:
        body["tools"] = [{"type": "web_search"}]
    if request.searches and access.provider is Provider.PERPLEXITY:
        body["tool_choice"] = {"type": "web_search"}
    create = client.responses.with_raw_response.create
    if not (access.provider is Provider.GPT and Model(Provider.GPT, access.model).is_deep):
        return create(**body, max_output_tokens=request.most_output_tokens, store=False).http_response.json()
    ticket = request.ticket or create(**body, background=True).http_response.json()["id"]
    request.on_ticket(ticket)
    return _awaited(client.with_options(max_retries=3), ticket, access)


def _awaited(client: openai.OpenAI, ticket: str, access: Access) -> Body:
    deadline = time.monotonic() + access.timeout
    retrieve = client.responses.with_raw_response.retrieve
    while (reply := retrieve(ticket).http_response.json())["status"] in ("queued", "in_progress"):
        if time.monotonic() > deadline:
            raise timed_out(access)
        time.sleep(SECONDS_BETWEEN_POLLS)
    return reply


def _reply(body: Body) -> Reply:
    messages = [item for item in body["output"] if item["type"] == "message"]
    parts = [part for message in messages for part in message["content"] if part["type"] == "output_text"]
    notes = [note for part in parts for note in part.get("annotations") or ()]
    sources = [WebSource(note["url"], note.get("title") or "") for note in notes if "url" in note]
    text, numbered = _with_links("\n\n".join(part["text"] for part in parts), body)
    usage, reason = body.get("usage") or {}, (body.get("incomplete_details") or {}).get("reason")
    refusals = [
        part["refusal"] for message in messages for part in message["content"] if part["type"] == "refusal"
    ]
    finish: str = "refusal" if refusals and not text else reason or body["status"]
    return Reply(
        text,
        FINISHES.get(finish, finish.upper()),
        _usage(usage, "input_tokens", "output_tokens", _searches(body)),
        sources=sources + numbered,
        cause=" ".join([*refusals, (body.get("error") or {}).get("message") or ""]),
        cost=(usage.get("cost") or {}).get("total_cost"),
    )


def _with_links(text: str, body: Body) -> tuple[str, list[WebSource]]:
    """Perplexity cites its search results as [7]. Those become links, and the sources."""
    lists = [item["results"] for item in body["output"] if item["type"] == "search_results"]
    found = {
        str(each["id"]): WebSource(each["url"], each.get("title") or "") for one in lists for each in one
    }
    cited = [found[id] for id in _NUMBERED_CITATION.findall(text) if id in found]

    def link(match: re.Match[str]) -> str:
        return f"[[{match[1]}]](<{found[match[1]].url}>)" if match[1] in found else match[0]

    return _NUMBERED_CITATION.sub(link, text), cited or list(found.values())


def _searches(body: Body) -> int:
    if counted := (body.get("tool_usage") or {}).get("web_search"):
        return counted["num_requests"]
    # Opening a page that a search found is a call too, but no search.
    calls = [item for item in body["output"] if item["type"] in ("web_search_call", "search_results")]
    return sum((call.get("action") or {}).get("type", "search") == "search" for call in calls)


def _chat(client: openai.OpenAI, access: Access, request: Request) -> Reply:
    messages: Any = [
        {"role": "system", "content": request.instructions},
        {"role": "user", "content": "\n".join(request.parts)},
    ]
    options: Body = {"tools": [GLM_SEARCH]} if request.searches else {}
    reply = client.chat.completions.with_raw_response.create(
        model=access.model, messages=messages, max_tokens=request.most_output_tokens, **options
    )
    body: Body = reply.http_response.json()
    choice, usage, found = body["choices"][0], body.get("usage") or {}, body.get("web_search") or []
    sources = [WebSource(each.get("link") or "", each.get("title") or "") for each in found]
    finish: str = choice["finish_reason"]
    text = choice["message"].get("content") or ""
    return Reply(
        text, FINISHES.get(finish, finish.upper()), chat_usage(usage, int(bool(found))), sources=sources
    )
