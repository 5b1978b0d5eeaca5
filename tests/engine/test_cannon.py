"""Letting off a cannon, on staged hands."""

import pytest

from replay.conformance.staging import stage
from replay.engine import judge
from replay.rules import resolve
from scoring.notation import SEAT_CODES
from tests.support.tables import paid, verdict_of

BURY = "concealed_discard.per_player=1"
FLUSH = "2244667899m123z"
THREE_SHOWN = (
    "E throw 2m; S pung 2m; S discard 1z; W throw 4m; S pung 4m; S discard 2z;"
    "W throw 6m; S pung 6m; S discard 3z;"
)
"""South, dealt `FLUSH`, shows three pungs. Won on 9m as the pair: (10 + 6 + 4) x 8 = 160."""


def liable(script, settings=(), rules="classical", **deal):
    resolved = resolve(rules, settings)
    verdict = judge(stage(script, resolved, **deal), resolved)
    assert verdict.status == "legal", verdict.to_json()["violations"]
    return [None if win.liable is None else SEAT_CODES[win.liable] for win in verdict.wins]


def test_the_offender_pays_every_share_and_the_losers_do_not_settle():
    verdict = verdict_of(THREE_SHOWN + "W throw 9m; S win", "classical", S=FLUSH, N="555z")
    assert verdict["payments"] == paid(0, 4 * 160, -4 * 160, 0)


@pytest.mark.parametrize(("rules", "who"), [("classical-french", "W"), ("classical-dmjl", None)])
def test_the_cannon_is_a_rule_key(rules, who):
    assert liable(THREE_SHOWN + "W throw 9m; S win", rules=rules, S=FLUSH) == [who]


def test_the_third_set_is_not_dangerous():
    assert liable(THREE_SHOWN + "idle S; S draw 9m; S win", S=FLUSH) == [None]


def test_feeding_the_fourth_set_answers_for_a_later_self_draw():
    script = THREE_SHOWN + "W throw 9m; S pung 9m; S discard 7m; idle S; S draw 8m; S win"
    assert liable(script, S=FLUSH) == ["W"]


def test_the_latest_offender_pays():
    script = THREE_SHOWN + "W throw 9m; S pung 9m; S discard 7m; idle N; N throw 8m; S win"
    assert liable(script, S=FLUSH) == ["N"]


def test_nobody_is_liable_if_the_hand_is_not_reached():
    assert liable(THREE_SHOWN + "W throw 9m; S win", S="22446678m99p123z") == [None]


def test_a_claim_for_a_kong_makes_nobody_liable():
    script = THREE_SHOWN + "W throw 9m; S kong 9m; S draw 8m; S win"
    assert liable(script, S="2244668999m123z") == [None]


def test_a_concealed_kong_shows_nothing():
    script = (
        "E throw 2m; S pung 2m; S discard 1z; W throw 4m; S pung 4m; S discard 2z; idle S;"
        "S draw 6m; S concealed_kong 6m; S throw 3z; W throw 9m; S win"
    )
    assert liable(script, S="22446667899m12z") == [None]


@pytest.mark.parametrize(("held", "who"), [("1113335557788m", None), ("111333555778m1p", "W")])
def test_a_player_with_only_dangerous_tiles_is_excused(held, who):
    assert liable(THREE_SHOWN + "W throw 9m; S win", S=FLUSH, W=held) == [who]


@pytest.mark.parametrize(
    ("shown", "rest", "tile"),
    [
        ("1z 2z 3z", "4z345p", "4z"),
        ("5z 6z", "77z345p88s", "7z"),
        ("1z 2z 5z", "3366z", "3z"),
        ("2s 4s 6z", "6688s", "8s"),
        ("1m 9m 1s", "1199p", "9p"),
    ],
)
def test_each_limit_hand_that_melds_warn_of(shown, rest, tile):
    kinds = shown.split()
    script = "E throw 7p;" + "".join(
        f"idle W; W throw {kind}; S pung {kind}; S discard {rank}m;"
        for rank, kind in enumerate(kinds, 2)
    )
    held = "".join(f"{kind}{kind}{rank}m" for rank, kind in enumerate(kinds, 2)) + rest
    assert liable(script + f"W throw {tile}; S win", S=held) == ["W"]


@pytest.mark.parametrize(("second", "who"), [("W", "W"), ("N", None)])
def test_a_new_offender_releases_the_earlier_one_even_if_not_liable(second, who):
    # The third dragon is reached. The honour thrown next warns of All Honours, which is not.
    script = (
        "E throw 5z; S pung 5z; S discard 1p; W throw 6z; S pung 6z; S discard 2p;"
        f"W throw 7z; S pung 7z; S discard 3p; idle {second}; {second} throw 1z; S win"
    )
    assert liable(script, S="66m123p11556677z") == [who]


def test_letting_a_kong_be_robbed_counts_as_discarding():
    script = "E throw 8m; N pung 8m; N discard 5z;" + THREE_SHOWN
    script += "idle N; N draw 8m; N added_kong 8m; S win"
    assert liable(script, S="2244667999m123z", N="88m5z") == ["N"]


READY = "345m67p234s99s777z"
WEST_LATE = "E throw 1z; N pung 1z; N discard 2z; idle 5;"
"""North's pung shifts the turns, so that West's next draw leaves four live tiles."""


def test_a_fresh_kind_is_dangerous_with_four_live_tiles():
    assert liable(WEST_LATE + "W throw 8p; S win", S=READY, N="112z") == ["W"]


def test_a_fresh_kind_is_safe_with_five():
    assert liable("idle 6; W throw 8p; S win", S=READY) == [None]


def test_a_kind_discarded_before_is_safe():
    script = WEST_LATE.replace("discard 2z", "discard 8p") + "W throw 8p; S win"
    assert liable(script, S=READY, N="11z8p") == [None]


def test_a_face_down_copy_leaves_a_kind_fresh():
    script = WEST_LATE.replace("discard 2z", "conceal 8p") + "W throw 8p; S win"
    assert liable(script, [BURY], S=READY, N="11z8p") == ["W"]


def test_a_late_meld_answers_for_any_win():
    script = WEST_LATE + "W throw 9s; S pung 9s; S discard 6p; idle S; S draw 7p; S win"
    assert liable(script, S=READY, N="112z") == ["W"]


def test_a_revealed_tile_is_never_late():
    assert liable("E bury 8p; idle 0; E reveal 8p; S win", [BURY], S=READY) == [None]


def test_a_tile_concealed_before_the_threat_was_shown_is_safe():
    script = "E bury 9m; idle E;" + THREE_SHOWN + "idle 0; E reveal 9m; S win"
    assert liable(script, [BURY], S=FLUSH) == [None]


def test_a_tile_concealed_against_the_threat_costs_half_of_every_share():
    script = THREE_SHOWN + "W bury 9m; idle 0; W reveal 9m; S win"
    verdict = verdict_of(script, "classical", [BURY], S=FLUSH)
    assert verdict["payments"] == paid(0, 2 * 160, -2 * 160, 0)


def test_each_winner_is_judged_apart():
    script = THREE_SHOWN + "W throw 9m; S win; N win"
    settings = ["claims.win=multiple-winners"]
    assert liable(script, settings, S=FLUSH, N="78m123456p11789s") == ["W", None]
