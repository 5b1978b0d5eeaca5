"""What the conformance suite leaves out: other walls, bonus tiles, penalties, declared values."""

import pytest

from tests.support.tables import fault_of, paid, pattern_names, verdict_of

RUN = "345789m45p23499s"
STRAIGHT = "123456789m45p99s"
DECLARED = ["scoring.system=declared"]


@pytest.mark.parametrize(
    ("rules", "draws"), [("zung-jung", 70), ("mcr", 84), ("botzone", 84), ("classical", 76)]
)
def test_a_hand_is_drawn_only_when_its_wall_has_run_out(rules, draws):
    settings = ["wall.bonus_tiles=false", *(["wall.dead_tiles=8"] if rules == "classical" else [])]
    early = verdict_of("idle 1; exhausted", rules, settings)
    assert (fault_of(early), early["violations"][0]["event"]) == ("early-exhaustion", 2 * draws - 2)
    assert verdict_of("idle 0; exhausted", rules, settings)["outcome"] == "exhausted"


def test_a_private_wall_ends_play_while_the_others_hold_tiles():
    # East's kong costs East a tile, so East finds the wall empty a turn before the others.
    opening = "E draw 1z; E concealed_kong 1z; E throw 2z"
    verdict = verdict_of(f"{opening}; idle 0; exhausted", "botzone", E="111z")
    assert verdict["outcome"] == "exhausted"
    last = verdict_of(f"{opening}; idle 4; N throw 6p; S win", "botzone", E="111z", S=STRAIGHT)
    assert "Last Tile Claim" in pattern_names(last["wins"][0])


def test_dealt_flowers_are_replaced_before_east_discards():
    script = "S flower 1f; S draw 9s; E throw 6p; S win"
    verdict = verdict_of(script, "mcr", S="123456789m45p9s1f")
    assert pattern_names(verdict["wins"][0]).count("Flower Tiles") == 1
    late = verdict_of("E throw 6p; S flower 1f", "mcr", S="1f")
    assert fault_of(late) == "out-of-turn"


def test_a_flower_may_be_discarded_only_where_the_rules_allow():
    assert verdict_of("E throw 1f", "mcr")["status"] == "incomplete"
    assert fault_of(verdict_of("E throw 1f", "classical")) == "out-of-turn"
    assert fault_of(verdict_of("E draw 1f", "botzone")) == "too-many-copies"


def test_a_win_on_a_flowers_replacement_is_a_plain_self_draw():
    verdict = verdict_of("E draw 1f; E flower 1f; E draw 6p; E win", "mcr", E=STRAIGHT)
    assert "Out with Replacement Tile" not in pattern_names(verdict["wins"][0])


@pytest.mark.parametrize(("second", "counts"), [("throw", True), ("bury", False)])
def test_a_face_down_copy_is_not_on_view(second, counts):
    script = f"E throw 6p; S {second} 6p; W throw 1z; N throw 6p; E throw 6p; W win"
    verdict = verdict_of(script, "mcr", ["concealed_discard.per_player=1"], W=STRAIGHT)
    assert ("Last Tile" in pattern_names(verdict["wins"][0])) is counts


def test_no_kong_straight_after_a_pung_in_mcr():
    script = "E throw 5z; W pung 5z; W concealed_kong 1z"
    assert fault_of(verdict_of(script, "mcr", W="111155z")) == "out-of-turn"
    assert verdict_of(script, "zung-jung", W="111155z")["status"] == "incomplete"


def test_an_opening_kong_forfeits_the_blessing():
    script = "E draw 1z; E concealed_kong 1z; E throw 6p; S win"
    assert verdict_of(script, E="111z", S=RUN)["wins"][0]["value"] == 10
    assert verdict_of("E throw 6p; S win", S=RUN)["wins"][0]["value"] == 165


@pytest.mark.parametrize(
    ("to", "expected"), [("each-player", paid(10, -30, 10, 10)), ("nobody", paid(0, -10, 0, 0))]
)
@pytest.mark.parametrize("call", ["E throw 1z; S claim win", "idle S; S draw 1z; S claim win"])
def test_a_false_win_may_be_charged_while_play_goes_on(call, to, expected):
    settings = ["penalties.false_win=10", f"penalties.false_win_to={to}"]
    discard = "; S discard 1z" if "draw" in call else ""
    verdict = verdict_of(f"{call}{discard}; idle 0; exhausted", settings=settings)
    assert (verdict["status"], verdict["payments"]) == ("legal", expected)


def test_a_declared_win_takes_its_value_from_its_claim_or_is_unreadable():
    script = "idle 66; E throw 6p; S claim win =40; S win"
    assert verdict_of(script, settings=DECLARED, S=RUN)["payments"] == paid(-70, 120, -25, -25)
    verdict = verdict_of("idle 66; E throw 6p; S win", settings=DECLARED, S=RUN)
    assert (verdict["status"], verdict["error"]["field"]) == ("unreadable", "events.10")


def test_a_declared_silver_lining_is_halved_under_the_inherited_scheme():
    settings = [*DECLARED, "concealed_discard.per_player=1"]
    verdict = verdict_of("E bury 6p; idle 0; E reveal 6p; S win =12", "botzone", settings, S=RUN)
    assert verdict["payments"] == paid(-10, 18, -4, -4)


def test_a_rival_without_a_value_matters_only_at_best_hand():
    script, deal = "E throw 6p; W claim win; S win =5", {"S": RUN, "W": STRAIGHT}
    assert verdict_of(script, settings=DECLARED, **deal)["status"] == "legal"
    best = verdict_of(script, settings=[*DECLARED, "claims.win=best-hand"], **deal)
    assert best["status"] == "unreadable"


def test_a_contest_gives_a_reason_for_every_claim_dropped():
    script = "idle 66; E throw 6p; S claim chow 456p; N claim pung; W claim win; W win"
    (contest,) = verdict_of(script, S="45p", W=RUN, N="1119m19p19s23456z")["contests"]
    dropped = {
        claim["seat"]: (step["link"], claim["reason"])
        for step in contest["chain"]
        for claim in step["claims"]
        if not claim["kept"]
    }
    assert dropped["S"] == ("call-rank", "A win outranks a chow.")
    assert dropped["N"][0] == "valid-claim"
    assert "2 copies of 6 dots (6p)" in dropped["N"][1]


@pytest.mark.parametrize(("rules", "counts"), [("classical", False), ("classical-xmj", True)])
def test_a_loose_tile_after_the_last_draw_is_the_last_tile_only_in_xmj(rules, counts):
    script = "idle 1; {0} draw 1z; {0} concealed_kong 1z; {0} draw 6p; {0} win"
    settings = ["wall.bonus_tiles=false", "wall.dead_tiles=16"]
    verdict = verdict_of(script.format("N"), rules, settings, N="123789m45p99s111z")
    ids = [pattern["id"] for pattern in verdict["wins"][0]["patterns"]]
    assert "loose-tile" in ids
    assert any("last" in pattern for pattern in ids) is counts


def place_of(verdict):
    (violation,) = verdict["violations"]
    return violation["code"], violation["event"], violation["seat"]


@pytest.mark.parametrize(
    ("wins", "fault"),
    [
        ("W win; N win; S win", ("claim-precedence", 2, "W")),
        ("S win; N win; W win", ("false-win", 3, "N")),
        ("S win; W win 3p", ("after-end", 3, "W")),
        ("S win; S win", ("after-end", 3, "S")),
    ],
)
def test_of_several_wins_the_first_at_fault_is_reported(wins, fault):
    assert place_of(verdict_of(f"E throw 6p; {wins}", S=RUN, W=STRAIGHT)) == fault


@pytest.mark.parametrize("calls", ["pung; W claim kong", "kong; W claim pung"])
def test_an_ignored_claim_is_the_earliest_of_equal_calls(calls):
    verdict = verdict_of(f"E throw 5m; W claim {calls}; S draw 9m", W="555m")
    assert place_of(verdict) == ("claim-ignored", 2, "W")


@pytest.mark.parametrize("claims", ["=30; S claim win", "; S claim win =30"])
def test_a_repeated_claim_may_be_the_one_with_the_value(claims):
    verdict = verdict_of(f"E throw 6p; S claim win {claims}; S win", settings=DECLARED, S=RUN)
    assert verdict["wins"][0]["value"] == 30


def test_face_down_tiles_may_be_shown_after_a_forfeit():
    assert verdict_of("E bury 1z; S forfeit; E reveal 1z")["outcome"] == "forfeit"


@pytest.mark.parametrize("rules", ["mcr", "classical"])
def test_dealt_flowers_may_wait_for_easts_opening_kong(rules):
    script = "E draw 1z; E concealed_kong 1z; E draw 2z; S flower 1f; S draw 3z; E discard 2z"
    assert verdict_of(script, rules, E="111z", S="1f")["status"] == "incomplete"
