"""Declared sets."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, get_args

from scoring.errors import InputError, unknown
from scoring.messages import Message
from scoring.notation import format_tiles
from scoring.tiles import FIRST_BONUS, PLAYING_TILES, Tile, starts_chow

MeldKind = Literal["chow", "pung", "kong", "added_kong", "concealed_kong"]
MELD_KINDS: Final[tuple[MeldKind, ...]] = get_args(MeldKind)
KONGS: Final = frozenset(("kong", "added_kong", "concealed_kong"))
_CHOWS: Final = frozenset((low, low + 1, low + 2) for low in PLAYING_TILES if starts_chow(low))


class Meld(NamedTuple):
    kind: MeldKind
    tile: Tile
    """The lowest tile of a chow, or the only kind in any other meld."""

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.kind == "chow":
            return self.tile, self.tile + 1, self.tile + 2
        return (self.tile,) * (4 if self.kind in KONGS else 3)


def is_chow(tiles: Sequence[Tile]) -> bool:
    return tuple(sorted(tiles)) in _CHOWS


def chows_with(tile: Tile) -> list[tuple[Tile, ...]]:
    """Every chow that has this tile in it, the lowest first."""
    lows = range(max(tile - 2, 0), tile + 1)
    return [(low, low + 1, low + 2) for low in lows if starts_chow(low)]


def make_meld(kind: str, tiles: Sequence[Tile]) -> Meld:
    """The meld that these tiles form, or an error if they do not form one of this kind."""
    if kind not in MELD_KINDS:
        raise InputError(unknown(kind, MELD_KINDS), "kind")
    meld = Meld(kind, min(tiles, default=FIRST_BONUS))
    fits = is_chow(tiles) if kind == "chow" else meld.tiles == tuple(tiles)
    if not fits or meld.tile >= FIRST_BONUS:
        message = Message(
            "The tiles '{tiles}' do not make a {kind}.", tiles=format_tiles(tiles), kind=kind
        )
        raise InputError(message, "tiles", "bad-meld")
    return meld
