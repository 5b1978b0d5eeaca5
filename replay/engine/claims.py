"""What backs a claim: the tiles, the seat, the moment and the minimum.

Nothing here needs a table, so that a ruling without a log asks the same questions as the referee.
"""

from collections.abc import Sequence
from typing import Final

from replay.engine.table import Offer
from replay.events import Call
from replay.rules import Rules
from replay.verdict import Claim, ScoredHand, Source
from replay.words import SEAT_NAMES, tile_words
from scoring.errors import InputError
from scoring.hand import Flag, Hand
from scoring.melds import chows_with, is_chow
from scoring.messages import Message
from scoring.notation import format_tiles
from scoring.tiles import FIRST_BONUS, Seat, Tile, next_seat

SOURCE_FLAGS: Final[dict[Source, frozenset[Flag]]] = {
    "discard": frozenset(),
    "last_discard": frozenset({"last_tile"}),
    "added_kong": frozenset({"robbed_kong"}),
    "concealed_kong": frozenset({"robbed_kong"}),
    "revealed": frozenset({"silver_lining"}),
}


def meld_claim(
    offer: Offer,
    seat: Seat,
    call: Call,
    held: Sequence[Tile],
    rules: Rules,
    tiles: tuple[Tile, ...] = (),
    event: int | None = None,
) -> Claim:
    """A claim for a chow, pung or kong. A chow without `tiles` needs only to be possible."""
    void = _wrong_moment(offer, rules)
    if void is None and call == "chow":
        void = _no_chow(offer, seat, held, tiles)
    elif void is None:
        void = _too_few(offer.tile, held, needed=2 if call == "pung" else 3)
    return Claim(seat, call, tuple(sorted(tiles)), event, void)


def win_claim(hand: Hand, source: Source | None, rules: Rules, event: int | None = None) -> Claim:
    """A claim to win with `hand`. `source` is None for a self-draw."""
    score = rules.system.score(hand)
    if score is None:
        return Claim(hand.seat, "win", (), event, _incomplete(hand))
    if source == "concealed_kong" and not rules.play.rob_concealed_kong:
        void = Message("a concealed kong cannot be robbed under these rules")
        return Claim(hand.seat, "win", (), event, void)
    if source == "concealed_kong" and score.reading.shape != "thirteen-orphans":
        void = Message("only Thirteen Orphans can rob a concealed kong")
        return Claim(hand.seat, "win", (), event, void)
    scored = ScoredHand(hand, score)
    if score.meets(rules.scoring.minimum) or lacks_value(hand, rules):
        return Claim(hand.seat, "win", (), event, None, scored)
    void = Message(
        "the hand counts {value} towards a minimum of {minimum}",
        value=score.value - score.beyond_minimum,
        minimum=rules.scoring.minimum,
    )
    return Claim(hand.seat, "win", (), event, void, scored)


def lacks_value(hand: Hand, rules: Rules) -> bool:
    return rules.system.needs_declared_value and hand.declared_value is None


def require_value(hand: Hand, rules: Rules) -> None:
    if lacks_value(hand, rules):
        message = Message(
            "{seat}'s win has no value, which the declared system cannot work out.",
            seat=SEAT_NAMES[hand.seat],
        )
        raise InputError(message, "value", "missing-value")


def possible_chows(tile: Tile, held: Sequence[Tile]) -> list[tuple[Tile, ...]]:
    return [run for run in chows_with(tile) if all(part == tile or part in held for part in run)]


def _wrong_moment(offer: Offer, rules: Rules) -> Message | None:
    if offer.tile >= FIRST_BONUS:
        return Message("a bonus tile cannot be claimed")
    if offer.source == "discard":
        return None
    if offer.source == "last_discard":
        if rules.play.meld_on_last_discard:
            return None
        return Message("the last discard can be claimed only to win")
    if offer.source == "revealed":
        return Message("a revealed tile can be claimed only to win")
    return Message("the tile of a kong can be claimed only to win")


def _no_chow(
    offer: Offer, seat: Seat, held: Sequence[Tile], tiles: tuple[Tile, ...]
) -> Message | None:
    if seat != next_seat(offer.seat):
        return Message(
            "only {next}, who plays next, may chow {supplier}'s discard",
            next=SEAT_NAMES[next_seat(offer.seat)],
            supplier=SEAT_NAMES[offer.seat],
        )
    if not tiles:
        if possible_chows(offer.tile, held):
            return None
        return Message("the hand makes no chow with {tile}", tile=tile_words(offer.tile))
    if not is_chow(tiles) or offer.tile not in tiles:
        return Message(
            "{tiles} is not a chow with {tile} in it",
            tiles=format_tiles(tiles),
            tile=tile_words(offer.tile),
        )
    missing = [tile_words(tile) for tile in tiles if tile != offer.tile and tile not in held]
    return Message("the hand lacks {missing}", missing=missing) if missing else None


def _too_few(tile: Tile, held: Sequence[Tile], needed: int) -> Message | None:
    if held.count(tile) >= needed:
        return None
    return Message(
        "it takes {needed} copies of {tile} from the hand, which has {count}",
        needed=needed,
        tile=tile_words(tile),
        count=held.count(tile),
    )


def _incomplete(hand: Hand) -> Message:
    return Message(
        "{tile} does not complete {hand}",
        tile="" if hand.win is None else tile_words(hand.win),
        hand=format_tiles(sorted(hand.concealed)),
    )
