"""What one seat can see. Bots are given this and never the table."""

from typing import NamedTuple

from replay.events import Event
from replay.selfplay.bits import EVERYTHING, KIND, Bits, bits_of, without, without_one
from scoring.melds import Meld
from scoring.tiles import FIRST_BONUS, SEATS, Seat, Tile


class Shown(NamedTuple):
    """What everyone knows about one player."""

    melds: tuple[Meld, ...] = ()
    """Without concealed kongs, whose kind some tables hide."""
    concealed_kongs: int = 0
    discards: tuple[Tile, ...] = ()
    """The face-up ones, claimed or not."""
    face_down: int = 0


class View(NamedTuple):
    seat: Seat
    hand: Bits
    melds: tuple[Meld, ...]
    players: tuple[Shown, ...]
    passed: tuple[Bits, ...]
    """For each seat, the kinds thrown face up since, and with, its own latest discard."""
    unseen: Bits
    """The wall, the other hands, and the others' face-down tiles and concealed kongs."""
    draws_left: int
    """This seat's, if nobody claims."""


class Onlooker:
    """Follows the events, and keeps what is public apart from what only one seat saw."""

    def __init__(self) -> None:
        self._players = [Shown()] * 4
        self._passed = [0] * 4
        self._unseen = EVERYTHING
        self._private: list[list[Tile]] = [[], [], [], []]

    def view(self, seat: Seat, tiles: list[Tile], melds: tuple[Meld, ...], draws_left: int) -> View:
        hand = bits_of(tiles)
        unseen = without(self._unseen, hand)
        for tile in self._private[seat]:
            unseen = without_one(unseen, KIND[tile])
        return View(
            seat, hand, melds, tuple(self._players), tuple(self._passed), unseen, draws_left
        )

    def see_discard(self, event: Event) -> None:
        seat, tile = event.seat, event.tile
        melds, kongs, discards, face_down = self._players[seat]
        self._passed[seat] = 0
        if event.type == "conceal":
            self._players[seat] = Shown(melds, kongs, discards, face_down + 1)
            self._private[seat].append(tile)
        elif tile < FIRST_BONUS:
            self._players[seat] = Shown(melds, kongs, (*discards, tile), face_down)
            self._unseen = without_one(self._unseen, KIND[tile])
            for other in SEATS:
                self._passed[other] |= KIND[tile]

    def see_meld(self, seat: Seat, meld: Meld, claimed: Tile) -> None:
        shown = self._players[seat]
        self._players[seat] = shown._replace(melds=(*shown.melds, meld))
        self._unseen = without(self._unseen, without_one(bits_of(meld.tiles), KIND[claimed]))

    def see_own_kong(self, event: Event) -> None:
        shown = self._players[event.seat]
        if event.type == "added_kong":
            self._unseen = without_one(self._unseen, KIND[event.tile])
        else:
            self._players[event.seat] = shown._replace(concealed_kongs=shown.concealed_kongs + 1)
            self._private[event.seat] += [event.tile] * 4
