import re

import pytest

from tests.support.pages import EXAMPLE_LOGS, ILLEGAL, record, stored


def titles(client, query=""):
    return re.findall(r"<h2 id[^>]*><a[^>]*>([^<]*)", client.get(f"/library?{query}").text)


@pytest.fixture
def games(app, client):
    other = app.test_client()
    stored(other, record(players={"S": "张三"}), title="theirs, public", public="true")
    stored(other, record(), title="theirs, unlisted")
    stored(client, EXAMPLE_LOGS["three-way-claim"], title="mine")
    stored(client, ILLEGAL, title="mine, public", public="true", rules="zung-jung")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["mine, public", "mine", "theirs, public"]),
        ("scope=mine", ["mine, public", "mine"]),
        ("scope=public", ["mine, public", "theirs, public"]),
        ("player=张三", ["theirs, public"]),
        ("player=%25", []),
        ("rules=zung-jung", ["mine, public"]),
        ("status=legal", ["mine", "theirs, public"]),
        ("outcome=silver-lining", ["theirs, public"]),
        ("pattern=seven-pairs", ["mine"]),
        ("pattern=seven-pairs&outcome=silver-lining", []),
    ],
)
def test_scopes_and_filters(client, games, query, expected):
    assert titles(client, query) == expected


def test_a_new_visitor_sees_only_public_games(app, games):
    assert titles(app.test_client()) == ["mine, public", "theirs, public"]
    assert titles(app.test_client(), "scope=mine") == []


def test_pages_run_from_the_newest(client):
    for number in range(22):
        stored(client, record(title=str(number), events=[], payments=None))
    assert titles(client) == [str(number) for number in range(21, 1, -1)]
    assert titles(client, "page=2") == ["1", "0"]
