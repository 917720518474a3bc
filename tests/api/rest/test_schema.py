"""EVIGRAPH_TEST_EXAMPLES sets how many requests schemathesis makes for each route."""

import json
import os
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from jsonschema_rs import Draft202012Validator
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = int(os.environ.get("EVIGRAPH_TEST_EXAMPLES", 6))


@pytest.mark.long
def test_schemathesis_finds_no_server_error_and_no_reply_that_breaks_the_schema(app, furnished):
    admin, ids = furnished()
    ids |= {"slug": admin.graph.share_research(ids["research_id"]).slug}
    schema = schemathesis.openapi.from_dict(app.openapi())
    operations = [result.ok() for result in schema.get_all_operations()]

    # Last come those that delete what the others need.
    for operation in sorted(operations, key=lambda each: each.method == "delete"):
        fuzz(operation, admin, ids | {"name": "contradictions", "tool": "calculate"})

    assert admin.get("/v1/me").status_code == 200  # or the requests would have proved only that 401 works


def fuzz(operation, client, known):
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    async def without_startup(scope, receive, send):
        """It has started already, and schemathesis would start it again."""
        if scope["type"] == "http":
            await client.app(scope, receive, send)

    @given(case=cases, is_real=st.booleans())
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def check(case, is_real):
        if is_real:  # a made-up id reaches no further than the 404
            case.path_parameters = {name: known[name] for name in case.path_parameters}
        case.call_and_validate(app=without_startup, headers=dict(client.headers), checks=CHECKS)

    check()


def test_every_body_and_reply_has_an_example_that_fits_its_schema(app):
    document = app.openapi()
    names = set(re.findall(r'#/components/schemas/(\w+)"', json.dumps(contents(document))))

    for name in names - {"Body_upload_files", "Body_check_draft"}:
        validator = Draft202012Validator({"$ref": f"#/components/schemas/{name}", **document})
        schema = document["components"]["schemas"][name]
        assert "examples" in schema, f"Add {name} to api/rest/examples.json."
        validator.validate(schema["examples"][0])
    assert {"Answer", "Page_Job_", "ErrorReply"} < names


def contents(document):
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    return [[operation.get("requestBody"), operation["responses"]] for operation in operations]


def test_no_reply_gives_a_documents_key_which_is_a_path_on_the_server(app):
    schemas = app.openapi()["components"]["schemas"]

    with_key = {name for name, schema in schemas.items() if "key" in schema.get("properties", ())}

    # These have keys of other kinds. Any other needs a reply of its own, in api/rest/replies.py.
    assert with_key == {"Default", "ProviderOffer", "SetProviderKeyRequest"}
