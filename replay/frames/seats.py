"""One seat's side of the table, with whatever the viewer may not see left out."""

from collections.abc import Iterable
from typing import Final

from replay.analysis.hindsight_sight import Wait, shows_concealed_kongs, waits_of
from replay.engine.table import Discard, Laid
from replay.events import NO_SEAT, NO_TILE
from replay.frames.ceremony import could_win_now, state_of
from replay.frames.steps import Step, number_of
from replay.verdict import Json
from scoring.messages import Message
from scoring.notation import TILE_CODES
from scoring.tiles import Seat, Tile

HIDDEN: Final = "back"
BURIED: Final = "buried"

_CALLS: Final = {
    "chow": Message("Chow"),
    "pung": Message("Pung"),
    "kong": Message("Kong"),
    "concealed_kong": Message("Kong"),
    "added_kong": Message("Kong"),
    "win": Message("Win"),
    "forfeit": Message("Forfeit"),
}


def seat_json(step: Step, seat: Seat) -> Json:
    table, is_open = step.table, step.sees(seat)
    held, drawn = sorted(table.hands[seat]), _drawn(step, seat)
    if drawn is not None:
        held.remove(drawn)
    # A bad deal may be any number of any tiles, which no scorer should be asked about.
    has_waits = is_open and all(fault.code != "bad-deal" for fault in step.verdict.violations)
    return {
        "hand": faces(held) if is_open else [HIDDEN] * len(held),
        "drawn": _apart(step, seat, drawn),
        "melds": [_meld(step, seat, laid) for laid in table.laid[seat]],
        "flowers": faces(table.bonus[seat]),
        "river": [
            _river_tile(step, discard)
            for discard in table.discards
            if discard.seat == seat and discard.melded_by is None
        ],
        "concealment": _concealment(step, seat),
        "call": _call(step, seat),
        "waits": waits_json(waits_of(table, seat, drawn)) if has_waits else None,
    }


def faces(tiles: Iterable[Tile]) -> list[str]:
    return [TILE_CODES[tile] for tile in tiles]


def waits_json(waits: Iterable[Wait]) -> list[Json]:
    return [
        {
            "face": TILE_CODES[wait.tile],
            "left": wait.unseen,
            "value": wait.value,
            "short": not wait.meets_minimum,
        }
        for wait in waits
    ]


def _drawn(step: Step, seat: Seat) -> Tile | None:
    table, event = step.table, step.event
    if event and step.action == "draw" and event.seat == seat:
        return event.tile
    is_to_play = seat == table.turn and table.drawer == NO_SEAT and table.drawn != NO_TILE
    return table.drawn if is_to_play and table.drawn in table.hands[seat] else None


def _apart(step: Step, seat: Seat, drawn: Tile | None) -> Json | None:
    """The tile beside the hand: the one drawn, or one robbed from a kong, which is in no river."""
    is_winner = bool(step.wins) and step.wins[0].seat == seat
    offer = step.table.offer
    if is_winner and offer and offer.source in ("added_kong", "concealed_kong"):
        drawn = offer.tile
    if drawn is None:
        return None
    face = TILE_CODES[drawn] if step.sees(seat) else HIDDEN
    return {"face": face, "state": "winning" if is_winner else None}


def _meld(step: Step, seat: Seat, laid: Laid) -> list[Json]:
    """From its owner's left to right, with the claimed tile turned on its source's side."""
    tiles = list(laid.meld.tiles)
    if laid.supplier is None or laid.claimed is None:
        is_shown = step.sees(seat) or shows_concealed_kongs(step.table.rules)
        middle = TILE_CODES[tiles[0]] if is_shown else HIDDEN
        return [{"face": face} for face in (HIDDEN, middle, middle, HIDDEN)]
    turned = [laid.claimed] * (2 if laid.meld.kind == "added_kong" else 1)
    for tile in turned:
        tiles.remove(tile)
    row: list[Json] = [{"face": face} for face in faces(tiles)]
    place = {3: 0, 2: 1, 1: len(row)}[(laid.supplier - seat) % 4]
    row[place:place] = [{"face": face, "turned": True} for face in faces(turned)]
    return row


def _river_tile(step: Step, discard: Discard) -> Json:
    table = step.table
    tile: Json = {"face": TILE_CODES[discard.tile]}
    is_new = step.action in ("discard", "conceal") and discard is table.discards[-1]
    if is_new or discard is step.turned:
        tile["new"] = True
    if discard.concealed:
        tile |= {"number": number_of(table, discard), "state": state_of(step, discard)}
        if not discard.concealed.shown:
            tile["face"] = BURIED
    elif discard is table.offer:
        tile["state"] = "winning" if step.wins else "latest"
    return tile


def _concealment(step: Step, seat: Seat) -> Json | None:
    table, allowed = step.table, step.table.rules.concealed_discard.per_player
    if not allowed:
        return None
    left = table.concealments_left(seat)
    if not left:
        return {"state": "used", "text": Message("used")}
    is_to_play = seat == table.turn and table.drawer == NO_SEAT
    has_played = any(d.seat == seat and d.source == "last_discard" for d in table.discards[-4:])
    if has_played or (is_to_play and table.wall.is_last_turn(seat)):
        return {"state": "barred", "text": Message("barred: last discard")}
    text = Message("unused") if allowed == 1 else Message("{count} unused", count=left)
    return {"state": "unused", "text": text}


def _call(step: Step, seat: Seat) -> Json | None:
    """What this seat is heard to say."""
    event = step.event
    if step.kind == "end" and any(v.seat == seat for v in step.verdict.violations):
        return {"kind": "fault", "text": Message("Fault")}
    if any(win.seat == seat for win in step.wins):
        return {"kind": "win", "text": _CALLS["win"]}
    if event and event.seat == seat and step.action in _CALLS:
        return {"kind": "win" if event.type == "win" else "call", "text": _CALLS[event.type]}
    rivals = step.contest.claims if step.contest and step.action else ()
    if beaten := [claim.call for claim in rivals if claim.seat == seat]:
        return {"kind": "beaten", "text": _CALLS[beaten[0]]}
    calls = [claim.call for claim in step.claims if claim.seat == seat]
    if calls and step.action == "claim":
        return {"kind": "claim", "text": Message("{call}?", call=_CALLS[calls[-1]])}
    if seat in could_win_now(step):
        return {"kind": "claim", "text": Message("Can win")}
    return None
