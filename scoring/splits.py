"""Dividing tiles into sets and a pair, by table look-up.

A *key* holds a multiset of tiles with one hexadecimal digit to a kind, so keys add and subtract
as the tiles do. Since 16 leaves 1 when divided by 3, `key % 3` is the tile count modulo 3.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Final, TypeAlias

from scoring.tiles import ALL_TILES, FIRST_BONUS, FIRST_HONOR, SUITS, Tile, starts_chow

Key: TypeAlias = int
Split: TypeAlias = tuple[tuple[Tile, ...], tuple[Tile, ...], tuple[Tile, ...]]
"""The lowest tile of each chow, the pungs, and the pairs, each ascending."""

UNIT: Final = tuple(1 << 4 * tile for tile in ALL_TILES)
_SUIT_MASK: Final = UNIT[9] - 1
_SUIT_TILES: Final = (
    *(range(suit, suit + 9) for suit in SUITS),
    range(FIRST_HONOR, FIRST_BONUS),
)


def key_of(tiles: Iterable[Tile]) -> Key:
    key = 0
    for tile in tiles:
        key += UNIT[tile]
    return key


def count_in(key: Key, tile: Tile) -> int:
    return key >> 4 * tile & 15


def splits(key: Key) -> list[Split]:
    """Every way to read the tiles as sets and exactly one pair."""
    found: list[Split] = []
    for shift, table in _tables():
        part = key >> shift & _SUIT_MASK
        if not part:
            continue
        options = table.get(part)
        if options is None:
            return []
        if not found:
            found = options
        elif len(found) == len(options) == 1:
            (a, b, c), (x, y, z) = found[0], options[0]
            found = [(a + x, b + y, c + z)]
        else:
            found = [(a + x, b + y, c + z) for a, b, c in found for x, y, z in options]
    has_one_pair = found and len(found[0][2]) == 1
    return found[:] if has_one_pair and key < UNIT[FIRST_BONUS] else []


def split_waits(key: Key) -> list[Tile]:
    """The kinds that would make the tiles sets and a pair, even as a fifth copy."""
    if key % 3 != 1 or key >= UNIT[FIRST_BONUS]:
        return []
    waits: list[Tile] = []
    broken: list[Tile] | None = None
    pairs = 0
    for shift, table in _tables():
        part = key >> shift & _SUIT_MASK
        if part not in table:
            if broken is not None:
                return []
            broken = _suit_waits(shift, part)
        elif part % 3:
            waits += _suit_waits(shift, part)
        pairs += part % 3 == 2
    # The tile either makes the only pair, or turns one of two into a set.
    if pairs not in (0, 2):
        return []
    return waits if broken is None else broken[:]


@lru_cache(maxsize=1 << 15)
def _suit_waits(shift: int, part: Key) -> list[Tile]:
    """The kinds that make one suit's tiles sets, with or without a pair."""
    first = shift // 4
    table = _tables()[first // 9][1]
    return [first + rank for rank in range(9) if part + UNIT[rank] in table]


@cache
def _tables() -> tuple[tuple[int, dict[Key, list[Split]]], ...]:
    return tuple((4 * tiles.start, _suit_table(tiles)) for tiles in _SUIT_TILES)


def _suit_table(tiles: range) -> dict[Key, list[Split]]:
    """Every split of up to four sets and at most one pair in a suit, by the suit's own key."""

    def choices(starts: list[Tile], shape: Key) -> list[list[tuple[tuple[Tile, ...], Key]]]:
        return [
            [
                (chosen, shape * key_of(tile - tiles.start for tile in chosen))
                for chosen in combinations_with_replacement(starts, count)
                if shape == 0x111 or len(set(chosen)) == count
            ]
            for count in range(5)
        ]

    chows = choices([tile for tile in tiles if starts_chow(tile)], 0x111)
    pungs = choices(list(tiles), 3)
    no_pair, one_pair = choices(list(tiles), 2)[:2]
    table: dict[Key, list[Split]] = {}
    for chow_count in range(5):
        for pung_count in range(5 - chow_count):
            for chow, chow_key in chows[chow_count]:
                for pung, pung_key in pungs[pung_count]:
                    for pair, pair_key in no_pair + one_pair:
                        key = chow_key + pung_key + pair_key
                        table.setdefault(key, []).append((chow, pung, pair))
    return table
