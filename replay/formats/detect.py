"""Telling a file's format from the text at its top."""

import re
from typing import Final, Literal

from scoring.errors import InputError
from scoring.messages import Message

Family = Literal["json", "botzone-text", "text"]

JSON_START: Final = re.compile(r'\{\s*+(?:["}]|\Z)|\[\s*+(?:[\[{]|\Z)')

_FAMILIES: Final[dict[str, Family]] = {"json": "json", "botzone": "botzone-text", "text": "text"}
_SIGNS: Final = re.compile(
    r"^[^\S\n]*+(?:"
    r"(?P<Tenhou><mjloggm|<\?xml[^>]{0,200}>\s*<mjloggm|https?://tenhou\.net/\S*+(?=\s*+\Z))"
    r'|(?P<mjai>(?:\[\s*+)?\{[^][{}]{0,400}?"type"\s*:\s*"start_(?:game|kyoku)"'
    r'|\{"[^{}\n]{0,400}?"type"\s*:\s*"start_(?:game|kyoku)")'
    rf"|(?P<json>{JSON_START.pattern})"
    r"|(?P<botzone>player[^\S\n]+\d[^\S\n]+(?:deal|draw|play)\b|match[^\S\n]+[0-9a-f]{24}\s)"
    r"|(?P<text>[dｄ][eｅ][aａ][lｌ][^\S\n]+\w{1,5}[^\S\n]*[:：\d]|[eswn][^\S\n]+(?:draw|discard|deal)\b)"
    r")",
    re.IGNORECASE | re.MULTILINE,
)


def detect(head: str) -> Family:
    """The first line that belongs to a format decides, so a title above it does no harm."""
    if head.startswith('{"format"'):
        return "json"
    sign = _SIGNS.search(head)
    if sign and sign.lastgroup in _FAMILIES:
        return _FAMILIES[sign.lastgroup]
    if not head.strip():
        raise InputError(Message("The file is empty."), code="empty")
    raise unrecognised(sign.lastgroup if sign else None)


def unrecognised(name: str | None = None) -> InputError:
    if name:
        message = Message(
            "This is a log in the {name} format. It records riichi mahjong, "
            "which is not refereed here.",
            name=name,
        )
        return InputError(message, code="unsupported-format")
    message = Message(
        "No hand log was found. The formats are our JSON record and typed notation, "
        "Botzone text and JSON, and tziakcha, plain or packed as zip, gzip or tar."
    )
    return InputError(message, code="unknown-format")
