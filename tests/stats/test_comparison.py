"""Ruling on declared claims again. Zung Jung pays a winner 3 x value: the discarder all but 25s."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from replay.cli import main
from tests.support.collection import CHOW, PAIR, RIVALS, THREE_CLAIMS, collection, record, upload

DATA = collection()


def command(data, *flags, **options):
    for key, value in options.items():
        flags += (f"--compare-{key.replace('_', '-')}", value)
    return (
        CliRunner().invoke(main, ["stats", "-", *flags], input=data, catch_exceptions=False).stdout
    )


@pytest.fixture(params=["command", "route"])
def compared(request):
    def compare(data, **options):
        if request.param == "command":
            return json.loads(command(data, "--json", **options))["reports"][0]["comparison"]
        client = request.getfixturevalue("client")
        query = {"game": upload(client, data)["id"], **options}
        return client.get("/api/v1/stats/compare", query_string=query).json

    return compare


def results(comparison, time):
    return [
        ("".join(change[time]["winners"]), list(change[time]["payments"].values()))
        for change in comparison["changes"]
    ]


@pytest.mark.parametrize(
    ("options", "after"),
    [
        ({"win": "seat-order"}, []),
        ({"win": "set-value"}, [("W", [-15, -15, 45, -15])]),
        ({"win": "set-value", "set_order": "pair-pung-chow"}, [("N", [-40, -25, -25, 90])]),
        ({"win": "multiple-winners"}, [("SWN", [-10 - 15 - 40, 10, 15, 40])]),
        # South pays West 5 and North 20, and West pays North 15.
        ({"win": "multiple-winners", "winners_settle": "true"}, [("SWN", [-65, -15, 5, 75])]),
    ],
)
def test_three_claims(compared, options, after):
    comparison = compared(DATA, **options)
    assert results(comparison, "after") == after
    assert results(comparison, "before") == [("S", [-10, 30, -10, -10])] * len(after)
    assert comparison["with_rival_wins"] == 1
    assert (comparison["changed"]["count"], comparison["changed"]["out_of"]) == (len(after), 8)


def test_a_new_winner_on_a_revealed_tile_gets_the_share(compared):
    script = "E bury 6p; idle 0; E reveal 6p; N claim win; S win"
    comparison = compared(record(script, S=CHOW, N=PAIR), win="best-hand")
    assert results(comparison, "after") == [("N", [-20, -12.5, -12.5, 45])]


def test_immunity_follows_the_new_winner(compared):
    """North has just let East's 6p go by, so East answers for South's."""
    script = "idle 66; E throw 6p; S throw 6p; N claim win; W win"
    comparison = compared(record(script, W=CHOW, N=PAIR), win="best-hand")
    assert results(comparison, "after") == [("N", [-40, -25, -25, 90])]


def test_one_winner_of_several_and_a_change_of_payments_alone(compared):
    rules = {"claims": {"win": "multiple-winners"}}
    data = record(THREE_CLAIMS + "; W win; N win", rules=rules, **RIVALS)
    assert results(compared(data, win="seat-order"), "after") == [("S", [-10, 30, -10, -10])]
    (change,) = compared(data, winners_settle="true")["changes"]
    assert not change["winner_changes"]


def test_thirteen_orphans_first(compared):
    deal = {"S": "23m456789p23499s", "W": "9m19p19s12345677z"}
    data = record("idle 66; E throw 1m; W claim win; S win", **deal)
    after = results(compared(data, thirteen_orphans_first="true"), "after")
    assert after == [("W", [-430, -25, 480, -25])]


def test_where_losers_score_the_result_is_that_of_a_table_with_the_other_option(compared, client):
    deal = {"S": CHOW, "W": RIVALS["W"]}
    claims = "E throw 1z; idle E; E throw 6p; S claim win; W claim win; "
    other_table = record(claims + "W win", rules="classical-dutch", **deal)
    (verdict,) = client.post("/api/v1/verify", data=other_table).json["hands"]
    assert len(verdict["losers"]) == 3
    comparison = compared(record(claims + "S win", rules="classical", **deal), win="set-value")
    assert results(comparison, "after") == [("W", list(verdict["payments"].values()))]


@pytest.mark.parametrize(("value", "after"), [("=30", [("N", [-40, -25, -25, 90])]), ("", [])])
def test_a_declared_rival_needs_a_value(compared, value, after):
    script = f"idle 66; E throw 6p; N claim win {value}; S win =10"
    data = record(script, rules={"scoring": {"system": "declared"}}, S=CHOW, N=PAIR)
    comparison = compared(data, win="best-hand")
    assert results(comparison, "after") == after
    assert comparison["undecided"] == (not after)


def test_the_table_and_the_csv_list_the_changes():
    table = " ".join(command(DATA, win="set-value").split())
    assert "claims.win: seat-order -> set-value" in table
    assert "hand 5 before S seat-order E -10 S +30 W -10 N -10 after W set-value E -15" in table
    rows = csv.DictReader(io.StringIO(command(DATA, "--csv", win="set-value")))
    found = [(row["hand"], row["after_winners"], row["after_payment_W"]) for row in rows]
    assert found == [("5", "W", "45"), ("13", "W", "45")]
