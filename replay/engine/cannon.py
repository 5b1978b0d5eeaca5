"""Letting off a cannon: liability for a dangerous discard.

Where the rule books are silent, this follows the program xmj, as docs/classical.md sets out.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from replay.engine.table import Offer, Scene, Table
from replay.verdict import ScoredHand
from scoring.hand import Hand
from scoring.melds import Meld
from scoring.tiles import DRAGONS, GREEN_TILES, HONORS, SUITS, TERMINALS, WINDS, Seat, Tile

_LATE: Final = 4
"""With this many live tiles or fewer, a fresh kind is dangerous whatever the claimant shows."""


class _Threat(NamedTuple):
    """A hand that a player's melds may warn of."""

    kinds: frozenset[Tile]
    sets_shown: int
    needs_every_kind: bool = False
    """The hand has all of `kinds`, rather than nothing else."""

    def is_shown(self, melds: Sequence[Meld]) -> bool:
        exposed = [meld for meld in melds if meld.kind != "concealed_kong"]
        fitting = sum(self.kinds.issuperset(meld.tiles) for meld in exposed)
        return fitting >= self.sets_shown and (self.needs_every_kind or fitting == len(exposed))

    def is_reached(self, kinds: set[Tile]) -> bool:
        return self.kinds <= kinds if self.needs_every_kind else kinds <= self.kinds


_THREATS: Final = (
    *(_Threat(frozenset(range(suit, suit + 9)), 3) for suit in SUITS),
    _Threat(WINDS, 3, needs_every_kind=True),
    _Threat(DRAGONS, 2, needs_every_kind=True),
    _Threat(HONORS, 3),
    _Threat(GREEN_TILES, 3),
    _Threat(TERMINALS, 3),
)
_ANY_WIN: Final = _Threat(frozenset(), 0, needs_every_kind=True)


class _Liability(NamedTuple):
    supplier: Seat
    threats: list[_Threat]


class Cannons:
    """Watches one hand. The referee calls it before a granted claim changes the table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._fed: dict[Seat, _Liability] = {}
        """By claimant."""

    def note_meld(self, offer: Offer, seat: Seat, meld: Meld) -> None:
        if meld.kind != "kong" and (liability := self._liability_after(offer, seat)):
            self._fed[seat] = liability

    def liable(self, offer: Offer | None, winner: ScoredHand) -> Seat | None:
        """Who pays every share of this win. `offer` is None for a self-draw."""
        hand = winner.hand
        assert hand.win is not None
        fed = self._liability_after(offer, hand.seat) if offer else self._fed.get(hand.seat)
        if fed and any(threat.is_reached({hand.win, *hand.held()}) for threat in fed.threats):
            return fed.supplier
        return None

    def _liability_after(self, offer: Offer, claimant: Seat) -> _Liability | None:
        """A new offender releases the earlier one, whereas one offender's dangers add up."""
        earlier, threats = self._fed.get(claimant), self._dangers(offer, claimant)
        if earlier and earlier.supplier == offer.seat:
            threats += earlier.threats
        return _Liability(offer.seat, threats) if threats else earlier

    def _dangers(self, offer: Offer, claimant: Seat) -> list[_Threat]:
        """What the supplier answers for, should the claimant reach it."""
        scene = self._table.scene_of(offer)
        threats = _threats(scene.melds[claimant], offer.tile)
        if self._is_late_and_fresh(offer, offer.tile):
            threats.append(_ANY_WIN)
        return [] if threats and self._had_no_choice(offer, scene) else threats

    def _had_no_choice(self, offer: Offer, scene: Scene) -> bool:
        return all(self._is_late_and_fresh(offer, tile) for tile in _safe_tiles(offer, scene))

    def _is_late_and_fresh(self, offer: Offer, tile: Tile) -> bool:
        """Fresh means discarded face up at most once, counting the discard on offer."""
        if offer.source == "revealed" or self._table.wall.live > _LATE:
            return False
        return sum(d.tile == tile and not d.concealed for d in self._table.discards) <= 1


def is_plain_cannon(offer: Offer, scene: Scene, winner: Hand) -> bool:
    """Whether the winning tile is a cannon by the tiles alone, with no log to tell of the rest."""
    kinds = {offer.tile, *winner.held()}
    reached = any(threat.is_reached(kinds) for threat in _threats(winner.melds, offer.tile))
    return reached and bool(_safe_tiles(offer, scene))


def _safe_tiles(offer: Offer, scene: Scene) -> list[Tile]:
    """What the supplier could have thrown instead, as far as the others' melds tell."""
    rivals = [melds for seat, melds in enumerate(scene.melds) if seat != offer.seat]
    return [tile for tile in scene.hand if not any(_threats(melds, tile) for melds in rivals)]


def _threats(melds: Sequence[Meld], tile: Tile) -> list[_Threat]:
    if len(melds) < 2:
        return []
    return [threat for threat in _THREATS if tile in threat.kinds and threat.is_shown(melds)]
