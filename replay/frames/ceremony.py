"""The face-down tiles in their order: how each stands, and what each player did at its reveal."""

from typing import Final, Literal

from replay.engine.table import Discard
from replay.frames.steps import Step
from replay.verdict import Json
from replay.words import SEAT_NAMES
from scoring.messages import Message
from scoring.notation import TILE_CODES
from scoring.tiles import Seat, seats_after

State = Literal["down", "offered", "passed", "won", "shown"]

_STATES: Final[dict[State, Message]] = {
    "down": Message("Face down"),
    "offered": Message("On offer for a win"),
    "passed": Message("Nobody won"),
    "won": Message("Silver Lining"),
    "shown": Message("Never reached"),
}


def ceremony_json(step: Step) -> list[Json]:
    return [_row(step, discard, number) for number, discard in enumerate(step.table.concealed, 1)]


def state_of(step: Step, discard: Discard) -> State:
    concealment, offer = discard.concealed, step.table.offer
    assert concealment is not None
    if concealment.revealed_at is None:
        return "shown" if concealment.shown else "down"
    if concealment.won_by:
        return "won"
    is_drawn = step.verdict.outcome == "exhausted" and (
        step.action == "exhausted" or step.kind == "end"
    )
    is_latest = offer is not None and offer.event == concealment.revealed_at
    return "offered" if is_latest and not is_drawn else "passed"


def could_win_now(step: Step) -> list[Seat]:
    """Those whom the viewer knows to be able to win on a tile that has just been turned."""
    if step.turned is None or state_of(step, step.turned) != "offered":
        return []
    return [seat for seat in step.able[step.table.index - 1] if step.sees(seat)]


def _row(step: Step, discard: Discard, number: int) -> Json:
    state = state_of(step, discard)
    is_known = state != "down" or step.knows(discard.seat)
    return {
        "number": number,
        "owner": Message("{seat}'s tile", seat=SEAT_NAMES[discard.seat]),
        "face": TILE_CODES[discard.tile] if is_known else None,
        "state": state,
        "text": _STATES[state],
        "answers": [] if state in ("down", "shown") else _answers(step, discard, state),
    }


def _answers(step: Step, discard: Discard, state: State) -> list[Json]:
    assert discard.concealed is not None
    winners, turned_at = discard.concealed.won_by, discard.concealed.revealed_at

    def answer(seat: Seat) -> tuple[str, Message]:
        name = SEAT_NAMES[seat]
        if seat in winners:
            return "won", Message("{seat} won", seat=name)
        if not step.sees(seat) and state == "offered":
            return "none", Message("{seat} to answer", seat=name)
        if not step.sees(seat):
            return "none", Message("{seat} did not win", seat=name)
        if seat not in step.able[turned_at]:
            return "none", Message("{seat} cannot win", seat=name)
        if state == "offered":
            return "able", Message("{seat} can win", seat=name)
        if state == "won" and _has_claimed(step, turned_at, seat):
            return "passed", Message("{seat} claimed, but was outranked", seat=name)
        return "passed", Message("{seat} could win, but passed", seat=name)

    answers = map(answer, seats_after(discard.seat))
    return [{"state": kind, "text": text} for kind, text in answers]


def _has_claimed(step: Step, turned_at: int | None, seat: Seat) -> bool:
    contests = (contest for contest in step.verdict.contests if contest.event == turned_at)
    return any(claim.seat == seat for contest in contests for claim in contest.claims)
