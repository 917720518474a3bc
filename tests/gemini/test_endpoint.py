"""An OpenAI-compatible endpoint in Gemini's place: the real SDK, against the stand-in."""

import json

import pytest

from evigraph.providers.llm.adapters import compatible


@pytest.fixture
def endpoint(company, stand_in, open_workspace, monkeypatch):
    """Is given a function from a request's body to a message, and gives the examples with no Gemini key."""
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-server")

    def use(respond):
        def route(request):
            body = json.loads(request.content)
            assert (request.path, body["model"]) == ("/v1/chat/completions", "tiny")
            assert "not-for-this-server" not in str(request.headers)
            message = {"role": "assistant", **respond(body)}
            if not body.get("stream"):
                return 200, {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
            choice = {"index": 0, "delta": message, "finish_reason": "stop"}
            chunk = {
                "id": "1",
                "created": 1,
                "model": "tiny",
                "object": "chat.completion.chunk",
                "choices": [choice],
            }
            return (
                200,
                f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode(),
                {"Content-Type": "text/event-stream"},
            )

        monkeypatch.setattr(stand_in, "other_routes", route)
        return open_workspace(
            "company", llm_base_url=f"{stand_in.settings['gemini_base_url']}/v1", llm_model="tiny"
        )

    return use


@pytest.mark.parametrize("on_sentence", [None, print])
def test_it_writes_the_answer_from_the_same_evidence(endpoint, on_sentence):
    def respond(body):
        sources = json.loads(body["messages"][1]["content"])["sources"]
        cites = [quote["id"] for each in sources for quote in each["quotes"] if "By Priya" in quote["text"]][
            :1
        ]
        written = {
            "sentences": [{"text": "Priya Raman wrote it.", "cites": cites}],
            "short_answer": "Priya Raman",
        }
        return {"content": json.dumps(written)}

    question = "Who wrote the safety audit?" if on_sentence else "Who authored the safety audit?"

    answer = endpoint(respond).ask(question, on_sentence=on_sentence)

    assert (answer.text, answer.method, answer.warnings) == ("Priya Raman wrote it [1].", "endpoint", ())


def test_it_drives_the_agent_and_may_write_a_query(endpoint):
    query = (
        "MATCH (c:Citation {workspace: $workspace}) WHERE c.quote STARTS WITH 'By Priya' RETURN c.quote AS q"
    )

    def respond(body):
        if body["messages"][-1]["role"] == "tool":
            return {"content": "Priya Raman is the Quality and Safety Lead."}
        function = {"name": "run_cypher", "arguments": json.dumps({"query": query})}
        return {"tool_calls": [{"id": "a", "type": "function", "function": function}]}

    answer = endpoint(respond).ask_agent("Who leads on safety?")

    assert answer.text == "Priya Raman is the Quality and Safety Lead [1]."
    assert answer.trace[0].arguments == {"query": query}


def test_a_wrong_address_gives_the_local_answer_and_names_the_settings(endpoint, stand_in):
    graph = endpoint(None)
    stand_in.other_routes = lambda request: (404, {})

    answer = graph.ask("Who is the writer of the safety audit?")

    assert answer.method == "local"
    assert "EVIGRAPH_LLM_" in answer.warnings[0]


def answering(body):
    sources = json.loads(body["messages"][1]["content"])["sources"]
    cites = [quote["id"] for each in sources for quote in each["quotes"] if "By Priya" in quote["text"]][:1]
    written = {
        "sentences": [{"text": "The audit is by Priya Raman.", "cites": cites}],
        "short_answer": "Priya Raman",
    }
    return {"content": json.dumps(written)}


@pytest.mark.parametrize(
    ("said", "limits"),
    [
        (
            "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            ["max_completion_tokens"],
        ),
        ("'max_tokens' is too large: this model's maximum context length is 16384 tokens.", []),
    ],
)
def test_a_limit_that_the_server_refuses_is_renamed_or_left_out(
    endpoint, stand_in, monkeypatch, said, limits
):
    monkeypatch.setattr(compatible, "_limit_names", {})
    graph, usual, bodies = endpoint(answering), stand_in.other_routes, []

    def route(request):
        bodies.append(json.loads(request.content))
        return (400, {"error": {"message": said}}) if "max_tokens" in bodies[-1] else usual(request)

    stand_in.other_routes = route

    assert graph.ask(f"Who wrote the safety audit ({len(limits)})?").method == "endpoint"
    assert [name for name in bodies[-1] if name.startswith("max_")] == limits


def test_a_prompt_that_the_server_cuts_is_sent_again_with_less_evidence(endpoint, stand_in):
    graph, usual, lengths = endpoint(answering), stand_in.other_routes, []

    def route(request):
        lengths.append(len(request.content))
        status, body = usual(request)
        return status, body | {
            "usage": {"prompt_tokens": 2048, "completion_tokens": 20, "total_tokens": 2068}
        }

    stand_in.other_routes = route

    assert graph.ask("Who is behind the safety audit?").method == "endpoint"
    assert len(lengths) == 2 and lengths[1] < 0.6 * lengths[0]


def test_a_models_reasoning_is_sent_back_with_its_calls(endpoint):
    turns = []

    def respond(body):
        turns.extend(each for each in body["messages"] if each["role"] == "assistant")
        function = {"name": "search", "arguments": json.dumps({"query": "audit"})}
        call = {
            "reasoning_content": "Hm.",
            "tool_calls": [{"id": "a", "type": "function", "function": function}],
        }
        return {"content": "Nothing."} if turns else call

    endpoint(respond).ask_agent("What of the audit?")

    assert turns[0]["reasoning_content"] == "Hm."
