import json

import pytest

FLUSH = {"concealed": "1112345689999m", "win": "7m"}


def test_score_takes_json_under_any_content_type_and_rules_from_the_query(client):
    answer = client.post(
        "/api/v1/score?rules=zung-jung&set=scoring.patterns.pure-one-suit=100",
        data=json.dumps(FLUSH),
        content_type="application/x-www-form-urlencoded",
    )
    assert answer.json["value"] == 100 + 40 + 5


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 400, "bad-json"),
        ("[]", 422, "invalid"),
        (json.dumps({**FLUSH, "win": "1z"}), 422, "incomplete-hand"),
        (json.dumps({**FLUSH, "rules": "mrc"}), 422, "bad-rules"),
    ],
)
def test_errors_are_json(client, body, status, code):
    answer = client.post("/api/v1/score", data=body)
    assert (answer.status_code, answer.json["error"]["code"]) == (status, code)


def test_the_route_and_the_referee_agree_on_the_last_tile(client):
    request = {"concealed": "345789m45p23499s", "win": "3p", "seat": "W", "flags": ["last_tile"]}
    answer = client.post("/api/v1/score?set=scoring.minimum=20", json=request).json
    assert (answer["value"], answer["meets_minimum"]) == (20, True)


def test_waits_and_rulings(client):
    waits = client.post("/api/v1/score/waits", json={"concealed": "345789m45p23499s"}).json
    assert [wait["tile"] for wait in waits["waits"]] == ["3p", "6p"]
    claims = [{"seat": "W", "call": "pung"}, {"seat": "S", "call": "chow"}]
    ruling = client.post("/api/v1/ruling", json={"discarder": "E", "tile": "6p", "claims": claims})
    assert ruling.json["granted"] == ["W"]


def test_presets_are_listed_with_their_patterns(client):
    first = client.get("/api/v1/rules").json["presets"][0]
    assert first["name"] == "four-seas"
    assert "not public" in first["description"]
    assert len(client.get("/api/v1/rules/zung-jung").json["patterns"]) == 44 + 1
    assert client.get("/api/v1/rules/nope").status_code == 404
