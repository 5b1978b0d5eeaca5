"""Refusing a hand that no table could produce, so that it is never given a score."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Final

from scoring.errors import InputError
from scoring.hand import FLAGS, Flag, Hand
from scoring.melds import KONGS
from scoring.messages import Message
from scoring.notation import TILE_CODES, format_tiles
from scoring.result import Score
from scoring.system import System
from scoring.tiles import EAST, FIRST_BONUS, HAND_SIZE, Tile, copies

_SELF_DRAWN: Final[tuple[Flag, ...]] = ("kong_replacement", "kong_on_kong", "heaven")
_CLAIMED: Final[tuple[Flag, ...]] = ("silver_lining", "robbed_kong", "earth")
_AT_DIFFERENT_MOMENTS: Final = (
    *combinations(("silver_lining", "robbed_kong", "earth", "heaven"), 2),
    *((flag, "last_tile") for flag in ("silver_lining", "earth", "heaven")),
    ("heaven", "original_call"),
    ("earth", "original_call"),
)


def checked_score(hand: Hand, system: System) -> Score:
    """The score of a winner or, where `hand.win` is None, of a loser."""
    check_tiles(hand)
    check_circumstances(hand)
    score = system.score_loser(hand) if hand.win is None else system.score(hand)
    if score:
        return score
    if hand.win is None:
        raise InputError(Message("The winning tile is needed: losers do not score here."), "win")
    message = Message(
        "The hand is not complete: {tile} does not finish {hand}.",
        tile=TILE_CODES[hand.win],
        hand=format_tiles(sorted(hand.concealed)),
    )
    raise InputError(message, "concealed", "incomplete-hand")


def check_tiles(hand: Hand) -> None:
    size = len(hand.concealed) + 3 * len(hand.melds)
    if size != HAND_SIZE:
        message = Message(
            "The hand has {count} tiles, but needs 13 without the winning tile (a kong counts 3).",
            count=size,
        )
        raise InputError(message, "concealed", "tile-count")
    winning = () if hand.win is None else (hand.win,)
    for field, tiles in (("concealed", hand.concealed), ("win", winning)):
        if tiles and max(tiles) >= FIRST_BONUS:
            message = Message(
                "{tile} is a bonus tile, which is set aside and is no part of a set.",
                tile=TILE_CODES[max(tiles)],
            )
            raise InputError(message, field, "bad-tile")
    if hand.bonus and min(hand.bonus) < FIRST_BONUS:
        message = Message("{tile} is not a flower or a season.", tile=TILE_CODES[min(hand.bonus)])
        raise InputError(message, "bonus", "bad-tile")
    check_copies([*hand.held(), *winning], "concealed")
    if hand.bonus:
        check_copies(hand.bonus, "bonus")


def check_copies(tiles: Iterable[Tile], field: str) -> None:
    for tile, count in Counter(tiles).items():
        if count > 1 and count > copies(tile):
            message = Message(
                "That makes {count} copies of {tile}, but the set has only {copies}.",
                count=count,
                tile=TILE_CODES[tile],
                copies=copies(tile),
            )
            raise InputError(message, field, "too-many-copies")


def check_circumstances(hand: Hand) -> None:
    for message in _impossibilities(hand) if hand.flags else ():
        raise InputError(message, "flags", "impossible")


def _impossibilities(hand: Hand) -> Iterator[Message]:
    flags = [flag for flag in FLAGS if flag in hand.flags]
    for flag in flags:
        if hand.win is None and flag != "original_call":
            yield Message("{flag} describes a win, but there is no winning tile.", flag=flag)
        if flag in _SELF_DRAWN and not hand.self_draw:
            yield Message("{flag} can only be a self-draw.", flag=flag)
        if flag in _CLAIMED and hand.self_draw:
            yield Message("{flag} cannot be a self-draw.", flag=flag)
    for one, other in _AT_DIFFERENT_MOMENTS:
        if one in flags and other in flags:
            yield Message("{one} and {other} cannot happen together.", one=one, other=other)
    yield from _unbacked_flags(hand)


def _unbacked_flags(hand: Hand) -> Iterator[Message]:
    flags = hand.flags
    kongs = sum(meld.kind in KONGS for meld in hand.melds)
    if "kong_replacement" in flags and not kongs:
        yield Message("A win on a kong's replacement needs a kong among the melds.")
    if "kong_on_kong" in flags and kongs < 2:
        yield Message("Kong upon kong needs two kongs among the melds.")
    if "robbed_kong" in flags and hand.win in hand.held():
        yield Message("A robbed kong has all four copies, so the winner cannot hold another.")
    if "fourth_tile" in flags and hand.win in hand.concealed:
        yield Message("The other three copies cannot be on view while the winner conceals one.")
    is_exposed = any(meld.kind != "concealed_kong" for meld in hand.melds)
    if "heaven" in flags and (hand.seat != EAST or is_exposed):
        yield Message("Only East, with no exposed meld, can win before the first discard.")
    if "earth" in flags and (hand.seat == EAST or hand.melds):
        yield Message("Only South, West or North, with no meld, can win on East's first discard.")
