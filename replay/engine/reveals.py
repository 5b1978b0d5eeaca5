"""Whether the turning of face-down tiles, and the drawn hand that may follow, are legal."""

from replay.engine.foul import Foul
from replay.engine.table import Discard, Table
from replay.events import Event
from replay.words import SEAT_NAMES, tile_words
from scoring.messages import Message


def check_reveal(table: Table, event: Event) -> None:
    name = SEAT_NAMES[event.seat]
    if not table.has_run_out():
        message = Message(
            "{seat} revealed a tile, but play had not run out: {still}.",
            seat=name,
            still=_still_to_come(table),
        )
        raise Foul("reveal-early", message)
    waiting = table.face_down()
    if waiting and waiting[0].seat != event.seat:
        message = Message(
            "{seat} revealed a tile, but tiles turn in the order concealed, and {next} was next.",
            seat=name,
            next=SEAT_NAMES[waiting[0].seat],
        )
        raise Foul("reveal-order", message)
    _check_is_among(waiting[:1], event)


def check_showing(table: Table, event: Event) -> None:
    """A reveal after the win, which may come in any order."""
    _check_is_among([d for d in table.face_down() if d.seat == event.seat], event)


def check_exhausted(table: Table, event: Event) -> None:
    if not table.has_run_out():
        message = Message(
            "The hand was declared drawn, but play had not run out: {still}.",
            still=_still_to_come(table),
        )
        raise Foul("early-exhaustion", message)
    if waiting := table.face_down():
        message = Message(
            "The hand was declared drawn, but {seat}'s face-down tile had to be revealed first.",
            seat=SEAT_NAMES[waiting[0].seat],
        )
        raise Foul("reveal-missing", message)


def _check_is_among(candidates: list[Discard], event: Event) -> None:
    name = SEAT_NAMES[event.seat]
    if not candidates:
        message = Message("{seat} revealed a tile, but had none face down.", seat=name)
        raise Foul("reveal-order", message)
    if all(discard.tile != event.tile for discard in candidates):
        message = Message(
            "{seat} revealed {tile}, but had concealed {concealed}.",
            seat=name,
            tile=tile_words(event.tile),
            concealed=[tile_words(discard.tile) for discard in candidates],
        )
        raise Foul("reveal-mismatch", message)


def _still_to_come(table: Table) -> Message:
    if table.wall.has(table.turn, "wall"):
        return Message("the wall still held {count} to draw", count=table.wall.live)
    return Message("the last discard had not been made")
