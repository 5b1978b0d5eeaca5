"""Fans that depend only on which tiles the hand holds, however it is read."""

from collections.abc import Iterable
from typing import Final

from scoring.notation import parse_tiles
from scoring.splits import Key, key_of
from scoring.tiles import DRAGONS, GREEN_TILES, HONORS, MAJORS, PLAYING_TILES, SUITS, WINDS, Tile


def _any_of(tiles: Iterable[Tile]) -> int:
    """A mask that meets a key if the key holds one of these tiles."""
    return key_of(tiles) * 0xF


def _other_than(tiles: Iterable[Tile]) -> int:
    return _any_of(set(PLAYING_TILES).difference(tiles))


def _ranks(*ranks: int) -> list[Tile]:
    return [suit + rank - 1 for suit in SUITS for rank in ranks]


_CHARACTERS, _DOTS, _BAMBOO = (_any_of(range(suit, suit + 9)) for suit in SUITS)
_WINDS: Final = _any_of(WINDS)
_DRAGONS: Final = _any_of(DRAGONS)
_HONORS: Final = _any_of(HONORS)
_SIMPLES: Final = _other_than(MAJORS)
_NOT_GREEN: Final = _other_than(GREEN_TILES)
_NOT_REVERSIBLE: Final = _other_than(parse_tiles("1234589p245689s5z"))
_FOURS: Final = key_of(PLAYING_TILES) * 4

_ONLY_RANKS: Final = (
    ("all-terminals", _other_than(_ranks(1, 9))),
    ("upper-tiles", _other_than(_ranks(7, 8, 9))),
    ("middle-tiles", _other_than(_ranks(4, 5, 6))),
    ("lower-tiles", _other_than(_ranks(1, 2, 3))),
    ("upper-four", _other_than(_ranks(6, 7, 8, 9))),
    ("lower-four", _other_than(_ranks(1, 2, 3, 4))),
    ("all-simples", _any_of(MAJORS)),
)


def tile_fans(key: Key) -> list[str]:
    """`key` holds the whole hand, with a kong as three tiles so that it is no Tile Hog."""
    suits = (key & _CHARACTERS > 0) + (key & _DOTS > 0) + (key & _BAMBOO > 0)
    fans = _with_honors(key, suits) if key & _HONORS else _without_honors(key, suits)
    if suits == 2:
        fans.append("one-voided-suit")
    if not key & _NOT_GREEN:
        fans.append("all-green")
    if not key & _NOT_REVERSIBLE:
        fans.append("reversible-tiles")
    if hogs := key & _FOURS:
        fans += ["tile-hog"] * hogs.bit_count()
    return fans


def _with_honors(key: Key, suits: int) -> list[str]:
    if not suits:
        return ["all-honors"]
    fans = [] if key & _SIMPLES else ["all-terminals-and-honors"]
    if suits == 1:
        fans.append("half-flush")
    elif suits == 3 and key & _WINDS and key & _DRAGONS:
        fans.append("all-types")
    return fans


def _without_honors(key: Key, suits: int) -> list[str]:
    fans = ["no-honors", "full-flush"] if suits == 1 else ["no-honors"]
    for fan, others in _ONLY_RANKS:
        if not key & others:
            fans.append(fan)
    return fans
