"""Each step in words: a headline, the tiles that it is about, and any further sentences."""

from typing import Final

from replay.events import NO_TILE, Event
from replay.frames.ceremony import could_win_now, state_of
from replay.frames.seats import BURIED, HIDDEN, faces
from replay.frames.steps import Step, number_of
from replay.verdict import Json, Win
from replay.words import CALL_NAMES, LINK_NAMES, SEAT_NAMES, TILE_NAMES, seat_names
from scoring.hand import Points
from scoring.messages import Message
from scoring.tiles import Tile

ROUND_NAMES: Final = (
    Message("East round"),
    Message("South round"),
    Message("West round"),
    Message("North round"),
)
_DEEDS: Final = {
    "draw": Message("{seat} draws {tiles}."),
    "flower": Message("{seat} sets aside {tiles}."),
    "discard": Message("{seat} discards {tiles}."),
    "conceal": Message("{seat} conceals {tiles} face down."),
    "chow": Message("{seat} chows {tiles}."),
    "pung": Message("{seat} pungs {tiles}."),
    "kong": Message("{seat} kongs {tiles}."),
    "concealed_kong": Message("{seat} declares a concealed kong of {tiles}."),
    "added_kong": Message("{seat} adds {tiles} to a pung."),
    "reveal": Message("{seat} reveals {tiles}."),
    "win": Message("{seat} wins."),
    "exhausted": Message("Play has run out with no winner."),
    "forfeit": Message("{seat} forfeits the hand."),
}
_HIDDEN_DEEDS: Final = {
    "draw": (Message("{seat} draws a tile."), HIDDEN),
    "conceal": (Message("{seat} conceals a tile face down."), BURIED),
    "concealed_kong": (Message("{seat} declares a concealed kong."), HIDDEN),
}


def narration_json(step: Step) -> Json:
    text, tiles = _headline(step)
    return {"text": text, "tiles": tiles, "more": _more(step)}


def deed(event: Event) -> Message:
    """What the log says, whether or not it is legal."""
    if event.call:
        return Message(
            "{seat} calls for a {call}.", seat=SEAT_NAMES[event.seat], call=CALL_NAMES[event.call]
        )
    tiles = [TILE_NAMES[tile] for tile in _tiles_of(event)]
    return Message(_DEEDS[event.type].template, seat=SEAT_NAMES[event.seat], tiles=tiles)


def signed(points: Points) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def _tiles_of(event: Event) -> tuple[Tile, ...]:
    return event.tiles or (() if event.tile == NO_TILE else (event.tile,))


def _headline(step: Step) -> tuple[Message, list[str]]:
    event, table = step.event, step.table
    if step.kind == "end":
        return _result(step), []
    if event is None:
        return Message("The tiles are dealt."), []
    name = SEAT_NAMES[event.seat]
    if step.turned:
        return _turning(step), faces([event.tile])
    if event.type == "win":
        win = next((win for win in step.wins if win.seat == event.seat), None)
        tile = table.offer.tile if table.offer else win and win.tile
        return _winning(step, event, tile), faces([] if tile is None else [tile])
    if event.type == "claim":
        return deed(event), faces([table.offer.tile] if table.offer else [])
    if event.type == "chow":
        return _chowing(step, event), faces(sorted(event.tiles))
    may_be_robbed = event.type == "concealed_kong" and table.offer
    if event.type in _HIDDEN_DEEDS and not step.knows(event.seat) and not may_be_robbed:
        text, face = _HIDDEN_DEEDS[event.type]
        return Message(text.template, seat=name), [face]
    return deed(event), faces(_tiles_of(event))


def _chowing(step: Step, event: Event) -> Message:
    return Message(
        "{seat} chows {tile}, making {run}.",
        seat=SEAT_NAMES[event.seat],
        tile=TILE_NAMES[step.table.discards[-1].tile],
        run="-".join(face[0] for face in faces(sorted(event.tiles))),
    )


def _turning(step: Step) -> Message:
    assert step.turned is not None
    values = {
        "number": number_of(step.table, step.turned),
        "count": len(step.table.concealed),
        "seat": SEAT_NAMES[step.turned.seat],
        "tile": TILE_NAMES[step.turned.tile],
    }
    if state_of(step, step.turned) == "shown":
        return Message("Face-down tile {number} is shown: {seat}'s {tile}.", **values)
    return Message("Reveal {number} of {count}: {seat}'s {tile}.", **values)


def _winning(step: Step, event: Event, tile: Tile | None) -> Message:
    offer = step.table.offer
    if tile is None:
        return deed(event)
    values = {"seat": SEAT_NAMES[event.seat], "tile": TILE_NAMES[tile]}
    if offer is None:
        return Message("{seat} wins by self-draw on {tile}.", **values)
    values["owner"] = SEAT_NAMES[offer.seat]
    if offer.source == "revealed":
        return Message("{seat} wins on {owner}'s revealed {tile}: a Silver Lining.", **values)
    if offer.source in ("added_kong", "concealed_kong"):
        return Message("{seat} wins by robbing {owner}'s kong of {tile}.", **values)
    return Message("{seat} wins on {owner}'s {tile}.", **values)


def _result(step: Step) -> Message:
    verdict = step.verdict
    winners = seat_names(win.seat for win in verdict.wins)
    if verdict.outcome == "silver-lining":
        return Message("Result: a Silver Lining for {seats}.", seats=winners)
    if verdict.outcome == "win":
        return Message("Result: a win for {seats}.", seats=winners)
    if verdict.outcome == "exhausted":
        return Message("Result: the hand is drawn.")
    if verdict.outcome == "forfeit":
        return Message("Result: the hand is forfeited.")
    if verdict.status == "incomplete":
        return Message("The log stops here, before the hand has ended.")
    if verdict.status == "unreadable":
        return Message("The log cannot be judged beyond this point.")
    return Message("The referee stops the hand here.")


def _more(step: Step) -> list[Message]:
    table, event, said = step.table, step.event, []
    if step.kind == "deal":
        said.append(Message("{round}. East plays first.", round=ROUND_NAMES[table.prevalent]))
    if step.action and step.contest and step.contest.granted and step.contest.settled_by:
        link = LINK_NAMES[step.contest.settled_by]
        said.append(Message("The tile was contested. Settled by: {link}.", link=link))
    if step.kind == "end":
        said += [_worth(win) for win in step.verdict.wins]
    if event and step.action:
        said += _about_event(step, event)
    return said + [
        Message("{seat} can win on it.", seat=SEAT_NAMES[seat]) for seat in could_win_now(step)
    ]


def _about_event(step: Step, event: Event) -> list[Message]:
    table = step.table
    if event.type == "win":
        return [_worth(win) for win in step.wins]
    if event.type == "claim" and step.sees(event.seat):
        notes = step.verdict.notes
        return [n.message for n in notes if (n.code, n.event) == ("void-claim", table.index - 1)]
    if event.type == "conceal":
        return [Message("Nobody may claim it unless play runs out.")]
    if event.type == "discard" and table.discards[-1].source == "last_discard":
        return [Message("This is the last discard.")]
    if event.type == "discard" and event.original_call:
        return [Message("It is made with an Original Call.")]
    if event.type == "forfeit" and event.reason:
        return [Message("The reason given: {reason}", reason=event.reason)]
    return []


def _worth(win: Win) -> Message:
    value = win.scored.score.value
    return Message("{seat}'s hand is worth {value}.", seat=SEAT_NAMES[win.seat], value=value)
