"""A small collection whose statistics can be worked out by eye."""

from replay.conformance.staging import stage
from replay.formats import write_json
from replay.record import Entry, Place
from replay.rules import resolve

TABLE = ("Ann", "Bo", "Cy", "Di")
TURNED = ("Bo", "Cy", "Di", "Ann")

# On 7m: Pure One-Suit 80, Nine-Tile Straight 40 and Concealed Hand 5.
FLUSH = "1112345689999m"
# On 6p: All Sequences and Concealed Hand, 10; Value Honor and Concealed Hand, 15; Seven Pairs, 30.
CHOW, PUNG, PAIR = "345789m45p23499s", "123m66p12388s555z", "1166m6p5577s3366z"
THREE_CLAIMS = "idle 66; E throw 6p; N claim win; S claim win; W claim win; S win"
RIVALS = {"S": CHOW, "W": PUNG, "N": PAIR}


def record(script, players=TABLE, rules="four-seas", **deal):
    hand = stage(script, resolve(rules), **deal)
    hand.players = players
    return "".join(write_json([Entry(hand, Place(), rules)]))


def silver_lining(players=TABLE, rules="four-seas"):
    return record("E bury 7m; idle 0; E reveal 7m; S win", players, rules, S=FLUSH)


def collection():
    """With each hand, what Ann, Bo, Cy and Di gain. There are 70 draws, so 54 left is turn 5."""
    second_reveal = (
        "idle W; W bury 1z; N bury 7m; E bury 2z; idle 0; W reveal 1z; N reveal 7m; S win;"
        "E reveal 2z"
    )
    pung_over_chow = "E throw 6p; S claim chow 456p; W pung 6p; W discard 1m; idle 0; exhausted"
    hands = [
        silver_lining(),  # 1: -162.5, 187.5, -12.5, -12.5
        record(second_reveal, TURNED, S=FLUSH),  # 2: -162.5, -12.5, 187.5, -12.5
        record("idle 54; E bury 1z; idle 0; E reveal 1z; exhausted"),  # 3
        record(pung_over_chow, S="45p", W="1m66p"),  # 4
        record(THREE_CLAIMS, **RIVALS),  # 5: -10, 30, -10, -10
        # 6, a self-draw under the same rules by another name: -10, 30, -10, -10
        record("E bury 1z; S draw 6p; S win", rules={"name": "Club"}, S=CHOW),
        # 7, misscored, and with a void claim: 90, -40, -25, -25
        record("idle 66; E throw 6p; S claim win; N win =5", TURNED, N=PAIR),
        record("E throw 1z; S forfeit"),  # 8
        silver_lining(("Eve", "Fay", "Gus", "Hal")),  # 9, a duplicate
        record("E bury 1z; idle E; E bury 2z"),  # 10, illegal
        record("E throw 1z"),  # 11, incomplete
        '{"hands": [{"deal": {}, "events": []}]}\n',  # 12, unreadable
        record(THREE_CLAIMS, rules="zung-jung", **RIVALS),  # 13, under other rules
    ]
    return "".join(hands).encode()


def upload(client, data, **query):
    answer = client.post("/api/v1/games", data=data, query_string=query)
    assert answer.status_code in (201, 202), answer.text
    return answer.json


def figures_in(report):
    """By id, the players' included."""
    of_players = [p[key] for p in report["players"] for key in ("wins", "deal_ins", "net_per_hand")]
    return {figure["id"]: figure for figure in (*report["figures"], *of_players)}
