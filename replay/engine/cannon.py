"""Letting off a cannon: liability for a dangerous discard."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from replay.engine.table import Offer, Table
from replay.verdict import ScoredHand
from scoring.melds import Meld
from scoring.tiles import DRAGONS, GREEN_TILES, HONORS, SUITS, TERMINALS, WINDS, Seat, Tile

_LATE = 4
"""With this many live tiles or fewer, a kind not yet on view is dangerous."""


class _Threat(NamedTuple):
    kinds: frozenset[Tile]
    sets_shown: int
    is_reached: Callable[[frozenset[Tile], set[Tile]], bool]


_THREATS = (
    *(_Threat(frozenset(range(suit, suit + 9)), 3, frozenset.issuperset) for suit in SUITS),
    _Threat(WINDS, 3, frozenset.issubset),
    _Threat(DRAGONS, 2, frozenset.issubset),
    _Threat(HONORS, 3, frozenset.issuperset),
    _Threat(GREEN_TILES, 3, frozenset.issuperset),
    _Threat(TERMINALS, 3, frozenset.issuperset),
)


class Cannons:
    """Watches one hand. The referee calls it before a granted claim changes the table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._fed: list[tuple[Seat, Seat, _Threat]] = []

    def note_meld(self, offer: Offer, seat: Seat, meld: Meld) -> None:
        if meld.kind != "kong":
            self._fed += [(seat, offer.seat, threat) for threat in self._dangers(offer, seat)]

    def liable(self, offer: Offer | None, winner: ScoredHand) -> Seat | None:
        """Who pays every share of this win. `offer` is None for a self-draw."""
        hand = winner.hand
        fed = [(supplier, threat) for seat, supplier, threat in self._fed if seat == hand.seat]
        if offer is not None:
            if self._is_late_and_fresh(offer, offer.tile) and not self._had_no_choice(offer):
                return offer.seat
            fed += [(offer.seat, threat) for threat in self._dangers(offer, hand.seat)]
        kinds = {*hand.held(), *(() if hand.win is None else (hand.win,))}
        reached = [supplier for supplier, threat in fed if threat.is_reached(threat.kinds, kinds)]
        return reached[-1] if reached else None

    def _dangers(self, offer: Offer, seat: Seat) -> list[_Threat]:
        threats = _threats(self._table.scene_of(offer).melds[seat], offer.tile)
        return [] if threats and self._had_no_choice(offer) else threats

    def _had_no_choice(self, offer: Offer) -> bool:
        scene = self._table.scene_of(offer)
        rivals = [melds for seat, melds in enumerate(scene.melds) if seat != offer.seat]
        return all(
            self._is_late_and_fresh(offer, tile) or any(_threats(melds, tile) for melds in rivals)
            for tile in scene.hand
        )

    def _is_late_and_fresh(self, offer: Offer, tile: Tile) -> bool:
        if offer.source == "revealed" or self._table.wall.live > _LATE:
            return False
        return self._table.on_view(concealed_kongs=True).count(tile) == (tile == offer.tile)


def _threats(melds: Sequence[Meld], tile: Tile) -> list[_Threat]:
    return [
        threat
        for threat in _THREATS
        if tile in threat.kinds
        and sum(threat.kinds.issuperset(meld.tiles) for meld in melds) >= threat.sets_shown
    ]
