"""Tiles and seats as small integers."""

from typing import Final, TypeAlias

Tile: TypeAlias = int
"""0-8 characters, 9-17 dots, 18-26 bamboo, 27-30 winds, 31-33 dragons, 34-41 bonus tiles."""

Seat: TypeAlias = int
"""0-3: East, South, West, North."""

CHARACTERS: Final = 0
DOTS: Final = 9
BAMBOO: Final = 18
FIRST_HONOR: Final = 27
WHITE: Final = 31
GREEN: Final = 32
RED: Final = 33
FIRST_BONUS: Final = 34
FIRST_SEASON: Final = 38

SUITS: Final = (CHARACTERS, DOTS, BAMBOO)
PLAYING_TILES: Final = range(FIRST_BONUS)
BONUS_TILES: Final = range(FIRST_BONUS, 42)
ALL_TILES: Final = range(42)

WINDS: Final = frozenset(range(FIRST_HONOR, WHITE))
DRAGONS: Final = frozenset((WHITE, GREEN, RED))
HONORS: Final = WINDS | DRAGONS
TERMINALS: Final = frozenset(suit + rank for suit in SUITS for rank in (0, 8))
MAJORS: Final = TERMINALS | HONORS
GREEN_TILES: Final = frozenset((*(BAMBOO + rank - 1 for rank in (2, 3, 4, 6, 8)), GREEN))

EAST: Final = 0
SEATS: Final = (0, 1, 2, 3)
HAND_SIZE: Final = 13


def copies(tile: Tile) -> int:
    """How many of this kind a full set holds."""
    return 4 if tile < FIRST_BONUS else 1


def full_set(bonus_tiles: bool) -> list[Tile]:
    """The 136 tiles, or 144 with flowers and seasons."""
    kinds = ALL_TILES if bonus_tiles else PLAYING_TILES
    return [tile for tile in kinds for _ in range(copies(tile))]


def starts_chow(tile: Tile) -> bool:
    return tile < FIRST_HONOR and tile % 9 < 7


def wind_of(seat: Seat) -> Tile:
    return FIRST_HONOR + seat


def next_seat(seat: Seat) -> Seat:
    return (seat + 1) % 4


def seats_after(seat: Seat) -> tuple[Seat, Seat, Seat]:
    """The other three seats, in the order that they play."""
    return (seat + 1) % 4, (seat + 2) % 4, (seat + 3) % 4
