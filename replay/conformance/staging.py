"""Staging a whole hand from a short script of the moments that matter.

Steps are separated by semicolons:

    E draw 5m, S claim chow 345m, S win, exhausted    one event each
    S win =80            a recorded value
    E throw 5m           draw the tile and discard it
    E bury 5m            draw the tile and conceal it
    idle 3               draw and discard spare tiles until 3 draws are left
    idle W               the same, until it is West's draw
"""

from collections import Counter
from typing import cast

from replay.engine import Referee
from replay.events import CALLS, NO_TILE, Event, EventType
from replay.record import HandRecord
from replay.rules import Rules
from scoring.notation import SEAT_CODES, parse_seat, parse_tiles
from scoring.tiles import FIRST_BONUS, HAND_SIZE, Tile, full_set

_SHORTHAND = {"throw": ("draw", "discard"), "bury": ("draw", "conceal")}


def stage(script: str, rules: Rules, **deal: str) -> HandRecord:
    """`deal` gives tiles by seat. Hands of fewer than 13 are made up with scattered tiles."""
    steps = [step.split() for step in script.split(";") if step.strip()]
    written = [[] if words[0] == "idle" else _events(words) for words in steps]
    drawn = [event.tile for events in written for event in events if event.type == "draw"]
    hands = [parse_tiles(deal.get(seat, "")) for seat in SEAT_CODES]
    spare = _spare_tiles(rules, hands, drawn)
    for hand in hands:
        while len(hand) < HAND_SIZE:
            tile = next(t for t in reversed(spare) if t not in hand and t not in drawn)
            spare.remove(tile)
            hand.append(tile)
    events: list[Event] = []
    record = HandRecord(tuple(tuple(sorted(hand)) for hand in hands), events)
    for words, step in zip(steps, written, strict=True):
        events += step or _idle(record, rules, words[1], spare)
    return record


def _events(words: list[str]) -> list[Event]:
    if words == ["exhausted"]:
        return [Event("exhausted")]
    seat, kind, *rest = words
    call = next((call for call in CALLS if call in rest), None)
    value = next((int(word[1:]) for word in rest if word[0] == "="), None)
    tiles = parse_tiles("".join(word for word in rest if word[0].isdigit()))
    return [
        Event(
            cast(EventType, event_type),
            parse_seat(seat),
            tiles[0] if len(tiles) == 1 else NO_TILE,
            tuple(tiles) if len(tiles) > 1 else (),
            call,
            value,
            original_call="original_call" in rest,
            reason="time-out" if kind == "forfeit" else None,
        )
        for event_type in _SHORTHAND.get(kind, (kind,))
    ]


def _spare_tiles(rules: Rules, hands: list[list[Tile]], drawn: list[Tile]) -> list[Tile]:
    """What the script leaves over, with the tiles least likely to disturb it at the end."""
    left = Counter(full_set(rules.wall.bonus_tiles))
    left.subtract([*drawn, *(tile for hand in hands for tile in hand)])
    copies = [(copy, tile) for tile, count in left.items() for copy in range(count)]
    # A stride of 11 spreads neighbouring ranks apart.
    copies.sort(key=lambda c: (c[1] < FIRST_BONUS, c[1] not in drawn, c[0], c[1] * 11 % 42))
    return [tile for _, tile in copies]


def _idle(record: HandRecord, rules: Rules, until: str, spare: list[Tile]) -> list[Event]:
    referee = Referee(record, rules)
    for event in record.events:
        referee.apply(event)
    table, events = referee.table, []
    while not table.has_run_out():
        if table.wall.live <= int(until) if until.isdigit() else table.drawer == parse_seat(until):
            break
        seat, tile = table.drawer, spare.pop()
        for event in (Event("draw", seat, tile), Event("discard", seat, tile)):
            referee.apply(event)
            events.append(event)
    return events
