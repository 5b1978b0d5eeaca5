"""Rule sets: the model, the presets and their loader."""

from replay.rules.loader import (
    DEFAULT_PRESET,
    check_settings,
    parse_toml,
    preset_names,
    resolve,
    shortest_spec,
    to_toml,
)
from replay.rules.model import Rules

__all__ = [
    "DEFAULT_PRESET",
    "Rules",
    "check_settings",
    "parse_toml",
    "preset_names",
    "resolve",
    "shortest_spec",
    "to_toml",
]
