"""JSON as text: where a value ends, and what can be saved of one that was cut short."""

import json
import re
from typing import Any, Final

import msgspec

from replay.formats.cursor import Cursor
from replay.formats.values import placed
from replay.limits import Limits
from scoring.errors import InputError
from scoring.messages import Message

STRING: Final = r'"(?:[^"\\\n]++|\\.)*+"'
NEW_DOCUMENT: Final = (
    r'\n(?=\{[^\n]{0,2000}?"(?:hands|logs?|step|script|session|records)"\s*:'
    r'|\{\s*"(?:format|initdata)"|\[\{"(?:keep_running|output)")'
)
"""Where a damaged document is given up, so that it does not swallow the next."""

_TOKEN: Final = re.compile(rf'{STRING}|"[^\n]*+|[][{{}},]|{NEW_DOCUMENT}', re.IGNORECASE)
_SCALAR: Final = re.compile(rf"{STRING}|[^][{{}},\s]*")
_CUT_MEMBER: Final = re.compile(rf'[\s,]*+(?:{STRING}\s*+:?\s*+)?(?:"[^\n]*+|[\w.+-]*+)\s*+')
_LAST_COMMA: Final = re.compile(rf'({STRING}|"[^\n]*+)|,(\s*+[]}}])')
_CHECK: Final = msgspec.json.Decoder(msgspec.Raw)
_DECODER: Final = json.JSONDecoder()


def is_valid(text: str) -> bool:
    try:
        _CHECK.decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def valid_end(cursor: Cursor) -> int | None:
    """Where the value at the cursor ends, if it is well formed and within the window."""
    text, start = cursor.text, cursor.at
    # Counting braces is several times as fast as parsing. Strings can fool it, so it is checked.
    end = text.find("]", start) + 1 if text.startswith("{", start) else 0
    counted, depth = start, 0
    for _ in range(8):
        if not end:
            break
        depth += text.count("{", counted, end) - text.count("}", counted, end)
        if depth <= 0:
            if is_valid(text[start:end]):
                return end
            break
        counted, end = end, text.find("}", end) + 1
    try:
        return _DECODER.raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return None


def take_value(cursor: Cursor) -> str:
    """The text of the next value, well formed or not."""
    cursor.fill()
    # Most often the value is all that is left of the file.
    is_all = cursor.text.startswith(("{", "["), cursor.at) and is_valid(cursor.text[cursor.at :])
    end = len(cursor.text) if is_all else valid_end(cursor) or bracket_end(cursor)
    return cursor.take(end)


def bracket_end(cursor: Cursor) -> int:
    """Where the brackets balance, or else where the document is cut off. May move the window."""
    while True:
        end = _balance(cursor.text, cursor.at)
        if end < len(cursor.text):
            return end
        if not cursor.widen():
            return end


def _balance(text: str, start: int) -> int:
    if not text.startswith(("{", "["), start):
        scalar = _SCALAR.match(text, start)
        return scalar.end() if scalar else start
    depth = 0
    for token in _TOKEN.finditer(text, start):
        mark = token[0]
        if mark == "\n":
            return token.start()
        depth += (mark in "[{") - (mark in "]}")
        if depth == 0:
            return token.end()
    return len(text)


def load(text: str, limits: Limits) -> tuple[Any, int]:
    """The value, and how many of its brackets a cut left open: 0 for a whole one.

    A cut value keeps everything up to its last comma or closing bracket.
    """
    try:
        value, still_open = _load(text, limits)
    except json.JSONDecodeError as error:
        message = Message("This is not valid JSON: {cause}.", cause=error.msg.removesuffix(" at"))
        column = error.colno if error.lineno > 1 else None
        raise placed(InputError(message, code="bad-json"), error.lineno - 1, column) from None
    except RecursionError:
        raise limits.refusal("json_nesting") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(Message("A number has too many digits."), code="bad-json") from None
    _check_nesting(value, limits)
    return value, still_open


def _load(text: str, limits: Limits) -> tuple[Any, int]:
    try:
        return json.loads(text, strict=False), 0
    except json.JSONDecodeError:
        # People who edit JSON leave a comma after the last item.
        text = _LAST_COMMA.sub(lambda match: match[1] or " " + match[2], text)
    try:
        return json.loads(text, strict=False), 0
    except json.JSONDecodeError:
        end, closers = _last_whole(text, limits)
        if not closers or not _CUT_MEMBER.fullmatch(text, end):
            raise
    return json.loads(text[:end] + closers, strict=False), len(closers)


def _last_whole(text: str, limits: Limits) -> tuple[int, str]:
    end, closers = 0, ""
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if mark in "[{":
            end, closers = token.end(), ("]" if mark == "[" else "}") + closers
            if len(closers) > limits.json_nesting:
                raise limits.refusal("json_nesting")
        elif mark in "]}":
            end, closers = token.end(), closers[1:]
        elif mark == ",":
            end = token.start()
    return end, closers


def _check_nesting(value: object, limits: Limits) -> None:
    level: list[Any] = [[value]]
    for _ in range(limits.json_nesting + 1):
        level = [
            item
            for parent in level
            for item in (parent.values() if type(parent) is dict else parent)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return
    raise limits.refusal("json_nesting")
