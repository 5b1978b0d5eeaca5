import subprocess
import sys

import pytest

import scoring
from scoring.notation import format_tiles, parse_tiles
from tests.support.shared import ROOT


def names(answer):
    return sorted(pattern["name"] for pattern in answer["patterns"])


@pytest.mark.parametrize("text", ["123m55z", "1m2m3m5z5z", " 123M, 55Z ", "１２３ｍ　５５ｚ"])
def test_notation_is_forgiving(text):
    assert format_tiles(parse_tiles(text)) == "123m55z"


@pytest.mark.parametrize(
    ("text", "part"), [("0m", "0m"), ("18z", "8z"), ("12m3", "3"), ("m", "m"), ("1x", "1x")]
)
def test_what_is_not_a_tile_is_named(text, part):
    with pytest.raises(scoring.InputError, match=f"^'{part}'"):
        parse_tiles(text)


def test_readings_put_the_winning_tile_in_each_group_that_can_hold_it():
    found = scoring.readings("22234m456p789s11z", "2m")
    assert sorted(reading["completes"] for reading in found) == ["chow", "pung"]


def test_a_wait_on_a_fifth_copy_is_not_playable():
    assert scoring.winning_tiles("123456789m1111p") == []
    assert scoring.winning_tiles("2345s", melds=[("pung", f"{n}{n}{n}z") for n in "123"]) == [
        "2s",
        "5s",
    ]


@pytest.mark.parametrize(
    ("off", "concealed", "win", "expected"),
    [
        ("pure-one-suit", "1123455678999m", "1m", ["Concealed Hand", "Mixed One-Suit"]),
        ("concealed-hand", "123m456p11178s22z", "9s", ["Chicken Hand"]),
        (
            "two-identical-sequences-twice",
            "112233m44556p11z",
            "6p",
            ["Seven Pairs"],
        ),
    ],
)
def test_a_pattern_switched_off_yields(off, concealed, win, expected):
    assert names(scoring.score(concealed, win, patterns={off: 0})) == expected


def test_a_shape_switched_off_no_longer_wins():
    assert scoring.score("1166m6p5577s3366z", "6p")["value"] == 30
    with pytest.raises(scoring.InputError, match="not complete"):
        scoring.score("1166m6p5577s3366z", "6p", patterns={"seven-pairs": 0})


def test_a_pattern_raised_to_the_limit_counts_alone():
    answer = scoring.score("1123455678999m", "1m", patterns={"pure-one-suit": 350})
    assert (answer["value"], names(answer)) == (350, ["Pure One-Suit"])


@pytest.mark.parametrize(
    ("value", "scheme", "responsible", "expected"),
    [
        (25, "zung-jung", "E", [-25, 75, -25, -25]),
        (30, "zung-jung", "E", [-40, 90, -25, -25]),
        (480, "zung-jung", "N", [-25, 1440, -25, -1390]),
        (70, "zung-jung", None, [-70, 210, -70, -70]),
        (70, "uniform", "E", [-70, 210, -70, -70]),
        (10, "mcr", "W", [-8, 34, -18, -8]),
        (10, "mcr", None, [-18, 54, -18, -18]),
    ],
)
def test_payments(value, scheme, responsible, expected):
    gains = scoring.settle({"S": value}, "S", scheme=scheme, responsible=responsible)
    assert list(gains.values()) == expected


@pytest.mark.parametrize(
    ("system", "patterns"),
    [("zung-jung", {"pure-one-suit": 30}), ("classical", {"mixed-one-suit": 5})],
)
def test_a_pattern_whose_condition_fails_does_not_count_for_being_worth_more(system, patterns):
    found = names(scoring.score("1123345678999m", "2m", system=system, patterns=patterns))
    assert "Pure One-Suit" in found
    assert "Mixed One-Suit" not in found


@pytest.mark.parametrize("system", ["zung-jung", "mcr", "classical"])
def test_scoring_needs_only_the_standard_library(system):
    code = f"import scoring; scoring.score('1112345689999m', '7m', system='{system}')"
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT).returncode == 0
