"""What a discard would have done face up, and at a reveal, with every hand as it then stood."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from replay.analysis.hindsight_sight import Wait, unseen_copies, waits_of
from replay.engine import Referee, legal_events
from replay.engine.circumstances import claim_on, losing_hand
from replay.engine.claims import lacks_value, meld_claim
from replay.engine.payments import losers_who_score, transfers_for
from replay.engine.precedence import decide
from replay.engine.table import Discard, Table
from replay.events import Call, Event
from replay.record import HandRecord
from replay.rules import Rules
from replay.verdict import Claim, ScoredHand, Verdict, Win
from scoring.hand import Points
from scoring.settlement import net
from scoring.tiles import Seat, Tile, seats_after

_MELD_CALLS: Final[tuple[Call, ...]] = ("kong", "pung", "chow")


class Outlook(NamedTuple):
    """How a tile fares if everyone who can win on it does so."""

    claims: Sequence[Claim]
    """Of each hand that the tile completes; void where it falls short of the minimum."""
    wins: Sequence[Win] = ()
    """Those that precedence grants. Empty, too, where a value that only the table has is needed."""
    result: Points | None = None
    """The net payment of the tile's owner, where there are `wins`."""


class Choice(NamedTuple):
    """One discard that could have been made either way."""

    event: int
    seat: Seat
    tile: Tile
    unseen: int
    waits: Sequence[Wait]
    """The owner's, once the tile has left the hand."""
    face_up: Outlook
    at_reveal: Outlook
    melds: Sequence[Claim]
    """The chows, pungs and kongs that the tile allows face up."""


class DealIn(NamedTuple):
    """A face-up discard that was won on while its owner still had a concealment."""

    choice: Choice
    barred: bool
    """The rules did not let this very discard be concealed."""


def concealments(record: HandRecord, rules: Rules, verdict: Verdict) -> list[Choice]:
    """Every face-down tile before any fault, in the order concealed."""
    played = legal_events(record, verdict)
    indexes = (reveal.concealed_at for reveal in verdict.reveals)
    return [_choice(record, rules, verdict, index) for index in indexes if index < played]


def deal_in(record: HandRecord, rules: Rules, verdict: Verdict) -> DealIn | None:
    if not verdict.wins or not rules.concealed_discard.per_player:
        return None
    first_win = next(i for i, event in enumerate(record.events) if event.type == "win")
    table = _referee_before(record, rules, first_win).table
    offer = table.offer
    if not isinstance(offer, Discard) or table.concealments_left(offer.seat) <= 0:
        return None
    assert offer.event is not None
    before = _referee_before(record, rules, offer.event)
    barred = not before.allows(Event("conceal", offer.seat, offer.tile))
    return DealIn(_choice(record, rules, verdict, offer.event), barred)


def _choice(record: HandRecord, rules: Rules, verdict: Verdict, index: int) -> Choice:
    event = record.events[index]
    seat, tile = event.seat, event.tile
    face_up, at_reveal = (_referee_before(record, rules, index) for _ in range(2))
    face_up.apply(Event("discard", seat, tile))
    # The table checks nothing, so the tile can be turned at once, to the hands as they are.
    at_reveal.table.conceal(event)
    at_reveal.table.reveal(event)
    table = face_up.table
    return Choice(
        index,
        seat,
        tile,
        unseen=unseen_copies(table, seat, tile),
        waits=waits_of(table, seat),
        melds=_possible_melds(table),
        face_up=_outlook(face_up, verdict),
        at_reveal=_outlook(at_reveal, verdict),
    )


def _referee_before(record: HandRecord, rules: Rules, index: int) -> Referee:
    referee = Referee(record, rules)
    for event in record.events[:index]:
        referee.apply(event)
    return referee


def _possible_melds(table: Table) -> list[Claim]:
    offer = table.offer
    assert offer is not None
    claims = (
        meld_claim(offer, seat, call, table.hands[seat], table.rules)
        for seat in seats_after(offer.seat)
        for call in _MELD_CALLS
    )
    return [claim for claim in claims if claim.void is None]


def _outlook(referee: Referee, verdict: Verdict) -> Outlook:
    """Plays the wins out, so that immunity, liability and precedence all have their say."""
    table, rules, offer = referee.table, referee.rules, referee.table.offer
    assert offer is not None
    values = {seat: _declared_value(table, seat, verdict) for seat in seats_after(offer.seat)}
    claims = [claim_on(table, offer, seat, value) for seat, value in values.items()]
    claims = [claim for claim in claims if claim.scored]
    valid = [claim for claim in claims if claim.void is None]
    if not valid or any(c.scored and lacks_value(c.scored.hand, rules) for c in valid):
        return Outlook(claims)
    for claim in decide(offer, valid, rules).granted:
        referee.apply(Event("win", claim.seat, value=values[claim.seat]))
    referee.close()
    hands = [losing_hand(table, seat) for seat in losers_who_score(referee.wins, rules)]
    losers = [ScoredHand(h, score) for h in hands if (score := rules.system.score_loser(h))]
    result = net(transfers_for(referee.wins, rules, losers))[offer.seat]
    return Outlook(claims, referee.wins, result)


def _declared_value(table: Table, seat: Seat, verdict: Verdict) -> Points | None:
    """The table's own figure, if this very hand went on to win on this very kind."""
    assert table.offer is not None
    now = (seat, table.offer.tile, sorted(table.hands[seat]), table.melds(seat), False)
    for hand in (win.scored.hand for win in verdict.wins):
        if (hand.seat, hand.win, sorted(hand.concealed), hand.melds, hand.self_draw) == now:
            return hand.declared_value
    return None
