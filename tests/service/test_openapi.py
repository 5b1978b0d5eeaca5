"""The OpenAPI document is true."""

import json
import re

import jsonschema
import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from replay.examples import EXAMPLES
from tests.support.service import finished_job
from tests.support.shared import SHARED, needs_shared
from tests.support.uploads import (
    bearer,
    log_of,
    misscored,
    numbered_log,
    silver,
    unreadable,
    upload,
)

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
VARIED = b"\n".join(
    [*(e.read_bytes() for e in EXAMPLES), log_of(misscored(), unreadable(), silver(events=[]))]
)


def closed(node):
    """The document with no room for fields that it does not name."""
    if isinstance(node, list):
        return [closed(inner) for inner in node]
    if not isinstance(node, dict):
        return node
    node = {key: closed(inner) for key, inner in node.items()}
    return (
        node | {"additionalProperties": False}
        if "required" in node and "properties" in node
        else node
    )


@pytest.fixture
def check(client):
    components = closed(client.get("/api/openapi.json").json["components"])

    def check(name, answer):
        schema = {"$ref": f"#/components/schemas/{name}", "components": components}
        jsonschema.Draft202012Validator(schema).validate(answer)

    return check


def test_every_field_of_the_answers_is_documented(make_app, check):
    client = make_app(inline_hands=10).test_client()
    game, queued = upload(client, VARIED, public="true"), upload(client, numbered_log(11), 202)
    check("StoredGame", game)
    check("QueuedGame", queued)
    check("Game", client.get(game["api_url"]).json)
    check("HandPage", client.get(game["hands_url"]).json)
    check("Job", finished_job(client, queued["job"]["id"]))
    check("GamePage", client.get("/api/v1/games").json)
    with pytest.raises(jsonschema.ValidationError):
        check("Game", game)


@needs_shared
def test_verdicts_of_every_kind_match_the_document(client, check):
    for name in ("records.jsonl", "records-classical.jsonl"):
        lines = (SHARED / "cases" / name).read_text(encoding="utf-8").splitlines()
        data = "\n".join(json.dumps(json.loads(line)["record"]) for line in lines)
        check("Verdicts", client.post("/api/v1/verify", data=data).json)


def test_the_records_schema_is_served_and_accepts_the_examples(client, check):
    schema = client.get("/api/v1/schema/record.json").json
    for example in EXAMPLES:
        jsonschema.validate(json.loads(example.read_bytes()), schema)
        check("Record", json.loads(example.read_bytes()))


def test_every_route_is_in_the_document(app, client):
    paths = client.get("/api/openapi.json").json["paths"]
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/v1")}
    assert {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route) for route in routes} <= set(paths)


def test_schemathesis_finds_no_500_and_no_undocumented_answer(app, client):
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    modes = st.sampled_from(list(schemathesis.GenerationMode))
    for result in schema.get_all_operations():
        operation = result.ok()
        game = upload(client, VARIED, public="true")

        @settings(max_examples=15, phases=[Phase.generate])
        @given(modes.flatmap(operation.as_strategy), st.booleans(), st.just(game))
        def probe(case, real_game, game):
            if real_game and "game_id" in (case.path_parameters or {}):
                case.path_parameters["game_id"] = game["id"]
            case.call_and_validate(checks=CHECKS, headers=bearer(game["delete_token"]))

        probe()


def test_the_docs_page_works_with_no_network(server, page):
    page.goto(f"{server}/api/docs")
    page.get_by_text("Check that the service is up").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text("engine_version").wait_for()
    assert page.locator(".errors-wrapper").count() == 0
