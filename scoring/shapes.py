"""Every reading of a complete hand."""

from collections.abc import Iterator
from itertools import permutations
from typing import Final, Literal, NamedTuple

from scoring.splits import UNIT, Key, key_of, split_waits, splits
from scoring.tiles import HONORS, MAJORS, PLAYING_TILES, SUITS, Tile

Shape = Literal[
    "regular", "seven-pairs", "thirteen-orphans", "honors-and-knitted", "knitted-straight"
]
Completion = Literal["chow", "pung", "pair", "knitted"]


class Shapes(NamedTuple):
    """Which shapes win beside four sets and a pair."""

    allowed: frozenset[Shape] = frozenset()
    four_alike_as_pairs: bool = True


class Reading(NamedTuple):
    """One arrangement of the undeclared tiles and the winning tile. Melds are not in it."""

    shape: Shape
    chows: tuple[Tile, ...] = ()
    """The lowest tile of each."""
    pungs: tuple[Tile, ...] = ()
    pairs: tuple[Tile, ...] = ()
    completes: Completion | None = None
    """What the winning tile finished. Irregular shapes count as a pair; a loser has None."""
    completed: Tile | None = None
    """The lowest tile of that group."""
    knitted: tuple[Tile, ...] = ()
    """The nine tiles of a knitted straight, ascending."""


KNITTED_SETS: Final = tuple(
    tuple(sorted(suit + rank for start, suit in enumerate(order) for rank in range(start, 9, 3)))
    for order in permutations(SUITS)
)

_ONES: Final = key_of(PLAYING_TILES)
_EVEN_COUNTS: Final = _ONES * 6
_FOURS: Final = _ONES * 4
_ORPHANS: Final = frozenset(key_of(MAJORS) + UNIT[tile] for tile in MAJORS)
_KNITTED: Final = tuple((tiles, key_of(tiles)) for tiles in KNITTED_SETS)
_HONORS: Final = key_of(HONORS)
_SIMPLES: Final = (_ONES - key_of(MAJORS)) * 0xF
_RUN_STARTS: Final = key_of(suit + rank for suit in SUITS for rank in range(3))


def readings(concealed: tuple[Tile, ...], win: Tile, shapes: Shapes) -> list[Reading]:
    """Each arrangement, once for each group that could hold the winning tile."""
    key = key_of(concealed) + UNIT[win]
    found = _set_readings("regular", key, win)
    if len(concealed) >= 10 and shapes.allowed:
        found += irregular_readings(key, len(concealed) + 1, win, shapes)
    return found


def irregular_readings(key: Key, size: int, win: Tile, shapes: Shapes) -> list[Reading]:
    """The readings of `size` tiles in any shape but four ordinary sets and a pair."""
    found: list[Reading] = []
    allowed = shapes.allowed
    if "knitted-straight" in allowed and _knitted_runs(key) >= 3:
        found += _knitted_straights(key, win)
    if size < 14:
        return found
    if not key & ~_EVEN_COUNTS:
        if "seven-pairs" in allowed and (shapes.four_alike_as_pairs or not key & _FOURS):
            found.append(Reading("seven-pairs", (), (), _tiles_in(key >> 1), "pair", win))
    elif not key & ~_ONES:
        if "honors-and-knitted" in allowed and any(not key & ~(k | _HONORS) for _, k in _KNITTED):
            found.append(Reading("honors-and-knitted", (), (), (), "pair", win))
    elif key in _ORPHANS and "thirteen-orphans" in allowed:
        found.append(Reading("thirteen-orphans", (), (), (), "pair", win))
    return found


def irregular_waits(key: Key, size: int, shapes: Shapes) -> list[Tile]:
    """The kinds that give `size` tiles one of the `irregular_readings`."""
    # Trying all 34 kinds is slow, and few hands come near these shapes.
    likely: list[Tile] = []
    if size == 13:
        unpaired = key & _ONES
        if unpaired.bit_count() == 1:
            likely += _tiles_in(unpaired)
        elif unpaired == key or not key & _SIMPLES:
            likely += PLAYING_TILES
    if "knitted-straight" in shapes.allowed and _knitted_runs(key) >= 2:
        present = key | key >> 1 | key >> 2
        for _, knitted_key in _KNITTED:
            missing = knitted_key & ~present
            if missing.bit_count() <= 1:
                likely += _tiles_in(missing) or split_waits(key - knitted_key)
    return [tile for tile in likely if irregular_readings(key + UNIT[tile], size + 1, tile, shapes)]


def _tiles_in(key: Key) -> tuple[Tile, ...]:
    tiles = []
    while key:
        tile = (key.bit_length() - 1) // 4
        tiles.append(tile)
        key -= UNIT[tile]
    return tuple(reversed(tiles))


def _knitted_runs(key: Key) -> int:
    """How many of 147, 258 and 369 the tiles hold, over all suits."""
    present = key | key >> 1 | key >> 2
    return (present & present >> 12 & present >> 24 & _RUN_STARTS).bit_count()


def _knitted_straights(key: Key, win: Tile) -> Iterator[Reading]:
    present = key | key >> 1 | key >> 2
    for tiles, knitted_key in _KNITTED:
        if present & knitted_key == knitted_key:
            rest = key - knitted_key
            yield from _set_readings("knitted-straight", rest, win, tiles)
            if win in tiles:
                for chows, pungs, pairs in splits(rest):
                    yield Reading("knitted-straight", chows, pungs, pairs, "knitted", win, tiles)


def _set_readings(
    shape: Shape, key: Key, win: Tile, knitted: tuple[Tile, ...] = ()
) -> list[Reading]:
    found = []
    for chows, pungs, pairs in splits(key):
        if pairs[0] == win:
            found.append(Reading(shape, chows, pungs, pairs, "pair", win, knitted))
        if win in pungs:
            found.append(Reading(shape, chows, pungs, pairs, "pung", win, knitted))
        for start in (win - 2, win - 1, win):
            if start in chows:
                found.append(Reading(shape, chows, pungs, pairs, "chow", start, knitted))
    return found
