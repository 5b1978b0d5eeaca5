"""Text for a person at a terminal."""

import re
from collections.abc import Mapping

import click

from replay.verdict import Json
from scoring.hand import Points

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROLS.sub(lambda match: repr(match.group())[1:-1], text)


def payments_line(payments: Mapping[str, Points]) -> str:
    return "  ".join(f"{seat} {gain:+}" if gain else f"{seat} 0" for seat, gain in payments.items())


def echo_hand(scored: Json) -> None:
    """A scored hand: its sets, a pattern a line, and its value."""
    groups = scored["reading"]["groups"]
    click.echo(" ".join(f"[{g['tiles']}]" if g["declared"] else g["tiles"] for g in groups))
    for pattern in scored["patterns"]:
        points = pattern["points"]
        figure = f"x{2**points}" if pattern["unit"] == "doubles" and points < 20 else points
        click.echo(f"{figure:>6}  {printable(pattern['name'])}")
    click.echo(f"{scored['value']:>6}  in all")
