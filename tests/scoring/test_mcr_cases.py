"""MCR against outside sources: published cases, and PyMahjongGB."""

from importlib.util import find_spec

import pytest

from benchmarks.hands import winning_hands
from benchmarks.mcr_oracle import disagreements
from scoring.hand import Hand
from scoring.melds import make_meld
from scoring.notation import parse_seat, parse_tile, parse_tiles
from scoring.systems import make_system
from tests.support.shared import cases

MCR = make_system("mcr")

# Two readings tie, and we list the other. The last two go to Seven Pairs, as it is special.
OTHER_LIST = {("4445677m777p777s", "7m"), ("44556m55p445566s", "6m"), ("445566m445566p5s", "5s")}


@pytest.mark.parametrize("case", cases("score-mcr.jsonl"))
def test_case(case):
    request, expect = case["request"], case["expect"]
    hand = Hand(
        tuple(parse_tiles(request["concealed"])),
        parse_tile(request["win"]),
        tuple(make_meld(m["kind"], parse_tiles(m["tiles"])) for m in request.get("melds", ())),
        tuple(parse_tiles(request.get("bonus", ""))),
        request["self_draw"],
        parse_seat(request["seat"]),
        parse_seat(request["prevalent"]),
        frozenset(request.get("flags", ())),
    )
    score = MCR.score(hand)
    assert score.value == expect["value"]
    lists = [expect["patterns"], *expect.get("alt_patterns", ())]
    same_list = sorted(fan.name for fan in score.patterns) in [sorted(names) for names in lists]
    assert same_list == ((request["concealed"], request["win"]) not in OTHER_LIST)


@pytest.mark.skipif(
    not find_spec("MahjongGB"), reason="PyMahjongGB is not installed (the `oracle` extra)"
)
def test_totals_agree_with_pymahjonggb():
    assert list(disagreements(winning_hands(15_000, seed=2025))) == []
