"""Fans for the kinds of set in a hand, and for its honour pungs and kongs."""

from collections.abc import Set
from typing import Final

from scoring.hand import Hand
from scoring.systems.mcr.links import Sets
from scoring.tiles import DRAGONS, FIRST_HONOR, MAJORS, SUITS, WHITE, WINDS, Tile, wind_of

TERMINAL_PUNG: Final = "pung-of-terminals-or-honors"

CONCEALED_PUNG_FANS: Final = tuple(
    ("two-concealed-pungs", "three-concealed-pungs", "four-concealed-pungs")[: max(count - 1, 0)]
    for count in range(5)
)
"""By the number of concealed pungs. The lesser fans stand in for one that is switched off."""

_OUTSIDE_CHOWS: Final = frozenset(suit + rank for suit in SUITS for rank in (0, 6))
_CHOWS_WITH_FIVE: Final = frozenset(suit + rank for suit in SUITS for rank in (2, 3, 4))
_FIVES: Final = frozenset(suit + 4 for suit in SUITS)
_EVENS: Final = frozenset(suit + rank for suit in SUITS for rank in (1, 3, 5, 7))


def whole_hand_fans(chows: Sets, pungs: Sets, pair: Tile) -> list[str]:
    """Fans that ask something of each of four ordinary sets and the pair."""
    fans = []
    if not chows:
        fans.append("all-pungs")
        if pair in _EVENS and _EVENS.issuperset(pungs):
            fans.append("all-even-pungs")
    if pair in MAJORS:
        if _OUTSIDE_CHOWS.issuperset(chows) and MAJORS.issuperset(pungs):
            fans.append("outside-hand")
    elif pair in _FIVES and _CHOWS_WITH_FIVE.issuperset(chows) and _FIVES.issuperset(pungs):
        fans.append("all-fives")
    return fans


def kong_fans(melded: int, concealed: int) -> list[str]:
    shown = (
        ("four-kongs", melded + concealed == 4),
        ("three-kongs", melded + concealed >= 3),
        ("two-concealed-kongs", concealed >= 2),
        ("concealed-kong-and-melded-kong", concealed and melded),
        ("two-melded-kongs", melded >= 2),
        ("concealed-kong", concealed),
        ("melded-kong", melded),
    )
    return [fan for fan, holds in shown if holds]


def honor_fans(pungs: Sets, pair: Tile, hand: Hand, on: Set[str]) -> list[str]:
    """A pung that earns none of the fans that are `on` is a Pung of Terminals or Honors."""
    winds = [tile for tile in pungs if FIRST_HONOR <= tile < WHITE]
    dragons = len(pungs) - len(winds)
    fans = _wind_fans(winds, pair, hand, on) if winds else []
    if dragons:
        fans += _dragon_fans(dragons, pair, on)
    return fans


def _wind_fans(winds: list[Tile], pair: Tile, hand: Hand, on: Set[str]) -> list[str]:
    fans = []
    ungrouped = len(winds)
    if len(winds) >= 3:
        fans.append("big-three-winds")
        if len(winds) == 4:
            fans.append("big-four-winds")
        elif pair in WINDS:
            fans.append("little-four-winds")
        if "big-three-winds" in on:
            ungrouped -= 3
    valued = set()
    for fan, wind in (("prevalent-wind", hand.prevalent), ("seat-wind", hand.seat)):
        if wind_of(wind) in winds and fan in on:
            fans.append(fan)
            valued.add(wind)
    return fans + [TERMINAL_PUNG] * min(ungrouped, len(winds) - len(valued))


def _dragon_fans(count: int, pair: Tile, on: Set[str]) -> list[str]:
    fans = ["dragon-pung"] * count
    if count >= 2:
        fans.append("two-dragon-pungs")
        if count == 3:
            fans.append("big-three-dragons")
        elif pair in DRAGONS:
            fans.append("little-three-dragons")
    return [TERMINAL_PUNG] * count if on.isdisjoint(fans) else fans
