"""A custom rule set as a preset and its changes, which is how forms and URLs carry one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from replay.record import RulesSpec
from replay.rules import DEFAULT_PRESET, Rules, preset_names, resolve, to_toml

PATTERNS: Final = "scoring.patterns"


@dataclass(frozen=True)
class CustomRules:
    preset: str
    changes: Mapping[str, Any]
    """By dotted key, in the order in which they must be applied."""

    @classmethod
    def of(cls, spec: RulesSpec | None, settings: Sequence[str] = ()) -> "CustomRules":
        """Only what really differs from the preset is kept. Raises `InputError`."""
        rules = resolve(spec, settings)
        extended = spec.get("extends") if isinstance(spec, Mapping) else spec
        preset = resolve(str(extended or DEFAULT_PRESET)).name
        changes: dict[str, Any] = {}
        # Each stage moves the defaults of the next: the system sets the limit, and that patterns.
        for values in (_system, key_values, pattern_values):
            base = values(cls(preset, changes).rules)
            changes |= {key: value for key, value in values(rules).items() if value != base[key]}
        if rules.name.removesuffix("*") not in preset_names():
            changes["name"] = rules.name  # Last, as any later setting would put a star on it.
        return cls(preset, changes)

    @property
    def name(self) -> str:
        return str(self.changes.get("name", ""))

    @property
    def settings(self) -> list[str]:
        return [setting(key, value) for key, value in self.changes.items()]

    @property
    def rules(self) -> Rules:
        return resolve(self.preset, self.settings)

    def to_toml(self) -> str:
        spec: dict[str, Any] = {"extends": self.preset}
        for dotted, value in self.changes.items():
            *tables, key = dotted.split(".")
            table = spec
            for name in tables:
                table = table.setdefault(name, {})
            table[key] = value
        patterns = spec.get("scoring", {}).get("patterns", {})
        for pattern_id, override in patterns.items():
            if list(override) == ["points"]:
                patterns[pattern_id] = override["points"]
        return to_toml(spec)


def setting(key: str, value: object) -> str:
    is_choice = isinstance(value, str) and not key.endswith(("name", "chinese"))
    written = value if is_choice else json.dumps(value, ensure_ascii=False)
    # A JSON string is a TOML string, but for this one control character.
    return f"{key.removesuffix('.points')}={written}".replace("\x7f", "\\u007f")


def key_values(rules: Rules) -> dict[str, Any]:
    """Every dotted key but the pattern table, with the limit that is in force."""
    values = {
        f"{section}.{key}": value
        for section, table in rules.to_json().items()
        if isinstance(table, dict)
        for key, value in table.items()
    }
    del values[PATTERNS]
    return values | {"scoring.limit": rules.system.limit}


def pattern_values(rules: Rules) -> dict[str, Any]:
    return {
        f"{PATTERNS}.{pattern.id}.{key}": getattr(pattern, key)
        for pattern in rules.system.table.values()
        for key in ("points", "name", "chinese")
    }


def _system(rules: Rules) -> dict[str, Any]:
    return {"scoring.system": rules.scoring.system}
