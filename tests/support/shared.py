"""Expected results and real logs, which lie beside the checkout and are not part of it."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(
    not (SHARED / "cases").is_dir(), reason="the shared test data (../shared) is absent"
)


def cases(name):
    """One pytest parameter for each line of a case file, or one that skips."""
    path = SHARED / "cases" / name
    if not path.exists():
        return [pytest.param(None, marks=needs_shared)]
    lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return [
        pytest.param(case, id=case.get("name", f"line-{number}"))
        for number, case in enumerate(lines, 1)
    ]


def digest_of(answer, expected):
    """The parts of `answer` that `expected` has, for comparing the two."""
    if isinstance(expected, dict) and isinstance(answer, dict):
        return {key: digest_of(answer.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(answer, list) and len(answer) == len(expected):
        return [digest_of(*pair) for pair in zip(answer, expected, strict=True)]
    return answer
