"""The constructed collection's figures, worked out here, against the command, route and page."""

import csv
import io
import json
import re
from html import unescape
from math import sqrt
from statistics import fmean, stdev
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner

from replay.cli import main
from tests.support.collection import collection, figures_in, record, silver_lining, upload

DATA = collection()

# Count, denominator, and the hands behind the count.
RATES = {
    "ordinary-win": (3, 8, [5, 6, 7]),
    "silver-lining": (2, 8, [1, 2]),
    "drawn-before-reveals": (4, 8, [1, 2, 3, 4]),
    "drawn": (2, 8, [3, 4]),
    "forfeit": (1, 8, [8]),
    "value:10-14": (2, 5, [5, 6]),
    "value:15-19": (0, 5, []),
    "value:20-29": (0, 5, []),
    "value:30-39": (1, 5, [7]),
    "value:40-59": (0, 5, []),
    "value:60-79": (0, 5, []),
    "value:80-119": (0, 5, []),
    "value:120-159": (2, 5, [1, 2]),
    "pattern:concealed-hand": (4, 5, [1, 2, 5, 6]),
    "pattern:all-sequences": (2, 5, [5, 6]),
    "pattern:pure-one-suit": (2, 5, [1, 2]),
    "pattern:nine-tile-straight": (2, 5, [1, 2]),
    "pattern:silver-lining": (2, 5, [1, 2]),
    "pattern:seven-pairs": (1, 5, [7]),
    "silver-lining-pattern:concealed-hand": (2, 2, [1, 2]),
    "silver-lining-pattern:pure-one-suit": (2, 2, [1, 2]),
    "silver-lining-pattern:nine-tile-straight": (2, 2, [1, 2]),
    "with-concealed": (4, 8, [1, 2, 3, 6]),
    "revealed": (4, 6, [1, 2, 3]),
    "dealt-in": (2, 6, [1, 2]),
    "revealed-dealt-in": (2, 4, [1, 2]),
    "turn:1-3": (5, 6, [1, 2, 6]),
    "turn:4-6": (1, 6, [3]),
    "turn-dealt-in:1-3": (2, 5, [1, 2]),
    "turn-dealt-in:4-6": (0, 1, []),
    **{f"turn:{band}": (0, 6, []) for band in ("7-9", "10-12", "13-15", "16-up")},
    **{f"turn-dealt-in:{band}": (0, 0, []) for band in ("7-9", "10-12", "13-15", "16-up")},
    "with-contest": (3, 8, [4, 5, 7]),
    "with-rival-wins": (1, 8, [5]),
    "link:valid-claim": (1, 3, [7]),
    "link:call-rank": (1, 3, [4]),
    "link:seat-order": (1, 3, [5]),
    "player-wins:Ann": (1, 8, [7]),
    "player-wins:Bo": (3, 8, [1, 5, 6]),
    "player-wins:Cy": (1, 8, [2]),
    "player-wins:Di": (0, 8, []),
    "player-deal-ins:Ann": (3, 8, [1, 2, 5]),
    "player-deal-ins:Bo": (1, 8, [7]),
    "player-deal-ins:Cy": (0, 8, []),
    "player-deal-ins:Di": (0, 8, []),
}
ALL = [1, 2, 3, 4, 5, 6, 7, 8]
MEANS = {
    "mean-value": ([125, 125, 10, 10, 30], [1, 2, 5, 6, 7]),
    "mean-value:ordinary": ([10, 10, 30], [5, 6, 7]),
    "mean-value:silver-lining": ([125, 125], [1, 2]),
    "mean-turn": ([1, 1, 1, 2, 5, 1], [1, 2, 3, 6]),
    "player-net:Ann": ([-162.5, -162.5, 0, 0, -10, -10, 90, 0], ALL),
    "player-net:Bo": ([187.5, -12.5, 0, 0, 30, 30, -40, 0], ALL),
    "player-net:Cy": ([-12.5, 187.5, 0, 0, -10, -10, -25, 0], ALL),
    "player-net:Di": ([-12.5, -12.5, 0, 0, -10, -10, -25, 0], ALL),
}
LEFT_OUT = {"duplicate": [9], "illegal": [10], "incomplete": [11], "unreadable": [12]}
STUDENT = {2: 12.706, 3: 4.303, 5: 2.776, 6: 2.571, 8: 2.365}
"""From a printed table, by the number of values."""


def wilson(count, total):
    """The rates whose score test just accepts the count: the roots of a quadratic."""
    k, seen = 1.959964**2 / total, count / total
    a, b, c = 1 + k, -(2 * seen + k), seen**2
    return [(-b + sign * sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (-1, 1)]


def stats(*arguments, data=DATA):
    return CliRunner().invoke(main, ["stats", "-", *arguments], input=data, catch_exceptions=False)


@pytest.fixture
def answer(client):
    upload(client, DATA, public="true")
    return client.get("/api/v1/stats").json


@pytest.fixture(params=["command", "route"])
def document(request):
    if request.param == "route":
        return request.getfixturevalue("answer")
    return json.loads(stats("--json").stdout)


def test_every_figure_is_as_worked_out(document):
    report = document["reports"][0]
    figures = figures_in(report)
    assert figures.keys() == RATES.keys() | MEANS.keys()
    for figure_id, (count, total, _) in RATES.items():
        expected = [count / total, *wilson(count, total)] if total else [None] * 3
        found = [figures[figure_id][key] for key in ("count", "out_of", "estimate", "low", "high")]
        assert found == pytest.approx([count, total, *expected], abs=1e-5), figure_id
    for figure_id, (values, _) in MEANS.items():
        mean, margin = fmean(values), STUDENT[len(values)] * stdev(values) / sqrt(len(values))
        found = [figures[figure_id][key] for key in ("count", "estimate", "low", "high")]
        expected = [len(values), mean, mean - margin, mean + margin]
        assert found == pytest.approx(expected, abs=0.02), figure_id
    nets = [(player["name"], player["net"]) for player in report["players"]]
    assert nets == [("Bo", 195), ("Cy", 130), ("Di", -70), ("Ann", -255)]

    assert document["hands"] == 13
    left_out = [(figure["id"], figure["count"]) for figure in document["left_out"]]
    assert left_out == [(f"left-out:{why}", 1) for why in LEFT_OUT]
    rule_sets = [(found["name"], found["hands"]) for found in document["rule_sets"]]
    assert rule_sets == [("four-seas", 8), ("zung-jung", 1)]


def test_every_figure_lists_its_hands(client, answer):
    figures = figures_in(answer["reports"][0]) | {f["id"]: f for f in answer["left_out"]}
    expected = {key: known[-1] for key, known in (RATES | MEANS).items()}
    expected |= {f"left-out:{why}": hands for why, hands in LEFT_OUT.items()}
    listed = {
        key: [hand["number"] for hand in client.get(figure["hands_url"]).json["hands"]]
        for key, figure in figures.items()
    }
    assert listed == expected


@pytest.mark.parametrize(
    ("figure", "number", "event"),
    [
        ("silver-lining", 2, {"type": "win", "seat": "S"}),
        ("dealt-in", 2, {"type": "reveal", "seat": "N", "tile": "7m"}),
        ("turn:4-6", 3, {"type": "conceal", "seat": "E", "tile": "1z"}),
        ("link:call-rank", 4, {"type": "pung", "seat": "W", "tile": "6p"}),
        ("left-out:illegal", 10, {"type": "conceal", "seat": "E", "tile": "2z"}),
    ],
)
def test_a_replay_opens_just_after_the_event_that_matters(client, answer, figure, number, event):
    hands = client.get("/api/v1/stats/hands", query_string={"figure": figure}).json["hands"]
    query = parse_qs(urlsplit(hands[-1]["url"]).query)
    assert query["hand"] == [str(number)]
    text = re.findall(rb'\{"format".*?(?=\{"format"|\Z)', DATA, re.DOTALL)[number - 1]
    assert json.loads(text)["hands"][0]["events"][int(query["step"][0]) - 1] == event


def test_the_page_shows_the_same_figures(client, answer):
    html = client.get("/stats").text

    def shown(figure_id):
        pattern = rf'<(tr|td) [^>]*data-figure="{re.escape(figure_id)}">(.*?)</\1>'
        cell = re.sub(r"<[^>]+>", " ", re.search(pattern, html, re.DOTALL)[2])
        return " ".join(unescape(cell).split())

    for figure_id, (count, total, _) in RATES.items():
        if total:
            low, high = (abs(end) for end in wilson(count, total))
            assert shown(figure_id).endswith(f"{count / total:.1%} {low:.1%} to {high:.1%}")
        counts = f"{count} · " if figure_id.startswith("player-") else f" {count} of {total} "
        assert counts in shown(figure_id)
    assert shown("mean-value") == "All wins mean of 5 60.0 −14.4 to 134.4"


def test_the_table_and_the_csv_show_the_same_figures():
    table = " ".join(stats().stdout.split())
    assert "13 hands, 9 counted" in table
    assert "Silver Lining 25.0% (7.1% to 59.1%) 2 of 8" in table
    assert "Bo 8 3 37.5% (13.7% to 69.4%) 1 12.5% (2.2% to 47.1%) +195 24.4" in table

    rows = csv.DictReader(io.StringIO(stats("--csv").stdout.removeprefix("\ufeff")))
    rows = {row["id"]: row for row in rows if row["rules"] == "four-seas"}
    for figure_id, (count, total, _) in RATES.items():
        assert (rows[figure_id]["count"], rows[figure_id]["out_of"]) == (str(count), str(total))
    assert rows["player-total:Ann"]["estimate"] == "-255"


def test_a_players_figures_are_their_own_wins_and_tiles_in_the_hands_they_sat_in(client, answer):
    by_route = client.get("/api/v1/stats?player= ＡＮＮ").json
    for document in (by_route, json.loads(stats("--json", "--player", "ann").stdout)):
        found = {
            k: (f["count"], f["out_of"]) for k, f in figures_in(document["reports"][0]).items()
        }
        assert document["hands"] == 11
        assert found["silver-lining"] == (2, 8)
        assert found["pattern:seven-pairs"] == (1, 1)
        assert "pattern:pure-one-suit" not in found
        assert found["dealt-in"] == (2, 4)
        assert found["link:valid-claim"] == (1, 1)
    url = figures_in(by_route["reports"][0])["mean-value"]["hands_url"]
    assert [hand["number"] for hand in client.get(url).json["hands"]] == [7]


def test_another_rule_set_is_chosen_by_name_or_id(client, answer):
    for wanted in ("zung-jung", answer["rule_sets"][1]["id"]):
        (by_route,) = client.get(f"/api/v1/stats?rule_set={wanted}").json["reports"]
        (by_command,) = json.loads(stats("--json", "--rule-set", wanted).stdout)["reports"]
        for figures in map(figures_in, (by_route, by_command)):
            assert figures["ordinary-win"]["out_of"] == 1
            assert (figures["mean-value"]["estimate"], figures["mean-value"]["low"]) == (10, None)
            assert not figures.keys() & {"silver-lining", "dealt-in"}
    assert client.get("/api/v1/stats?rule_set=mcr").json["reports"] == []


def test_any_number_of_processes_gives_the_same():
    draws = [record(f"E throw {rank}m; S forfeit") for rank in range(1, 10)]
    data = DATA + "".join(draws * 25).encode() + DATA
    one, two = (stats("--json", "-j", processes, data=data).stdout for processes in "12")
    assert one == two
    assert json.loads(one)["left_out"][0]["count"] == 1 + 9 * 24 + 10


def test_names_stay_text_everywhere(client):
    names = ("=1+1", "<b>x</b> & y: z", "\x1b[31m红", "007")
    data = silver_lining(names).encode()
    rows = csv.DictReader(io.StringIO(stats("--csv", data=data).stdout))
    assert {row["player"] for row in rows} == {"", "'=1+1", names[1], "\\x1b[31m红", "'007"}
    assert "\\x1b[31m红" in stats(data=data).stdout

    upload(client, data, public="true", title="<b>title</b>")
    for path in ("/stats", "/stats/hands"):
        query = {"figure": f"player-wins:{names[1]}", "player": names[1]}
        html = client.get(path, query_string=query).text
        assert "&lt;b&gt;x&lt;/b&gt; &amp; y: z" in html
        assert "<b>x" not in html
        assert "<b>title" not in html


def test_unreadable_input_is_named_and_the_rest_counted(tmp_path):
    missing = str(tmp_path / "missing.json")
    some = stats(missing)
    assert some.exit_code == 0
    assert missing in some.stderr
    assert "hand 12" in some.stderr
    nothing = stats(data=b"not a log")
    assert (nothing.exit_code, nothing.stdout) == (2, "")
    assert "unreadable" in nothing.stderr
