"""The steps of a replay, and what may be seen at each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from replay.engine import Referee, replay
from replay.engine.table import Discard, Table
from replay.events import Event
from replay.record import HandRecord
from replay.rules import Rules
from replay.verdict import Claim, Contest, Verdict, Win
from scoring.tiles import Seat


@dataclass
class Step:
    """Valid only until the next one is taken, as they share one table."""

    kind: Literal["deal", "event", "end"]
    viewer: Seat | None
    """Whose eyes are used. None sees everything."""
    verdict: Verdict
    table: Table
    event: Event | None = None
    """What has just happened, or at the `end` the event that was at fault."""
    claims: Sequence[Claim] = ()
    """Declared so far on the tile on offer."""
    wins: Sequence[Win] = ()
    contest: Contest | None = None
    """One that this step settled."""
    turned: Discard | None = None
    """The face-down tile that this step turned."""

    def sees(self, seat: Seat) -> bool:
        """Whether this seat's hand is open: a claimant's is laid down once the win is settled."""
        return self.knows(seat) or (
            bool(self.wins)
            and any(c.seat == seat and c.call == "win" and not c.void for c in self.claims)
        )

    def knows(self, seat: Seat) -> bool:
        """Whether all that this seat ever knew is known, its face-down tiles included."""
        return self.viewer == seat or self.sees_all

    @property
    def sees_all(self) -> bool:
        return self.viewer is None or self.kind == "end"

    @property
    def action(self) -> str | None:
        """The type of the event just played."""
        return self.event.type if self.event and self.kind == "event" else None


def steps(
    record: HandRecord, rules: Rules, verdict: Verdict, viewer: Seat | None
) -> Iterator[Step]:
    """The deal, each legal event, each tile that the log left face down, and the result."""
    referee: Referee | None = None
    settled = 0
    for played, referee in enumerate(replay(record, rules, verdict)):
        event = record.events[played - 1] if played else None
        step = _after(event, referee, verdict, viewer)
        if len(referee.contests) > settled:
            settled, step.contest = len(referee.contests), referee.contests[-1]
        yield step
    if referee and verdict.outcome:
        for discard in referee.table.face_down():
            showing = Event("reveal", discard.seat, discard.tile)
            referee.table.show(showing)
            yield _after(showing, referee, verdict, viewer)
    end = Step("end", viewer, verdict, referee.table if referee else Table(record, rules))
    end.wins = referee.wins if referee else ()
    if verdict.status == "illegal" and (index := verdict.violations[0].event) is not None:
        end.event = record.events[index]
        offered = end.table.offer and end.table.offer.event
        end.contest = next((c for c in verdict.contests if c.event == offered), None)
    yield end


def number_of(table: Table, discard: Discard) -> int:
    """A face-down tile's place in the order concealed, from 1."""
    return next(number for number, other in enumerate(table.concealed, 1) if other is discard)


def _after(event: Event | None, referee: Referee, verdict: Verdict, viewer: Seat | None) -> Step:
    table = referee.table
    step = Step("event" if event else "deal", viewer, verdict, table, event)
    step.claims, step.wins = referee.claims, referee.wins
    if event and event.type == "reveal":
        # Of equal tiles the earliest turns first, so the latest one shown is this one.
        step.turned = next(
            discard
            for discard in reversed(table.concealed)
            if (discard.seat, discard.tile) == (event.seat, event.tile)
            and discard.concealed
            and discard.concealed.shown
        )
    return step
