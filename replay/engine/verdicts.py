"""From a record to its verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from replay.engine.circumstances import losing_hand
from replay.engine.foul import Foul
from replay.engine.payments import fine, transfers_for, with_false_wins
from replay.engine.referee import Referee
from replay.events import NO_SEAT
from replay.record import Entry, HandRecord, Place, RulesSpec, Unreadable
from replay.rules import Rules, resolve
from replay.verdict import Finding, Reveal, ScoredHand, Verdict
from replay.words import SEAT_NAMES
from scoring.errors import InputError
from scoring.hand import Points
from scoring.messages import Message
from scoring.settlement import Payments
from scoring.tiles import SEATS


class Judged(NamedTuple):
    entry: Entry
    rules: Rules | None
    """None where the hand or its rules could not be read."""
    verdict: Verdict


def judge_entry(
    entry: Entry, rules: RulesSpec | None = None, settings: Sequence[str] = ()
) -> Judged:
    """Judge a hand under its record's rules, or under `rules` instead, with `settings` on top."""
    hand = entry.hand
    if isinstance(hand, Unreadable):
        place = entry.place_of_error()
        return Judged(entry, None, Verdict(hand.id, "unreadable", error=hand.error, place=place))
    try:
        resolved = resolve(entry.rules if rules is None else rules, settings)
    except InputError as error:
        return Judged(entry, None, Verdict(hand.id, "unreadable", error=error, place=entry.place))
    return Judged(entry, resolved, judge(hand, resolved, entry.place))


def judge(record: HandRecord, rules: Rules, place: Place | None = None) -> Verdict:
    verdict = Verdict(record.id, "incomplete", place=place or Place())
    try:
        referee = Referee(record, rules)
    except Foul as foul:
        return _illegal(verdict, record, foul, 0)
    try:
        for event in record.events:
            referee.apply(event)
        referee.close()
    except Foul as foul:
        _illegal(verdict, record, foul, referee.table.index)
    except InputError as error:
        index = min(referee.table.index, len(record.events) - 1)
        error.field = f"events.{index}"
        place = replace(verdict.place, line=_line(record, index) or verdict.place.line)
        return Verdict(record.id, "unreadable", error=error, place=place)
    else:
        if referee.outcome:
            _score(verdict, record, referee)
    verdict.notes = [note._replace(line=_line(record, note.event)) for note in referee.notes]
    verdict.contests = referee.contests
    verdict.reveals = [
        Reveal(d.seat, d.tile, d.event or 0, d.concealed.revealed_at, d.concealed.won_by)
        for d in referee.table.concealed
        if d.concealed
    ]
    return verdict


def legal_events(record: HandRecord, verdict: Verdict) -> int:
    """How many of the record's events come before its fault, or all where play was legal."""
    if verdict.status != "illegal":
        return len(record.events)
    return verdict.violations[0].event or 0


def replay(record: HandRecord, rules: Rules, verdict: Verdict) -> Iterator[Referee]:
    """One referee, yielded after the deal and again after each event before any fault."""
    with suppress(Foul, InputError):
        referee = Referee(record, rules)
        yield referee
        events = record.events[: legal_events(record, verdict)]
        for index, event in enumerate(events, 1):
            referee.apply(event)
            is_last_win = all(later.type != "win" for later in events[index : index + 1])
            if event.type == "win" and is_last_win:
                # Where a later win is the fault, those before it may not stand alone.
                with suppress(Foul):
                    referee.close()
            yield referee


def _illegal(verdict: Verdict, record: HandRecord, foul: Foul, index: int) -> Verdict:
    event, seat = foul.at or (index, record.events[index].seat)
    line = verdict.place.line if event is None else _line(record, event)
    verdict.status = "illegal"
    verdict.violations = [
        Finding(foul.code, event, None if seat == NO_SEAT else seat, foul.message, line)
    ]
    return verdict


def _score(verdict: Verdict, record: HandRecord, referee: Referee) -> None:
    rules, wins = referee.rules, referee.wins
    if wins and rules.system.scores_losers:
        hands = (losing_hand(referee.table, s) for s in SEATS if all(w.seat != s for w in wins))
        scores = ((hand, rules.system.score_loser(hand)) for hand in hands)
        verdict.losers = [ScoredHand(hand, score) for hand, score in scores if score]
    if referee.forfeited_by is None:
        transfers = transfers_for(wins, rules, verdict.losers)
    else:
        transfers = fine(referee.forfeited_by, rules.penalties.forfeit)
    verdict.transfers, payments = with_false_wins(transfers, referee.false_wins, rules)
    verdict.outcome, verdict.wins, verdict.payments = referee.outcome, wins, payments
    verdict.violations = _wrong_values(record, referee) or _wrong_payments(record, payments)
    verdict.status = "misscored" if verdict.violations else "legal"


def _wrong_values(record: HandRecord, referee: Referee) -> list[Finding]:
    found = []
    for claim in referee.granted_wins:
        assert claim.event is not None
        assert claim.scored is not None
        recorded, value = record.events[claim.event].value, claim.scored.score.value
        if recorded is not None and not _same(recorded, value):
            message = Message(
                "{seat}'s hand is recorded as {recorded}, but is worth {value}: {patterns}.",
                seat=SEAT_NAMES[claim.seat],
                recorded=recorded,
                value=value,
                patterns=claim.scored.patterns,
            )
            line = _line(record, claim.event)
            found.append(Finding("value-mismatch", claim.event, claim.seat, message, line))
    return found


def _wrong_payments(record: HandRecord, due: Payments) -> list[Finding]:
    recorded = record.payments
    if recorded is None or recorded == due:
        return []
    wrong = [
        Message(
            "{seat} is recorded at {recorded} but is due {due}",
            seat=SEAT_NAMES[seat],
            recorded=recorded[seat],
            due=due[seat],
        )
        for seat in SEATS
        if not _same(recorded[seat], due[seat])
    ]
    message = Message("The payments are wrong: {seats}.", seats=wrong)
    return [Finding("payment-mismatch", None, None, message, record.payments_line)] if wrong else []


def _same(recorded: Points, ours: Points) -> bool:
    """Equal but for the error of a platform that works in binary floating point."""
    return isclose(recorded, ours, rel_tol=0, abs_tol=1e-6)


def _line(record: HandRecord, event: int | None) -> int | None:
    return None if event is None or not record.event_lines else record.event_lines[event]
