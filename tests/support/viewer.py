"""Hands for the viewer's tests, and ways to judge and to store them."""

from dataclasses import replace

from replay import formats
from replay.conformance.staging import stage
from replay.engine import judge_entry
from replay.examples import EXAMPLES
from replay.record import Entry, Place
from replay.rules import resolve

NAMES = ("Plum", "Orchid", "Bamboo", "Aster")
FLUSH = "1123345678999m"
"""Zung Jung's 140 on 2m: Pure One-Suit 80, Nine-Tile Straight 40, Two Identical Sequences 10,
All Sequences 5 and Concealed Hand 5."""


def example(name):
    return next(one for one in EXAMPLES if one.id == name).read_bytes()


def staged(script, rules="four-seas", players=NAMES, **deal):
    return Entry(replace(stage(script, resolve(rules), **deal), players=players), Place(), rules)


def judged(script, rules="four-seas", **deal):
    return judge_entry(staged(script, rules, **deal))


def judged_log(log):
    """The first hand of a file."""
    return judge_entry(next(iter(formats.read(log))))


def log_of(*entries):
    return "".join(formats.write_json(entries)).encode()


def store(client, log):
    """The path of the stored game, as in `/games/ID`."""
    answer = client.post("/api/v1/games", data=log)
    assert answer.status_code == 201, answer.text
    return f"/games/{answer.json['id']}"


def crowded():
    """Eight flowers and four kongs before East, three melds before West, and the longest rivers."""
    flowers = "; ".join(f"E draw {n}f; E flower {n}f" for n in range(1, 9))
    script = f"""{flowers}; E draw 1z; E concealed_kong 1z; E throw 9s;
        S throw 2z; E kong 2z; E throw 9s; S draw 8p; S discard 8p; W throw 3z; E kong 3z;
        E throw 9s; S throw 2p; W chow 123p; W discard 1m; N throw 4z; E kong 4z; E throw 5p;
        W pung 5p; W discard 2m; N throw 7p; W pung 7p; W discard 3m; N bury 9p; E bury 8s;
        S bury 7s; W draw 7p; W added_kong 7p; W bury 6s; idle 0;
        N reveal 9p; E reveal 8s; S reveal 7s; W reveal 6s; exhausted"""
    rules = {"extends": "mcr", "concealed_discard": {"per_player": 1}}
    return staged(script, rules, E="111222333444z5z", W="123m135577p")
