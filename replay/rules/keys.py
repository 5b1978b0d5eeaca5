"""Checking rule keys and values against the model's own annotations."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from replay.rules.model import Amount, Between, Rules
from scoring.errors import InputError, in_field, quoted, unknown
from scoring.messages import Message

_LONGEST_TEXT: Final = 500
_OVERRIDE_KEYS: Final = {"points": Amount, "name": str, "chinese": str}


@cache
def _keys_of(table: type) -> dict[str, Any]:
    return get_type_hints(table, include_extras=True)


def rule_keys() -> dict[str, Any]:
    """The annotation of every dotted key, such as `claims.win`."""
    return {
        f"{section}.{key}": annotation
        for section, table in _keys_of(Rules).items()
        if isinstance(table, type) and is_dataclass(table)
        for key, annotation in _keys_of(table).items()
    }


def checked(layer: Mapping[str, Any]) -> dict[str, Any]:
    """Some of a rule set's keys, with each value as the model holds it."""
    for key in layer:
        if key not in _keys_of(Rules):
            # A key at the top level most often belongs in one of the tables.
            raise InputError(unknown(key, ["extends", *_keys_of(Rules), *rule_keys()]))
    return _table(layer, _keys_of(Rules))


def build(keys: Mapping[str, Any]) -> Rules:
    """The rule set of keys that `checked` has passed."""
    tables = _keys_of(Rules)
    values: dict[str, Any] = {
        key: tables[key](**value) if isinstance(value, dict) else value
        for key, value in keys.items()
    }
    return Rules(**values)


def _table(value: object, annotations: Mapping[str, Any]) -> dict[str, Any]:
    table = {}
    for key, item in _mapping(value).items():
        if key not in annotations:
            raise InputError(unknown(key, annotations))
        with in_field(key):
            table[key] = _value(item, annotations[key])
    return table


def _value(value: object, annotation: Any) -> object:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Union:
        return _value(value, arguments[0])
    if origin is Annotated:
        return _number(value, arguments[1])
    if origin is Literal:
        return _choice(value, arguments)
    if origin is tuple:
        if not isinstance(value, list | tuple):
            raise _expected(Message("a list"), value)
        return tuple(_value(item, arguments[0]) for item in value)
    if origin is Mapping:
        return _overrides(value)
    if annotation is bool:
        if not isinstance(value, bool):
            raise _expected(Message("true or false"), value)
        return value
    return _text(value) if annotation is str else _table(value, _keys_of(annotation))


def _overrides(value: object) -> dict[str, Any]:
    overrides = {}
    for pattern_id, item in _mapping(value).items():
        with in_field(str(pattern_id)[:60]):
            is_table = isinstance(item, Mapping)
            overrides[pattern_id] = (
                _table(item, _OVERRIDE_KEYS) if is_table else {"points": _value(item, Amount)}
            )
    return overrides


def _number(value: object, bounds: range | Between) -> float:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    number = value if isinstance(value, int | float) else 0
    if isinstance(bounds, Between):
        if is_number and bounds.low <= number <= bounds.high:
            return float(number)
        wanted = Message("a number from {low} to {high}", low=bounds.low, high=bounds.high)
        raise _expected(wanted, value)
    if is_number and bounds[0] <= number <= bounds[-1] and number == int(number):
        return int(number)
    wanted = Message("a whole number from {low} to {high}", low=bounds[0], high=bounds[-1])
    raise _expected(wanted, value)


def _choice(value: object, choices: tuple[str, ...]) -> str:
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in choices:
        raise InputError(unknown(value, choices))
    return word


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise _expected(Message("text of at most {most} characters", most=_LONGEST_TEXT), value)
    # JSON can spell half of a surrogate pair, which no file or database can hold.
    return value.encode(errors="replace").decode()


def _mapping(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise _expected(Message("a table of keys"), value)
    return value


def _expected(wanted: Message, found: object) -> InputError:
    return InputError(
        Message("Expected {wanted}, but found {found}.", wanted=wanted, found=quoted(found))
    )
