"""What one player can see at the table: the copies still unseen, and their own waits."""

from collections import Counter
from copy import copy
from typing import NamedTuple

from replay.engine.circumstances import claim_on, losing_hand
from replay.engine.claims import lacks_value
from replay.engine.table import Discard, Offer, Table
from replay.rules import Rules
from scoring.hand import Points
from scoring.tiles import FIRST_BONUS, Seat, Tile, copies, next_seat
from scoring.waits import playable_waits


class Wait(NamedTuple):
    tile: Tile
    unseen: int
    value: Points | None
    """When won on an ordinary discard; None where only the table can declare it."""
    meets_minimum: bool


def shows_concealed_kongs(rules: Rules) -> bool:
    """A kong that can be robbed has to be shown."""
    return rules.play.concealed_kong_face_up or rules.play.rob_concealed_kong


def unseen_copies(table: Table, seat: Seat, tile: Tile) -> int:
    """The copies that are neither on view nor among this seat's own tiles."""
    kongs_shown = shows_concealed_kongs(table.rules)
    seen = Counter([*table.on_view(kongs_shown), *table.hands[seat]])
    seen.update(discard.tile for discard in table.face_down() if discard.seat == seat)
    if not kongs_shown:
        own_kongs = (meld for meld in table.melds(seat) if meld.kind == "concealed_kong")
        seen.update(part for meld in own_kongs for part in meld.tiles)
    return copies(tile) - seen[tile]


def waits_of(table: Table, seat: Seat, drawn: Tile | None = None) -> list[Wait]:
    """The waits of the hand without its `drawn` tile."""
    held = list(table.hands[seat])
    if drawn is not None:
        held.remove(drawn)
    if len(held) % 3 != 1 or max(held) >= FIRST_BONUS:
        return []
    imagined = copy(table)
    imagined.hands = [held if other == seat else hand for other, hand in enumerate(table.hands)]
    waits = []
    for tile in playable_waits(losing_hand(imagined, seat), table.rules.system.shapes):
        supplier = next_seat(seat)
        imagined.discards = [*table.discards, Discard(supplier, tile, "discard")]
        claim = claim_on(imagined, Offer(supplier, tile, "discard"), seat)
        if scored := claim.scored:
            value = None if lacks_value(scored.hand, table.rules) else scored.score.value
            waits.append(Wait(tile, unseen_copies(table, seat, tile), value, claim.void is None))
    return waits
