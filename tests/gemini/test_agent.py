"""The agent's loop, through the real SDK."""

import base64
import json
import re

SIGNATURE = b"\xfb\xff signed"


def calling(*calls):
    parts = [{"functionCall": {"name": name, "args": arguments}} for name, arguments in calls]
    parts[0]["thoughtSignature"] = base64.b64encode(SIGNATURE).decode()
    return 200, {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}


def results(call):
    parts = [part for content in call.body["contents"] for part in content["parts"]]
    return [part["functionResponse"]["response"] for part in parts if "functionResponse" in part]


def id_of(call, words):
    shown = json.dumps(results(call), ensure_ascii=False)
    return re.search(rf'"id": (\d+), "document": "[^"]*", "text": "[^"]*{words}', shown)[1]


def offered(call):
    return [each["name"] for each in call.body["tools"][0]["functionDeclarations"]]


def test_the_agent_looks_up_calculates_and_cites(company_with_key, stand_in):
    def script(call):
        if not results(call):
            return calling(("entity_lookup", {"name": "Project Kestrel"}), ("vector_search", {"k": 1}))
        if len(results(call)) == 2:
            return calling(
                ("calculate", {"expression": "5.1 - 4.2"}), ("calculate", {"expression": "7431+1"})
            )
        cites = f"[{id_of(call, '€4.2 million')}][{id_of(call, '€5.1M')}]"
        return call.reply(
            f"€0.9 million\nThe budget of Project Kestrel rose by €0.9 million {cites}.\n"
            f"The budget of Project Kestrel has 7432 lines {cites}."
        )

    stand_in.script = script

    answer = company_with_key.ask_agent("By how much did the budget of Project Kestrel rise?")

    assert (answer.answer, answer.method) == ("€0.9 million", "gemini")
    assert answer.text.startswith("The budget of Project Kestrel rose by €0.9 million")
    assert "7432 lines (not confirmed) [1][2]. The sources disagree" in answer.text
    assert [step.tool for step in answer.trace] == [
        "entity_lookup",
        "vector_search",
        "calculate",
        "calculate",
    ]
    assert results(stand_in.calls[1])[1] == {"error": answer.trace[1].error}
    assert "query: Field required" in answer.trace[1].error
    returned = stand_in.calls[1].body["contents"][1]["parts"][0]["thoughtSignature"]
    assert base64.urlsafe_b64decode(returned) == SIGNATURE

    assert company_with_key.ask_agent(answer.question) == answer
    assert len(stand_in.calls) == 3


def test_at_the_limit_it_answers_from_what_it_has(company_with_key, stand_in):
    def script(call):
        if call.body["toolConfig"]["functionCallingConfig"]["mode"] == "AUTO":
            return calling(*[("graph_traverse", {"entity": "Priya Raman", "hops": 1})] * 4)
        return call.reply(f"Priya Raman reports to Helen Marsh [{id_of(call, 'Reports to: Helen Marsh')}].")

    stand_in.script = script

    answer = company_with_key.ask_agent("To whom does Priya Raman answer?")

    assert (len(answer.trace), answer.text) == (10, "Priya Raman reports to Helen Marsh [1].")
    assert ("Priya Raman", "reports to", "Helen Marsh") in [(s.start, s.relation, s.end) for s in answer.path]


def test_it_may_say_that_the_documents_do_not_say(company_with_key, stand_in):
    stand_in.script = lambda call: call.reply("UNKNOWN")

    assert company_with_key.ask_agent("Who runs the canteen?").text == "I didn't find that."


def test_filters_hold_for_every_tool(company_with_key, stand_in):
    stand_in.script = lambda call: (
        call.reply("UNKNOWN") if results(call) else calling(("entity_lookup", {"name": "Project Kestrel"}))
    )

    company_with_key.ask_agent("What is known of Kestrel?", documents=["kestrel-charter.docx"])

    assert set(re.findall(r'"document": "(.*?)"', json.dumps(results(stand_in.calls[1])))) == {
        "kestrel-charter.docx"
    }
    assert not {"run_report", "run_cypher"} & set(offered(stand_in.calls[0]))


def test_it_writes_no_query_while_another_workspace_has_not_agreed(company_with_key, stand_in, graph):
    graph.add_member("Ida Voss")
    stand_in.script = lambda call: call.reply("UNKNOWN")

    company_with_key.ask_agent("How many people are there?")

    assert "run_report" in offered(stand_in.calls[0])
    assert "run_cypher" not in offered(stand_in.calls[0])


def test_recorded_calls_of_unknown_tools_are_reported_to_the_model(company_with_key, stand_in, recorded):
    parallel = recorded("function_call_parallel_signature")
    stand_in.script = lambda call: call.reply("UNKNOWN") if results(call) else parallel

    answer = company_with_key.ask_agent("Think of three topics.")

    assert [step.error.split(".")[0] for step in answer.trace] == ["There is no tool generate_topic here"] * 3


def test_without_a_model_it_gives_the_local_answer_and_says_so(company):
    answer = company.ask_agent("Who wrote the safety audit?")

    assert (answer.answer, answer.method, answer.trace) == ("Priya Raman", "local", [])
    assert "The agent needs Gemini" in answer.warnings[0]
