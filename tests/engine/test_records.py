import json

import pytest

from replay.engine import judge_entry
from replay.formats import read
from tests.support.shared import cases, digest_of


@pytest.mark.parametrize("case", cases("records.jsonl"))
def test_the_verdict_agrees_with_the_shared_case(case):
    (entry,) = read(json.dumps(case["record"]).encode())
    verdict = judge_entry(entry).verdict.to_json()
    expected = dict(case["expect"])
    assert set(expected.pop("notes", [])) <= {note["code"] for note in verdict["notes"]}
    verdict["violation"] = next(iter(verdict["violations"]), None)
    assert digest_of(verdict, expected) == expected
