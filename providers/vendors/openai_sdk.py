"""GPT, Perplexity and GLM, which all speak through OpenAI's SDK."""

import re
import time
from typing import Any

import openai

# The client would otherwise import these in each call's thread.
import openai.resources.chat
import openai.resources.responses

from ..prices import Usage
from .catalogue import Model, Provider
from .messages import (
    MOST_OUTPUT_TOKENS,
    Access,
    Completion,
    Prompt,
    WebSource,
    no_connection,
    refusal,
    said_in,
    timed_out,
)

BASE_URLS = {
    Provider.PERPLEXITY: "https://api.perplexity.ai/v1",
    Provider.GLM: "https://api.z.ai/api/paas/v4",
}
GLM_SEARCH = {
    "type": "web_search",
    "web_search": {"enable": True, "search_engine": "search-prime", "search_result": True},
}
FINISHES = {"completed": "STOP", "stop": "STOP", "max_output_tokens": "MAX_TOKENS", "length": "MAX_TOKENS"}
SECONDS_BETWEEN_POLLS = 5.0
_NUMBERED_CITATION = re.compile(r"\[(?:web:)?(\d+)\](?!\()")
# The SDK's types know only OpenAI's fields, so replies are read as the plain JSON that they are.
Body = dict[str, Any]


def send(model: Model, prompt: Prompt, access: Access) -> Completion:
    base_url = access.base_url or BASE_URLS.get(model.provider)
    try:
        with openai.OpenAI(
            api_key=access.key, base_url=base_url, timeout=access.timeout, max_retries=0
        ) as client:
            if model.provider is Provider.GLM:
                return _chat(client, model, prompt)
            return _completion(_respond(client, model, prompt, access))
    except openai.APIStatusError as error:
        raise refusal(error.status_code, said_in(error.body), access) from None
    except openai.APITimeoutError:
        raise timed_out(access) from None
    except openai.APIConnectionError as error:
        raise no_connection(error.__cause__) from None


def _respond(client: openai.OpenAI, model: Model, prompt: Prompt, access: Access) -> Body:
    request: Body = {"model": model.id, "instructions": prompt.instructions, "input": prompt.text}
    if prompt.searches:
        request["tools"] = [{"type": "web_search"}]
    if prompt.searches and model.provider is Provider.PERPLEXITY:
        request["tool_choice"] = {"type": "web_search"}
    create = client.responses.with_raw_response.create
    if not (model.is_deep and model.provider is Provider.GPT):
        return create(**request, max_output_tokens=MOST_OUTPUT_TOKENS, store=False).http_response.json()
    ticket = prompt.ticket or create(**request, background=True).http_response.json()["id"]
    prompt.on_ticket(ticket)
    return _awaited(client.with_options(max_retries=3), ticket, access)


def _awaited(client: openai.OpenAI, ticket: str, access: Access) -> Body:
    deadline = time.monotonic() + access.timeout
    retrieve = client.responses.with_raw_response.retrieve
    while (reply := retrieve(ticket).http_response.json())["status"] in ("queued", "in_progress"):
        if time.monotonic() > deadline:
            raise timed_out(access)
        time.sleep(SECONDS_BETWEEN_POLLS)
    return reply


def _completion(body: Body) -> Completion:
    messages = [item for item in body["output"] if item["type"] == "message"]
    parts = [part for message in messages for part in message["content"] if part["type"] == "output_text"]
    notes = [note for part in parts for note in part.get("annotations") or ()]
    sources = [WebSource(note["url"], note.get("title") or "") for note in notes if "url" in note]
    text, numbered = _with_links("\n\n".join(part["text"] for part in parts), body)
    usage, reason = body.get("usage") or {}, (body.get("incomplete_details") or {}).get("reason")
    counts = Usage(
        input_tokens=usage.get("input_tokens", 0),
        output_tokens=usage.get("output_tokens", 0),
        cached_tokens=(usage.get("input_tokens_details") or {}).get("cached_tokens", 0),
        searches=_searches(body),
    )
    finish: str = reason or body["status"]
    charged = (usage.get("cost") or {}).get("total_cost")
    return Completion(text, counts, FINISHES.get(finish, finish.upper()), sources + numbered, charged)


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


def _chat(client: openai.OpenAI, model: Model, prompt: Prompt) -> Completion:
    messages: Any = [
        {"role": "system", "content": prompt.instructions},
        {"role": "user", "content": prompt.text},
    ]
    options: Body = {"tools": [GLM_SEARCH]} if prompt.searches else {}
    reply = client.chat.completions.with_raw_response.create(
        model=model.id, messages=messages, max_tokens=MOST_OUTPUT_TOKENS, **options
    )
    body: Body = reply.http_response.json()
    choice, usage, found = body["choices"][0], body.get("usage") or {}, body.get("web_search") or []
    counts = Usage(
        input_tokens=usage.get("prompt_tokens", 0),
        output_tokens=usage.get("completion_tokens", 0),
        cached_tokens=(usage.get("prompt_tokens_details") or {}).get("cached_tokens", 0),
        searches=int(bool(found)),
    )
    sources = [WebSource(each.get("link") or "", each.get("title") or "") for each in found]
    finish: str = choice["finish_reason"]
    text = choice["message"].get("content") or ""
    return Completion(text, counts, FINISHES.get(finish, finish.upper()), sources)
