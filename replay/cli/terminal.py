"""Text for a person at a terminal."""

import re
from collections.abc import Mapping

from scoring.hand import Points

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROLS.sub(lambda match: repr(match.group())[1:-1], text)


def payments_line(payments: Mapping[str, Points]) -> str:
    return "  ".join(f"{seat} {gain:+}" if gain else f"{seat} 0" for seat, gain in payments.items())
