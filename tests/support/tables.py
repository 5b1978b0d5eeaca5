"""Judging a staged hand. The script language is described in replay/conformance/staging.py."""

from replay.conformance.staging import stage
from replay.engine import judge
from replay.rules import resolve


def verdict_of(script, rules="four-seas", settings=(), **deal):
    resolved = resolve(rules, settings)
    return judge(stage(script, resolved, **deal), resolved).to_json()


def fault_of(verdict):
    (violation,) = verdict["violations"]
    return violation["code"]


def pattern_names(win):
    return [pattern["name"] for pattern in win["patterns"]]


def paid(east, south, west, north):
    return {"E": east, "S": south, "W": west, "N": north}
