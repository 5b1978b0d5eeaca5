"""Telling the rule sets of a census apart."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from replay.rules import Rules, resolve, shortest_spec
from replay.verdict import Json


class RuleSet(NamedTuple):
    id: str
    name: str
    """That of the first hand counted under it."""
    keys: str
    """`Rules.to_json`, as text."""
    hands: int

    @property
    def rules(self) -> Rules:
        return _rules(self.keys)

    @property
    def changes(self) -> Sequence[str]:
        """The `key=value` settings that make it out of the nearest preset."""
        return _changes(self.keys)

    def to_json(self) -> Json:
        return {"id": self.id, "name": self.name, "hands": self.hands}


def rule_set(rule_set_id: str, keys: str, hands: int) -> RuleSet:
    return RuleSet(rule_set_id, json.loads(keys)["name"], keys, hands)


def matching(rule_sets: Sequence[RuleSet], wanted: str | None) -> list[RuleSet]:
    """Those with this id or name, or with nothing wanted, all."""
    return [found for found in rule_sets if not wanted or wanted in (found.id, found.name)]


@lru_cache(maxsize=256)
def _rules(keys: str) -> Rules:
    return resolve(json.loads(keys))


@lru_cache(maxsize=1024)
def _changes(keys: str) -> tuple[str, ...]:
    spec = shortest_spec(_rules(keys))
    if isinstance(spec, str):
        return ()
    kept = {key: value for key, value in spec.items() if isinstance(value, dict)}
    if "name" in spec and "extends" in spec:
        kept = {"extends": spec["extends"], **kept}
    return tuple(_settings(kept))


def _settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={value if isinstance(value, str) else json.dumps(value)}"
