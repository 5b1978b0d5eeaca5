"""Entries as our JSON record."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Final

from replay.events import Event
from replay.formats.record_events import event_fields
from replay.formats.record_header import FORMAT
from replay.record import Entry, HandRecord
from scoring.notation import SEAT_CODES, format_tiles
from scoring.tiles import EAST

_HANDS_IN_DOCUMENT: Final = 256


def write_json(entries: Iterable[Entry]) -> Iterator[str]:
    """One document a line. Neighbours with the same title and rules share one.

    Unreadable entries have nothing to write, and are left out.
    """
    header, hands = "", list[str]()
    for entry in entries:
        if not isinstance(entry.hand, HandRecord):
            continue
        own = _dumps(_present({"format": FORMAT, "title": entry.title, "rules": entry.rules}))
        if hands and (own != header or len(hands) == _HANDS_IN_DOCUMENT):
            yield _document(header, hands)
            hands = []
        header = own
        hands.append(_hand(entry.hand))
    if hands:
        yield _document(header, hands)


def _document(header: str, hands: list[str]) -> str:
    return f'{header[:-1]},"hands":[{",".join(hands)}]}}\n'


def _hand(hand: HandRecord) -> str:
    walls = [format_tiles(wall) for wall in hand.wall or ()]
    before = {
        "id": hand.id,
        "prevalent": None if hand.prevalent == EAST else SEAT_CODES[hand.prevalent],
        "dealer_wins": hand.dealer_wins or None,
        "players": hand.players and _by_seat(hand.players),
        "deal": _by_seat(map(format_tiles, hand.deal)),
        "wall": walls[0] if len(walls) == 1 else _by_seat(walls) or None,
    }
    after = f',"payments":{_dumps(_by_seat(hand.payments))}' if hand.payments else ""
    events = ",".join(map(_event, hand.events))
    return f'{_dumps(_present(before))[:-1]},"events":[{events}]{after}}}'


@lru_cache(maxsize=8192)
def _event(event: Event) -> str:
    return _dumps(event_fields(event))


def _by_seat(values: Iterable[object]) -> dict[str, Any]:
    return _present(dict(zip(SEAT_CODES, values, strict=False)))


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _dumps(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return escape_unprintable(text)


def escape_unprintable(text: str) -> str:
    """JSON text with nothing that a terminal would obey or an editor take for a line end."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
