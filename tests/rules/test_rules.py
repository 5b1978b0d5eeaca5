import pickle

import pytest

from replay.rules import parse_toml, preset_names, resolve, shortest_spec, to_toml
from scoring import InputError

CLUB = {
    "extends": "classical-dutch",
    "name": "Club",
    "scoring": {"limit": 500, "patterns": {"seven-pairs": {"points": 250, "name": "Twins"}}},
    "concealed_discard": {"per_player": 2, "payout": 0.25},
}


@pytest.mark.parametrize(
    ("preset", "system", "win", "per_player"),
    [
        ("four-seas", "zung-jung", "seat-order", 1),
        ("zung-jung", "zung-jung", "seat-order", 0),
        ("mcr", "mcr", "seat-order", 0),
        ("botzone", "mcr", "seat-order", 0),
        ("classical", "classical", "seat-order", 0),
        ("classical-xmj", "classical", "seat-order", 0),
        ("classical-dmjl", "classical", "seat-order", 0),
        ("classical-french", "classical", "limit-hand", 0),
        ("classical-dutch", "classical", "set-value", 0),
        ("classical-australian", "classical", "set-value", 0),
    ],
)
def test_presets(preset, system, win, per_player):
    rules = resolve(preset)
    assert rules.name == preset
    assert rules.description
    assert rules.scoring.system == system
    assert rules.claims.win == win
    assert rules.concealed_discard.per_player == per_player


def test_an_object_extends_four_seas_and_settings_go_on_top():
    rules = resolve({"claims": {"win": "best-hand"}}, ["scoring.minimum=5", "claims.win=set-value"])
    assert rules.concealed_discard.per_player == 1
    assert (rules.claims.win, rules.scoring.minimum, rules.name) == ("set-value", 5, "four-seas*")


def test_another_system_drops_the_inherited_patterns_but_keeps_the_payments():
    rules = resolve("classical-xmj", ["scoring.system=declared"])
    assert rules.scoring.patterns == {}
    assert rules.payments.scheme == "classical"


@pytest.mark.parametrize(
    ("spec", "settings", "words"),
    [
        ("four-sees", [], ["'four-sees'", "'four-seas'"]),
        ({"extends": "mrc"}, [], ["rules.extends", "'mcr'"]),
        ({"claim": {}}, [], ["'claim'", "'claims'"]),
        ({"minimum": 5}, [], ["'scoring.minimum'"]),
        ({"claims": {"winn": "x"}}, [], ["rules.claims", "'win'"]),
        ({"claims": {"win": "best"}}, [], ["rules.claims.win", "'best-hand'"]),
        ({"scoring": {"patterns": {"pure-one-suite": 1}}}, [], ["patterns", "'pure-one-suit'"]),
        ({"scoring": {"minimum": True}}, [], ["scoring.minimum", "whole number"]),
        ({"scoring": {"minimum": -1}}, [], ["scoring.minimum", "from 0"]),
        ({"concealed_discard": {"payout": float("nan")}}, [], ["payout", "0 to 1"]),
        ({"claims": 3}, [], ["rules.claims", "table"]),
        (["mcr"], [], ["a preset's name or an object"]),
        ("mcr", ["claims.win"], ["key=value"]),
        ("mcr", ["claims.winners_settle=maybe"], ["claims.winners_settle", "true or false"]),
    ],
)
def test_a_mistake_is_named_with_the_nearest_valid_choice(spec, settings, words):
    with pytest.raises(InputError) as raised:
        resolve(spec, settings)
    assert raised.value.code == "bad-rules"
    assert [word for word in words if word not in str(raised.value)] == []


def test_errors_cross_between_processes():
    with pytest.raises(InputError) as raised:
        resolve({"claims": {"win": "best"}})
    assert pickle.loads(pickle.dumps(raised.value)).to_json() == raised.value.to_json()


@pytest.mark.parametrize("spec", [*preset_names(), CLUB, {"extends": "mcr", "name": "four-seas"}])
def test_rules_survive_being_written_out(spec):
    rules = resolve(spec)
    assert resolve(rules.to_json()) == rules
    assert resolve(parse_toml(to_toml(shortest_spec(rules)))) == rules


def test_the_shortest_spec_has_only_the_changes():
    assert shortest_spec(resolve("botzone")) == "botzone"
    changed = resolve("zung-jung", ["claims.win=best-hand"])
    assert shortest_spec(changed) == {"extends": "zung-jung", "claims": {"win": "best-hand"}}
