"""Fans for the irregular shapes, and Nine Gates."""

from typing import Final

from scoring.hand import Hand
from scoring.shapes import KNITTED_SETS, Reading
from scoring.tiles import HONORS, SUITS, Tile

_SHIFTED_PAIRS: Final = frozenset(
    tuple(range(suit + rank, suit + rank + 7)) for suit in SUITS for rank in range(3)
)
_NINE_GATES: Final = frozenset((s, s, *range(s, s + 9), s + 8, s + 8) for s in SUITS)


def irregular_fans(hand: Hand, win: Tile, reading: Reading) -> list[str]:
    """For the shapes that have no sets."""
    if reading.shape == "thirteen-orphans":
        return ["thirteen-orphans"]
    if reading.shape == "seven-pairs":
        shifted = reading.pairs in _SHIFTED_PAIRS
        return ["seven-pairs", "seven-shifted-pairs"] if shifted else ["seven-pairs"]
    tiles = {*hand.concealed, win}
    fans = ["lesser-honors-and-knitted-tiles"]
    if tiles >= HONORS:
        fans.append("greater-honors-and-knitted-tiles")
    elif tuple(sorted(tiles - HONORS)) in KNITTED_SETS:
        fans.append("knitted-straight")
    return fans


def is_nine_gates(hand: Hand) -> bool:
    return not hand.melds and tuple(sorted(hand.concealed)) in _NINE_GATES
