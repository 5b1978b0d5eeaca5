"""Whole classical hands: those that xmj refereed, and staged ones for what they lack."""

import json

import pytest

from replay.conformance.staging import stage
from replay.engine import judge, judge_entry
from replay.formats import read
from replay.rules import resolve
from tests.support.shared import cases, digest_of
from tests.support.tables import fault_of, paid, pattern_names, verdict_of

READY = "345m67p234s99s777z"
"""On 8p: (10 + 8) x 2 = 36."""
ALSO_READY = "123m79p456789s11s"
"""On 8p: (10 + 2) x 2 = 24, with the only place and no score."""
NOTHING = "2468m1359p2568s4z"
"""Holding a 5p keeps it a rival wait for `READY` to the end of the wall."""
FOUR_POINTS = "666m149p2358s134z"
BURY = "concealed_discard.per_player=1"
SEVERAL = "claims.win=multiple-winners"


@pytest.mark.parametrize("case", cases("records-classical.jsonl"))
def test_the_verdict_agrees_with_xmj(case):
    (entry,) = read(json.dumps(case["record"]).encode())
    verdict = judge_entry(entry).verdict.to_json()
    assert digest_of(verdict, case["expect"]) == case["expect"]


def test_thirteen_orphans_robs_a_concealed_kong_and_leaves_a_concealed_pung():
    verdict = verdict_of(
        "E draw 1m; E concealed_kong 1m; S win",
        "classical",
        E="111m2468p2468s12z",
        S="99m19p19s1234567z",
        W=NOTHING,
        N="3579m2357p2357s3z",
    )
    assert pattern_names(verdict["wins"][0]) == ["Thirteen Orphans"]
    assert verdict["payments"] == paid(-2000 + 2 * 16, 4000, -1000 - 16, -1000 - 16)


def test_no_other_hand_robs_a_concealed_kong():
    verdict = verdict_of("E draw 8p; E concealed_kong 8p; S win", "classical", E="888p", S=READY)
    assert fault_of(verdict) == "false-win"


TWO_KONGS = "E draw 1z; E concealed_kong 1z; E draw 2z; E concealed_kong 2z; E throw 3z;"


@pytest.mark.parametrize(
    ("rules", "opening", "live_tiles", "loose_tiles"),
    [
        ("classical", "", 128, 0),
        ("classical", TWO_KONGS, 128, 2),
        ("classical-xmj", "", 130, 0),
        ("classical-xmj", "E draw 1z; E concealed_kong 1z; E throw 3z;", 130, 1),
        ("classical-xmj", TWO_KONGS, 128, 2),
    ],
)
def test_where_each_dead_wall_stops_play(rules, opening, live_tiles, loose_tiles):
    resolved = resolve(rules)
    record = stage(opening + "idle 0; exhausted", resolved, E="111222z")
    assert 52 + sum(event.type == "draw" for event in record.events) == live_tiles + loose_tiles
    assert judge(record, resolved).outcome == "exhausted"
    early = verdict_of(opening + "idle 1; exhausted", rules, E="111222z")
    assert fault_of(early) == "early-exhaustion"


def test_a_dead_wall_that_is_never_refilled_runs_out_of_loose_tiles():
    verdict = verdict_of(TWO_KONGS, "classical", ["wall.dead_tiles=1"], E="111222z")
    assert fault_of(verdict) == "wall-empty"


def test_a_bonus_tile_drawn_last_ends_the_hand():
    script = "idle 1; N draw 1f;"
    assert verdict_of(script + "N flower 1f; exhausted", "classical")["outcome"] == "exhausted"
    assert verdict_of(script + "exhausted", "classical")["outcome"] == "exhausted"
    assert fault_of(verdict_of(script + "N flower 1f; N throw 5z", "classical")) == "wall-empty"


def test_a_kong_on_the_last_tile_gets_its_loose_tile():
    script = "idle 1; N draw 7z; N concealed_kong 7z; N draw 8p; N win"
    (win,) = verdict_of(script, "classical", N=READY)["wins"]
    assert win["value"] == (10 + 32) * 2**3  # Dragons, fully concealed and the loose tile.


def test_the_last_discard_may_be_melded_and_the_next_one_won_on():
    script = "idle 1; N throw 5z; W pung 5z; W discard 8p; S win"
    (win,) = verdict_of(script, "classical", S=READY, W="55z8p")["wins"]
    assert win["value"] == 36 * 2


def test_heavens_blessing_allows_replacements():
    script = "E draw 1f; E flower 1f; E draw 7z; E concealed_kong 7z; E draw 8p; E win"
    (win,) = verdict_of(script, "classical", E=READY)["wins"]
    assert pattern_names(win) == ["Heaven's Blessing"]


@pytest.mark.parametrize(("second", "value"), [("1z", 36 * 2), ("9s", 36)])
def test_an_original_call_holds_while_the_hand_is_unchanged(second, value):
    script = (
        "E throw 2z; S draw 3z; S discard 3z original_call; idle S;"
        f"S draw 1z; S discard {second}; idle S; S draw 9s;"
        f"S discard {'9s' if second == '1z' else '1z'}; W throw 8p; S win"
    )
    assert verdict_of(script, "classical", S=READY)["wins"][0]["value"] == value


def two_winners(script, *settings):
    deal = {"E": ALSO_READY, "S": READY, "W": NOTHING, "N": FOUR_POINTS}
    return verdict_of(script + "S win; E win", "classical", [SEVERAL, *settings], **deal)[
        "payments"
    ]


def test_each_loser_pays_each_winner_and_the_losers_settle():
    assert two_winners("idle W; W throw 8p;") == paid(2 * 48, 2 * 36, -84 - 4, -84 + 4)


def test_winners_settle_with_easts_double():
    payments = two_winners("idle W; W throw 8p;", "claims.winners_settle=true")
    assert payments == paid(96 - 24, 72 + 24, -88, -80)


def test_a_silver_lining_halves_only_what_winners_receive():
    script = "idle W; W bury 8p; idle 0; W reveal 8p;"
    assert two_winners(script, BURY) == paid(48, 36, -42 - 4, -42 + 4)
    assert two_winners(script, BURY, "claims.winners_settle=true") == paid(36, 48, -46, -38)
