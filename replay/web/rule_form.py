"""The form that customises a rule set: its controls, and reading them back."""

import unicodedata
from typing import Annotated, Any, Final, NamedTuple, Union, get_args, get_origin

from werkzeug.datastructures import MultiDict

from replay.rules import Rules
from replay.rules.keys import rule_keys
from replay.web.rule_changes import PATTERNS, CustomRules, key_values, setting
from replay.web.rule_help import KEYS, VALUES, Help
from scoring.messages import Message

_YES_NO: Final = {"true": Help(Message("Yes")), "false": Help(Message("No"))}
_READ_BY: Final = {
    "scoring.limit": ("zung-jung", "classical"),
    "scoring.declared_shapes": ("declared",),
    **dict.fromkeys(
        (
            "scoring.claimed_kong_is_concealed",
            "scoring.loose_tile_is_self_drawn",
            "scoring.scholars_allow_chow",
            "scoring.only_place_ignores_seen",
            "scoring.moon_on_last_discard",
            "scoring.dealer_streak",
        ),
        ("classical",),
    ),
}
"""The keys that only some scoring systems have any use for."""


class Control(NamedTuple):
    key: str
    help: Help
    choices: dict[str, Help]
    """Empty for a number."""
    several: bool
    bounds: tuple[float, float] | None
    texts: list[str]
    """The key's value, as the form would send it."""


def controls(rules: Rules) -> list[Control]:
    values, annotations = key_values(rules), rule_keys()
    return [
        Control(
            key,
            KEYS[key],
            choices=_YES_NO if annotations[key] is bool else VALUES.get(key, {}),
            several=isinstance(values[key], list),
            bounds=_bounds(annotations[key]),
            texts=_texts(values[key]),
        )
        for key in KEYS
        if key not in _READ_BY or rules.scoring.system in _READ_BY[key]
    ]


def read_form(shown: CustomRules, form: MultiDict[str, str]) -> CustomRules:
    """`shown` with whatever the visitor altered. Raises `InputError`.

    A field left as it was sets nothing, so that limit hands follow a new limit.
    """
    rules = shown.rules
    fields = {control.key: control.texts for control in controls(rules)}
    if form.get("scoring.system", rules.scoring.system) == rules.scoring.system:
        fields |= {f"{PATTERNS}.{p.id}": [str(p.points)] for p in rules.system.table.values()}
    settings = [setting(key, value) for key, value in shown.changes.items() if key != "name"]
    for key, before in fields.items():
        if key in form and (sent := _sent(form, key)) != before:
            is_list = get_origin(rule_keys().get(key)) is tuple
            settings.append(setting(key, sent if is_list else "".join(sent[:1])))
    if name := " ".join(form.get("name", "").split()):
        settings.append(setting("name", name))
    return CustomRules.of(shown.preset, settings)


def _sent(form: MultiDict[str, str], key: str) -> list[str]:
    texts = (unicodedata.normalize("NFKC", text).strip() for text in form.getlist(key))
    return [_plain_number(text) for text in texts if text]


def _plain_number(text: str) -> str:
    """A number field may send `.5` or `08`, which TOML does not take."""
    try:
        return repr(float(text)).removesuffix(".0")
    except ValueError:
        return text


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [str(item).lower().removesuffix(".0") for item in items]


def _bounds(annotation: Any) -> tuple[float, float] | None:
    if get_origin(annotation) is Union:
        return _bounds(get_args(annotation)[0])
    if get_origin(annotation) is not Annotated:
        return None
    bounds = get_args(annotation)[1]
    return bounds[0], bounds[-1]
