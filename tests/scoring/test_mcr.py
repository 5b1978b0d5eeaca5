"""MCR's rules of counting, and what a rule set's overrides do to them."""

import pickle
import re
from collections import Counter
from random import Random

import pytest

from benchmarks.hands import winning_hands
from scoring.hand import Hand
from scoring.melds import KONGS, make_meld
from scoring.notation import parse_tile, parse_tiles
from scoring.shapes import readings
from scoring.system import Options
from scoring.systems import make_system

MCR = make_system("mcr")
HANDS = winning_hands(20_000, seed=7)


def hand(text, *flags, **fields):
    """From `concealed win kind:tiles...`."""
    concealed, win, *melds = text.split()
    parts = (meld.split(":") for meld in melds)
    declared = tuple(make_meld(kind, parse_tiles(tiles)) for kind, tiles in parts)
    tiles = tuple(parse_tiles(concealed))
    return Hand(tiles, parse_tile(win), declared, flags=frozenset(flags), **fields)


def with_points(points):
    overrides = {fan: {"points": value} for fan, value in points.items()}
    return make_system("mcr", Options(overrides))


def fans(a_hand, system=MCR):
    return Counter(fan.id for fan in system.score(a_hand).patterns)


CHICKEN = "67p11z 5p chow:234m pung:888s chow:345s"


def test_the_table():
    per_value = Counter(fan.points for fan in MCR.table.values())
    assert per_value == {
        88: 7,
        64: 6,
        48: 2,
        32: 3,
        24: 9,
        16: 6,
        12: 5,
        8: 9,
        6: 7,
        5: 1,
        4: 4,
        2: 10,
        1: 13,
    }
    assert all(fan.id == fan.name.lower().replace(" ", "-") for fan in MCR.table.values())
    assert {fan.id for fan in MCR.table.values() if fan.special and fan.points != 88} == {
        "seven-pairs",
        "greater-honors-and-knitted-tiles",
        "lesser-honors-and-knitted-tiles",
    }
    assert all(fan.special for fan in MCR.table.values() if fan.points == 88)


def test_the_generator_reaches_every_fan():
    assert {fan.id for each in HANDS for fan in MCR.score(each).patterns} == set(MCR.table)


def test_generated_hands_are_distinct_possible_and_seeded():
    assert HANDS[:200] == winning_hands(200, seed=7) != winning_hands(200, seed=8)
    assert len({(*sorted(h.concealed), h.win, *sorted(h.melds)) for h in HANDS}) == len(HANDS)
    for each in HANDS:
        assert len(each.concealed) + 3 * len(each.melds) == 13
        assert max(Counter([*each.held(), each.win]).values()) <= 4
        if "kong_replacement" in each.flags:
            assert each.self_draw and any(meld.kind in KONGS for meld in each.melds)
        if "robbed_kong" in each.flags:
            assert not each.self_draw and each.win not in each.held()


def test_the_generator_can_leave_out_what_other_systems_lack():
    plain = winning_hands(3000, seed=1, knitted=False, bonus=False)
    shapes = {r.shape for each in plain for r in readings(each.concealed, each.win, MCR.shapes)}
    assert shapes == {"regular", "seven-pairs", "thirteen-orphans"}
    assert not any(each.bonus for each in plain)


def test_an_incomplete_hand_has_no_score():
    assert MCR.score(hand("123456789m1245p 3p")) is None
    assert MCR.score(Hand(tuple(parse_tiles("123456789m1122p")))) is None


def test_flowers_count_in_the_value_but_not_towards_the_minimum():
    flowers = tuple(parse_tiles("12345678f"))
    score = MCR.score(hand(CHICKEN, self_draw=True, bonus=flowers))
    assert (score.value, score.beyond_minimum, score.meets(8)) == (9, 8, False)
    assert fans(hand(CHICKEN, bonus=flowers[:2])) == {"chicken-hand": 1, "flower-tiles": 2}


@pytest.mark.parametrize(
    "flag", ["heaven", "earth", "silver_lining", "kong_on_kong", "original_call"]
)
def test_flags_of_other_systems_score_nothing(flag):
    assert fans(hand(CHICKEN, flag)) == {"chicken-hand": 1}


def test_a_robbed_kong_is_not_also_the_last_tile():
    assert fans(hand(CHICKEN, "robbed_kong", "fourth_tile")) == {"robbing-the-kong": 1}


def test_three_copies_in_own_melds_need_no_flag_to_be_the_last_tile():
    assert "last-tile" in fans(hand("67p11z 5p pung:555p chow:234m chow:678s"))


@pytest.mark.parametrize(
    ("text", "wait"),
    [
        ("12m11z 3m chow:456p chow:678s pung:888m", "edge-wait"),
        ("89m11z 7m chow:456p chow:678s pung:222m", "edge-wait"),
        ("24m11z 3m chow:456p chow:678s pung:888m", "closed-wait"),
        ("1244m 3m chow:456p chow:678s pung:888m", "edge-wait"),
        ("234m1z 1z chow:456p chow:678s pung:888m", "single-wait"),
        ("1234m 1m chow:456p chow:678s pung:888m", None),
        # The other wait is a fifth copy.
        ("23m11z 4m kong:1111m chow:456p chow:678s", None),
        ("147m258p36s11122z 9s", None),
        ("147m258p369s12m11z 3m", "edge-wait"),
    ],
)
def test_wait_fans(text, wait):
    assert [fan for fan in fans(hand(text)) if fan.endswith("-wait")] == ([wait] if wait else [])


@pytest.mark.parametrize(
    ("rank", "value"), list(enumerate([106, 92, 89, 89, 91, 89, 89, 92, 106], 1))
)
def test_nine_gates(rank, value):
    score = MCR.score(hand(f"1112345678999s {rank}s"))
    assert (score.value, score.special.id) == (value, "nine-gates")


@pytest.mark.parametrize("text", ["1115678999s 5s chow:234s", "1112245678999s 3s"])
def test_nine_gates_must_be_concealed_and_wait_on_nine_tiles(text):
    assert MCR.score(hand(text)).special is None


def test_a_special_reading_wins_a_tie():
    tied = hand("445566m445566p5s 5s")
    assert MCR.score(tied).value == with_points({"seven-pairs": 0}).score(tied).value
    assert MCR.score(tied).special.id == "seven-pairs"


def test_four_alike_as_pairs():
    pairs = hand("111133m5577p229s 9s")
    assert fans(pairs) == {"seven-pairs": 1, "tile-hog": 1, "no-honors": 1}
    assert make_system("mcr", Options(four_alike_as_pairs=False)).score(pairs) is None


def test_overridden_points_choose_the_reading():
    either = hand("22233344m11z 4m chow:678p")
    assert "pure-shifted-pungs" in fans(either)
    assert "pure-triple-chow" in fans(either, with_points({"pure-triple-chow": 40}))


def test_overridden_points_choose_among_chow_fans():
    straight = hand("78m11z 9m chow:123m chow:456m chow:123p")
    assert fans(straight) == {"pure-straight": 1, "mixed-double-chow": 1, "one-voided-suit": 1}
    assert fans(straight, with_points({"short-straight": 20})) == {
        "short-straight": 1,
        "two-terminal-chows": 1,
        "mixed-double-chow": 1,
        "one-voided-suit": 1,
    }


def test_the_most_valuable_of_a_series_counts():
    three = hand("222m444p666s1z 1z chow:678m")
    found = fans(three, with_points({"two-concealed-pungs": 20}))
    assert found == {"two-concealed-pungs": 1, "single-wait": 1}


# The fan and a hand that has it, then the fans that take its place.
YIELDS = """
full-flush: 1234445556688m 8m
    gives no-honors
four-concealed-pungs: 222m444p666888s1z 1z
    gives three-concealed-pungs all-pungs concealed-hand
three-kongs: 67p11z 5p kong:2222m kong:8888s kong:4444p
    gives two-melded-kongs
concealed-kong-and-melded-kong: 67p11z 5p kong:2222m concealed_kong:8888s chow:345s
    gives concealed-kong melded-kong
big-three-dragons: 67p11m 5p pung:555z pung:666z pung:777z
    gives two-dragon-pungs
two-dragon-pungs: 67p11m 5p pung:555z pung:666z chow:234s
    gives dragon-pung dragon-pung
dragon-pung: 67p11m 5p pung:555z chow:345m chow:234s
    gives pung-of-terminals-or-honors
big-three-winds: 67p11m 5p pung:111z pung:222z pung:333z
    gives pung-of-terminals-or-honors pung-of-terminals-or-honors
big-four-winds: 111z5m 5m pung:222z pung:333z pung:444z
    gives big-three-winds all-pungs prevalent-wind seat-wind pung-of-terminals-or-honors
mixed-triple-chow: 67p11z 5p chow:567m chow:567s pung:222m
    gives mixed-double-chow
triple-pung: 67p11z 5p pung:222m pung:222p pung:222s
    gives double-pung
greater-honors-and-knitted-tiles: 147m258p1234567z 3s
    gives lesser-honors-and-knitted-tiles
seven-shifted-pairs: 1122334455667m 7m
    gives seven-pairs full-flush
nine-gates: 1112345678999s 3s
    gives full-flush concealed-hand pung-of-terminals-or-honors
edge-wait: 1233m 3m chow:456p chow:678s kong:8888m
    gives single-wait
chicken-hand: 67p11z 5p chow:234m pung:888s chow:345s
    gives nothing
"""


@pytest.mark.parametrize(
    ("off", "text", "instead"), re.findall(r"(.+): (.+)\n +gives (.+)", YIELDS)
)
def test_a_fan_switched_off_yields(off, text, instead):
    before, after = fans(hand(text)), fans(hand(text), with_points({off: 0}))
    assert before - after == {off: 1}
    assert after - before == Counter(instead.removeprefix("nothing").split())


@pytest.mark.parametrize(
    ("off", "text"),
    [
        ("seven-pairs", "1133m5577p2299s1z 1z"),
        ("thirteen-orphans", "19m19p19s1234567z 1z"),
        ("lesser-honors-and-knitted-tiles", "147m258p369s1234z 5z"),
        ("knitted-straight", "147m258p369s1122z 1z"),
    ],
)
def test_a_shape_switched_off_no_longer_wins(off, text):
    assert off in fans(hand(text))
    assert with_points({off: 0}).score(hand(text)) is None


@pytest.mark.parametrize("seed", range(10))
def test_any_overrides_give_a_consistent_list(seed):
    rng = Random(seed)
    system = with_points({fan: rng.choice([0, 1, 7, 100]) for fan in rng.sample([*MCR.table], 40)})
    for each in rng.sample(HANDS, 1000):
        score = system.score(each)
        assert (score is None) == (not readings(each.concealed, each.win, system.shapes))
        listed = score.patterns if score else ()
        series = [fan.series for fan in listed if fan.series]
        assert not score or score.value == sum(fan.points for fan in listed)
        assert all(fan.points for fan in listed)
        assert len(series) == len(set(series))
        assert not {fan.id for fan in listed} & {other for fan in listed for other in fan.excludes}


def test_a_scorer_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(MCR)).score(HANDS[0]) == MCR.score(HANDS[0])
