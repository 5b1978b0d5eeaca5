"""The tiles that would complete a hand."""

from scoring.hand import Hand
from scoring.shapes import KNITTED_SETS, Shapes, irregular_readings
from scoring.splits import UNIT, key_of, split_waits
from scoring.tiles import PLAYING_TILES, Tile

_KNITTED_SETS = tuple(map(frozenset, KNITTED_SETS))


def shape_waits(concealed: tuple[Tile, ...], shapes: Shapes) -> list[Tile]:
    """Every kind that completes a shape, ascending, even one that would be a fifth copy."""
    key = key_of(concealed)
    waits = split_waits(key)
    if _may_be_irregular(concealed, shapes):
        size = len(concealed) + 1
        more = (t for t in PLAYING_TILES if irregular_readings(key + UNIT[t], size, t, shapes))
        return sorted({*waits, *more})
    return waits


def playable_waits(hand: Hand, shapes: Shapes) -> list[Tile]:
    """The waits of which the hand does not itself hold all four copies."""
    waits = shape_waits(hand.concealed, shapes)
    held = hand.held() if waits else []
    return [tile for tile in waits if held.count(tile) < 4]


def _may_be_irregular(concealed: tuple[Tile, ...], shapes: Shapes) -> bool:
    """A quick test that spares most hands the trial of all 34 kinds."""
    if len(concealed) < 10 or not shapes.allowed:
        return False
    kinds = len(set(concealed))
    if len(concealed) == 13 and (kinds <= 7 or kinds >= 12):
        return True
    if "knitted-straight" not in shapes.allowed:
        return False
    return any(len(tiles.difference(concealed)) <= 1 for tiles in _KNITTED_SETS)
