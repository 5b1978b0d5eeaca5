"""Scoring one hand: against the `mahjong` package, and against PyMahjongGB."""

from collections import Counter
from typing import Any

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.meld import Meld as TheirMeld
from MahjongGB import MahjongFanCalculator

from benchmarks.hands import winning_hands
from benchmarks.mcr_oracle import oracle_arguments
from benchmarks.timing import Pair, side_by_side
from replay.rules import resolve
from scoring.hand import Hand
from scoring.tiles import Tile, wind_of

_HANDS = 44_000


def mcr() -> Pair:
    score = resolve("mcr").system.score
    items = [(hand, oracle_arguments(hand)) for hand in winning_hands(_HANDS, seed=1)]
    return side_by_side(items, lambda item: score(item[0]), lambda i: MahjongFanCalculator(*i[1]))


def against_riichi(preset: str) -> Pair:
    """On those hands that both sides give a value, so that neither is timed refusing one."""
    score = resolve(preset).system.score
    hands = winning_hands(_HANDS, seed=1, knitted=False, bonus=False)
    # Riichi wants seven different pairs, and classical has no such shape.
    system = resolve("classical").system
    items = [(hand, _riichi_arguments(hand)) for hand in hands if system.score(hand)]

    def theirs(item: tuple[Hand, dict[str, Any]]) -> None:
        if error := HandCalculator.estimate_hand_value(**item[1]).error:
            raise RuntimeError(f"The yardstick refused a hand: {error}")

    return side_by_side(items, lambda item: score(item[0]), theirs)


def _riichi_arguments(hand: Hand) -> dict[str, Any]:
    taken: Counter[Tile] = Counter()

    def numbered(tiles: tuple[Tile, ...]) -> list[int]:
        """The package numbers each of the 136 tiles."""
        ids = []
        for tile in tiles:
            ids.append(4 * tile + taken[tile])
            taken[tile] += 1
        return ids

    assert hand.win is not None
    kinds = {"chow": TheirMeld.CHI, "pung": TheirMeld.PON}
    melds = [
        TheirMeld(kinds.get(m.kind, TheirMeld.KAN), numbered(m.tiles), m.kind != "concealed_kong")
        for m in hand.melds
    ]
    tiles = numbered((hand.win, *hand.concealed))
    # A last-tile bonus gives every hand the one pattern that riichi requires.
    config = HandConfig(
        is_tsumo=hand.self_draw,
        is_haitei=hand.self_draw,
        is_houtei=not hand.self_draw,
        player_wind=wind_of(hand.seat),
        round_wind=wind_of(hand.prevalent),
    )
    every_tile = tiles + [tile for meld in melds for tile in meld.tiles]
    return {"tiles": every_tile, "win_tile": tiles[0], "melds": melds, "config": config}
