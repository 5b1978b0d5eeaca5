"""Whether a call can be made at all, and whether a granted one stands on its own."""

from replay.engine.circumstances import claim_on, claim_self_draw, self_drawn_tiles
from replay.engine.claims import meld_claim
from replay.engine.foul import Foul
from replay.engine.legality import out_of_turn
from replay.engine.table import Offer, Table
from replay.events import NO_SEAT, NO_TILE, Call, Event
from replay.verdict import Claim
from replay.words import CALL_NAMES, SEAT_NAMES, tile_words
from scoring.messages import Message
from scoring.tiles import Seat, Tile


def offer_for(table: Table, seat: Seat, call: Call) -> Offer:
    """The tile that a call, granted or not, is made on."""
    offer = table.offer
    if offer and offer.seat != seat and (call == "win" or offer.source != "revealed"):
        return offer
    action = Message("{seat} called a {call}", seat=SEAT_NAMES[seat], call=CALL_NAMES[call])
    if table.just_concealed:
        message = Message("{action} on a face-down tile, which nobody may claim.", action=action)
        raise Foul("claim-on-concealed", message)
    if offer is None or (offer.seat == seat and offer.source == "concealed_kong"):
        raise out_of_turn(table, Message("{action} with no tile on offer", action=action))
    if offer.seat == seat:
        message = Message(
            "{action} on their own {tile}. Only the other players may claim it.",
            action=action,
            tile=tile_words(offer.tile),
        )
        raise Foul("own-tile", message)
    message = Message("{action} on a revealed tile, which can only be won on.", action=action)
    raise Foul("meld-on-revealed", message)


def may_win_by_self_draw(table: Table, seat: Seat) -> bool:
    return seat == table.turn and table.drawer == NO_SEAT and not table.just_melded


def declared_claim(table: Table, event: Event, call: Call) -> Claim:
    """What stands behind a call on the tile on offer."""
    offer = offer_for(table, event.seat, call)
    if call == "win":
        return claim_on(table, offer, event.seat, event.value, table.index)
    held = table.hands[event.seat]
    return meld_claim(offer, event.seat, call, held, table.rules, event.tiles, table.index)


def self_draw_claim(table: Table, event: Event) -> Claim:
    tiles = self_drawn_tiles(table)
    if event.tile != NO_TILE:
        if event.tile not in tiles:
            raise Foul("false-win", _wrong_tile(event, "win", tiles))
        tiles = [event.tile]
    claims = [claim_self_draw(table, tile, event.value, table.index) for tile in tiles]
    return max(claims, key=lambda claim: claim.scored.score.value if claim.scored else -1)


def false_self_draw(table: Table, event: Event) -> Claim | None:
    """A void claim to a self-draw, at a table that charges for a false win and plays on."""
    plays_on = event.call == "win" and table.rules.penalties.false_win
    if not (plays_on and may_win_by_self_draw(table, event.seat)):
        return None
    claim = self_draw_claim(table, event)
    return claim if claim.void else None


def granted_meld(table: Table, event: Event, call: Call) -> Claim:
    claim = declared_claim(table, event, call)
    assert table.offer is not None
    if call != "chow" and event.tile != table.offer.tile:
        raise Foul("bad-meld", _wrong_tile(event, call, [table.offer.tile]))
    if claim.void:
        raise Foul("bad-meld", _not_allowed(claim))
    return claim


def granted_win(table: Table, event: Event, earlier: Claim | None = None) -> Claim:
    """`earlier` is the winner's own claim, which stands unless the `win` declares a new value."""
    if may_win_by_self_draw(table, event.seat):
        claim = self_draw_claim(table, event)
    else:
        offer = offer_for(table, event.seat, "win")
        if event.tile not in (NO_TILE, offer.tile):
            raise Foul("false-win", _wrong_tile(event, "win", [offer.tile]))
        if earlier and (event.value is None or not table.rules.system.needs_declared_value):
            claim = earlier._replace(event=table.index)
        else:
            claim = claim_on(table, offer, event.seat, event.value, table.index)
    if claim.void:
        raise Foul("below-minimum" if claim.scored else "false-win", _not_allowed(claim))
    return claim


def _not_allowed(claim: Claim) -> Message:
    return Message(
        "{seat} was granted a {call}, but {cause}.",
        seat=SEAT_NAMES[claim.seat],
        call=CALL_NAMES[claim.call],
        cause=claim.void,
    )


def _wrong_tile(event: Event, call: Call, possible: list[Tile]) -> Message:
    return Message(
        "{seat} was granted a {call} on {named}, but the tile to be had was {possible}.",
        seat=SEAT_NAMES[event.seat],
        call=CALL_NAMES[call],
        named=tile_words(event.tile),
        possible=[tile_words(tile) for tile in possible],
    )
