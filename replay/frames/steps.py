"""The steps of a replay, and what may be seen at each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from replay.engine import Referee, replay
from replay.engine.circumstances import able_to_win
from replay.engine.table import Discard, Table
from replay.events import Event
from replay.record import HandRecord
from replay.rules import Rules
from replay.verdict import Claim, Contest, Verdict, Win
from scoring.tiles import Seat

Kind = Literal["deal", "event", "end"]


@dataclass
class Step:
    """Valid only until the next one is taken, as they share one table."""

    kind: Kind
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
    """One that this step settled, or at the `end` the one over the last tile."""
    turned: Discard | None = None
    """The face-down tile that this step turned."""
    able: dict[int | None, list[Seat]] = field(default_factory=dict)
    """Who could win on each tile revealed so far, by the event that revealed it."""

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
    able: dict[int | None, list[Seat]] = {}
    referee: Referee | None = None
    settled = 0

    def after(event: Event | None, referee: Referee) -> Step:
        table, turned = referee.table, _turned(referee.table, event)
        if turned and not referee.outcome:
            assert table.offer is not None
            able[table.index - 1] = able_to_win(table, table.offer)
        kind: Kind = "event" if event else "deal"
        return Step(
            kind, viewer, verdict, table, event, referee.claims, referee.wins, None, turned, able
        )

    for played, referee in enumerate(replay(record, rules, verdict)):
        step = after(record.events[played - 1] if played else None, referee)
        if len(referee.contests) > settled:
            settled, step.contest = len(referee.contests), referee.contests[-1]
        yield step
    if referee and verdict.outcome:
        for discard in referee.table.face_down():
            showing = Event("reveal", discard.seat, discard.tile)
            referee.table.show(showing)
            yield after(showing, referee)
    table = referee.table if referee else Table(record, rules)
    end = Step("end", viewer, verdict, table, wins=referee.wins if referee else (), able=able)
    if verdict.status == "illegal" and (index := verdict.violations[0].event) is not None:
        end.event = record.events[index]
    if table.offer:
        end.contest = next((c for c in verdict.contests if c.event == table.offer.event), None)
    yield end


def number_of(table: Table, discard: Discard) -> int:
    """A face-down tile's place in the order concealed, from 1."""
    return next(number for number, other in enumerate(table.concealed, 1) if other is discard)


def _turned(table: Table, event: Event | None) -> Discard | None:
    if event is None or event.type != "reveal":
        return None
    # Of equal tiles the earliest turns first, so the latest one shown is this one.
    shown = (d for d in reversed(table.concealed) if d.concealed and d.concealed.shown)
    return next(d for d in shown if (d.seat, d.tile) == (event.seat, event.tile))
