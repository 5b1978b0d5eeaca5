"""Chinese Classical, with every expected value worked out from the rules."""

import random
from collections import Counter

import pytest

from replay.rules import resolve
from scoring.hand import Hand
from scoring.melds import make_meld
from scoring.notation import format_tiles, parse_seat, parse_tile, parse_tiles
from scoring.result import groups
from scoring.tiles import full_set


def hand(text, seat="S", bonus="", flags="", seen="", **more):
    """Melds as `pung:111m`, concealed tiles, then `+5p` if drawn or `-5p` if claimed to win."""
    words = text.split()
    win = words.pop() if words[-1][0] in "+-" else None
    *melds, concealed = words
    return Hand(
        tuple(parse_tiles(concealed)),
        win and parse_tile(win[1:]),
        tuple(make_meld(m.split(":")[0], parse_tiles(m.split(":")[1])) for m in melds),
        tuple(parse_tiles(bonus)),
        self_draw=bool(win and win[0] == "+"),
        seat=parse_seat(seat),
        flags=frozenset(flags.split()),
        all_seen=frozenset(parse_tiles(seen)),
        **more,
    )


def score(text, rules="classical", patterns=None, options=None, **circumstances):
    scoring = {"patterns": patterns or {}, **(options or {})}
    system = resolve({"extends": rules, "scoring": scoring}).system
    held = hand(text, **circumstances)
    return system.score_loser(held) if held.win is None else system.score(held)


def ids(result):
    return [pattern.id for pattern in result.patterns]


PLAIN = "pung:888m 345m67p234s99s"
"""Waits on 5p and 8p, and is worth 12 on a discard."""


def test_points_come_before_doubles_and_repeats_are_listed():
    result = score("pung:777z 555z66z789s45m -3m", bonus="26f")
    assert ids(result) == [
        "exposed-major-pung",
        "concealed-major-pung",
        "dragon-pair",
        "flower",
        "season",
        "winning",
        "dragon-triplet",
        "dragon-triplet",
        "own-flower-and-season",
        "little-three-dragons",
    ]
    assert result.value == (4 + 8 + 2 + 4 + 4 + 10) * 2**4


def test_an_incomplete_hand_has_no_score():
    assert score(f"{PLAIN} -7p") is None


@pytest.mark.parametrize(
    ("pattern", "text", "circumstances"),
    [
        ("heavens-blessing", "345888m67p23499s +5p", {"seat": "E", "flags": "heaven"}),
        ("earths-blessing", "345888m67p23499s -5p", {"flags": "earth"}),
        ("plum-blossom", "kong:8888m 345m67p23499s +5p", {"flags": "kong_replacement"}),
        ("moon", "pung:888m 345m23p23499s +1p", {"flags": "last_tile"}),
        ("carrying-pole", "pung:888m 345m567p3499s -2s", {"flags": "robbed_kong"}),
        (
            "kong-upon-kong",
            "kong:8888m added_kong:3333m 67p23499s +8p",
            {"flags": "kong_replacement kong_on_kong"},
        ),
        ("four-kongs", "kong:2222m added_kong:3333p kong:4444s added_kong:5555s 6m -6m", {}),
        ("hidden-treasure", "kong:2222m 333p444s55s66m +6m", {}),
        ("three-great-scholars", "pung:555z pung:666z 77z222m33p -7z", {}),
        ("four-blessings", "pung:111z pung:222z 33344z33p -4z", {}),
        ("all-honours", "pung:111z pung:222z 3335566z -5z", {}),
        ("heads-and-tails", "pung:111m pung:999p 111s99s99m -9m", {}),
        ("imperial-jade", "chow:234s 23466688s66z -8s", {}),
        ("nine-gates", "1112345678999p -3p", {}),
        ("squirming-snake", "chow:234s 1115678899s -9s", {}),
        ("concealed-clear-suit", "2233445566778m +8m", {}),
        ("thirteen-orphans", "19m19p19s1234566z -7z", {}),
        ("dealers-streak", f"{PLAIN} -5p", {"seat": "E", "dealer_wins": 12}),
    ],
)
def test_a_limit_hand_scores_the_limit_and_nothing_else(pattern, text, circumstances):
    result = score(text, bonus="1f", **circumstances)
    assert (result.value, ids(result), result.special.id) == (1000, [pattern], pattern)


def test_nine_gates_with_an_open_chow_is_an_ordinary_hand():
    result = score("chow:234p 1115678999p -7p")  # 111 234 567 789 99
    assert (result.value, result.special) == ((10 + 8) * 8, None)


def test_a_hand_that_only_adds_up_to_the_limit_is_not_special():
    result = score("pung:555z pung:666z 777z12m33m -3m")
    assert (result.value, result.special) == (1000, None)


def test_a_pattern_assigned_the_limit_is_special():
    assert score(f"{PLAIN} +5p", patterns={"self-draw": 1000}).special.id == "self-draw"
    assert score(f"{PLAIN} +5p", patterns={"self-draw": 999}).special is None


def test_a_limit_hand_given_another_value_keeps_it_and_stays_special():
    text = "19m19p19s1234566z -7z"
    low = score(text, patterns={"thirteen-orphans": 300})
    assert (low.value, low.special.id) == (300, "thirteen-orphans")
    assert score(text, patterns={"thirteen-orphans": 5000}).value == 1000
    assert score(text, options={"limit": 5000}).value == 5000


@pytest.mark.parametrize(
    ("rules", "seat", "dealer_wins", "value"),
    [
        ("classical", "E", 11, 12),
        ("classical", "S", 12, 12),
        ("classical", "E", 13, 12),
        ("classical-dmjl", "E", 8, 500),
    ],
)
def test_the_dealers_streak(rules, seat, dealer_wins, value):
    assert score(f"{PLAIN} -5p", rules, seat=seat, dealer_wins=dealer_wins).value == value


def test_moon_on_the_last_discard_is_an_option():
    text = "pung:888m 345m23p23499s -1p"
    assert score(text, flags="last_tile").value == 12 * 2
    assert score(text, options={"moon_on_last_discard": True}, flags="last_tile").value == 1000


@pytest.mark.parametrize(
    ("rules", "value"),
    [("classical", 18 * 2), ("classical-xmj", 28 * 2), ("classical-dmjl", 30 * 2)],
)
def test_only_dmjl_counts_a_loose_tile_as_self_drawn(rules, value):
    text = "added_kong:8888m 345m67p23499s +8p"
    assert score(text, rules, flags="kong_replacement").value == value


def test_a_claimed_kong_is_concealed_for_doubles_but_never_for_points():
    text = "kong:8888m 333m444p67p99s -8p"
    assert score(text).value == (10 + 8 + 4 + 4) * 2
    assert score(text, "classical-xmj").value == 20 + 8 + 4 + 4
    assert score(text.replace("kong", "added_kong")).value == 10 + 8 + 4 + 4


def test_only_place_leaves_out_a_rival_wait_with_every_copy_on_view():
    assert score(f"{PLAIN} -5p", seen="8p").value == 14
    assert score(f"{PLAIN} -5p", seen="5p").value == 12
    assert score(f"{PLAIN} -5p", "classical-dmjl", seen="8p").value == 22


def test_the_winners_own_melds_are_on_view():
    assert "only-place" in ids(score("pung:888p chow:789p 345m67p99s -5p"))


def test_a_pattern_switched_off_yields_to_the_next_in_its_series():
    text = "chow:123m pung:888m 4566799m -5m"
    assert score(text).value == 12 * 8
    off = score(text, patterns={"pure-one-suit": 0})
    assert (off.value, ids(off)[-1]) == (12 * 2, "mixed-one-suit")
    assert score(text, patterns={"pure-one-suit": 0, "mixed-one-suit": 0}).value == 12


def test_a_limit_hand_switched_off_is_counted_as_an_ordinary_one():
    result = score("pung:111m pung:999p 111s99s99m -9m", patterns={"heads-and-tails": 0})
    assert (result.value, result.special) == ((10 + 4 + 4 + 8 + 4) * 2 * 2, None)


def test_a_shape_switched_off_does_not_win():
    assert score("19m19p19s1234566z -7z", patterns={"thirteen-orphans": 0}) is None


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("seven-pairs", "1155m2277p3399s1z -1z"),
        ("knitted-chows", "147m258p36s55566z -9s"),
        ("knitted-chows", "pung:555z 147m258p369s6z -6z"),
    ],
)
def test_a_special_hand_wins_once_it_has_a_value(pattern, text):
    assert score(text) is None
    result = score(text, patterns={pattern: 250}, bonus="2f")
    assert (result.value, ids(result), result.special.id) == (250, [pattern], pattern)


def test_seven_pairs_of_honours_is_the_limit_hand():
    assert ids(score("1122334455667z -7z", patterns={"seven-pairs": 250})) == ["all-honours"]


@pytest.mark.parametrize(("value", "shape"), [(27, "regular"), (28, "seven-pairs")])
def test_a_special_reading_wins_a_tie(value, shape):
    result = score("223344m556677p8s -8s", patterns={"seven-pairs": value})
    assert (result.value, result.reading.shape) == ((10 + 2 + 2) * 2, shape)


def test_a_million_doubles_stop_at_the_limit():
    assert (
        score(f"{PLAIN} -5p", patterns={"original-call": 10**6}, flags="original_call")[0] == 1000
    )


def test_a_loser_scores_every_pung_and_pair_but_no_winners_double():
    text = "pung:222m 9999m112255z"
    result = score(text, bonus="5678f")
    assert result.value == (2 + 8 + 2 + 2 + 2 + 4 * 4) * 2
    assert result.reading.completes is None
    laid = [format_tiles(group.tiles) for group in groups(hand(text), result.reading)]
    assert laid == ["222m", "999m", "11z", "22z", "55z", "9m"]


def test_a_loser_is_capped_and_has_no_limit_hand():
    result = score("111222333444z5m")
    assert (result.value, result.special) == (1000, None)
    assert score("1112345678999p").value == 16


def test_a_loser_breaks_a_pung_where_pairs_are_worth_more():
    assert score("147m258p369s5555z", patterns={"dragon-pair": 9}).value == 18
    assert score("147m258p369s5555z", patterns={"dragon-pair": 7}).value == 16


def test_a_losers_reading_uses_only_tiles_that_are_held():
    rng, system = random.Random(3), resolve("classical").system
    tiles = full_set(bonus_tiles=False)[-44:]
    for _ in range(300):
        held = Hand(tuple(rng.sample(tiles, 13)), seat=rng.randrange(4))
        laid = groups(held, system.score_loser(held).reading)
        assert Counter(tile for group in laid for tile in group.tiles) == Counter(held.concealed)
