"""Which hands count, and what they add up to. Files and the database both come through here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import fsum
from operator import mul
from typing import Final, Generic, NamedTuple, TypeVar

from replay.analysis.stats.facts import EVERYONE, Facts, seat_bits
from replay.words import plain
from scoring.hand import Points

Where = TypeVar("Where")
"""The caller's way to find a hand again."""

LEFT_OUT: Final = ("duplicate", "illegal", "incomplete", "unreadable")


class Player(NamedTuple):
    name: str
    hands: int
    wins: int
    deal_ins: int
    net: Points
    net_squares: float


@dataclass
class Tally(Generic[Where]):
    """The counted hands of one rule set."""

    first: Where
    hands: int = 0
    rivalries: list[tuple[Where, Facts]] = field(default_factory=list)
    # Counting whole moments, and their marks only at the end, is several times as quick.
    _moments: dict[tuple[str, Points], int] = field(default_factory=lambda: defaultdict(int))
    _gains: dict[str | None, list[Points]] = field(default_factory=lambda: defaultdict(list))
    _wins: dict[str | None, int] = field(default_factory=lambda: defaultdict(int))
    _deal_ins: dict[str | None, int] = field(default_factory=lambda: defaultdict(int))

    def add(self, where: Where, facts: Facts, seats: int) -> None:
        self.hands += 1
        moments, gains = self._moments, self._gains
        for moment in facts.moments:
            if moment.seats & seats:
                moments[moment.marks, moment.amount] += 1
        if facts.rulings:
            self.rivalries.append((where, facts))
        if players := facts.players:
            for seat, gain in enumerate(facts.payments):
                gains[players[seat]].append(gain)
            for seat in facts.winners:
                self._wins[players[seat]] += 1
            if facts.supplier is not None:
                self._deal_ins[players[facts.supplier]] += 1

    @cached_property
    def amounts(self) -> dict[str, Counter[Points]]:
        """For each mark, how often each amount came with it. Ask only once all is added."""
        found: dict[str, Counter[Points]] = defaultdict(Counter)
        for (marks, amount), times in self._moments.items():
            for mark in marks.split():
                found[mark][amount] += times
        return dict(found)

    def count(self, mark: str) -> int:
        return self.amounts[mark].total() if mark in self.amounts else 0

    @cached_property
    def players(self) -> dict[str, Player]:
        return {
            name: Player(
                name,
                len(gains),
                self._wins.get(name, 0),
                self._deal_ins.get(name, 0),
                _tidy(fsum(gains)),
                fsum(map(mul, gains, gains)),
            )
            for name, gains in self._gains.items()
            if name
        }


class Census(NamedTuple, Generic[Where]):
    left_out: dict[str, int]
    tallies: dict[str, Tally[Where]]
    """By `Rules.fingerprint`, the one with the most hands first."""

    @property
    def hands(self) -> int:
        return sum(self.left_out.values()) + sum(tally.hands for tally in self.tallies.values())


def take_census(hands: Iterable[tuple[Where, Facts]], player: str | None = None) -> Census[Where]:
    left_out = dict.fromkeys(LEFT_OUT, 0)
    tallies: dict[str, Tally[Where]] = {}
    for where, facts, seats, why_not in _sifted(hands, player):
        if why_not:
            left_out[why_not] += 1
            continue
        assert facts.rule_set is not None
        if facts.rule_set not in tallies:
            tallies[facts.rule_set] = Tally(where)
        tallies[facts.rule_set].add(where, facts, seats)
    return Census(left_out, dict(sorted(tallies.items(), key=lambda item: -item[1].hands)))


def hands_with(
    mark: str, rule_set: str | None, hands: Iterable[tuple[Where, Facts]], player: str | None = None
) -> Iterator[tuple[Where, int | None]]:
    """The hands that a census counted under this mark, each once, with the event to open it at."""
    kind, _, detail = mark.partition(":")
    word = f" {mark} "
    for where, facts, seats, why_not in _sifted(hands, player):
        if kind == "left-out":
            if why_not == detail:
                yield where, facts.event
        elif why_not or facts.rule_set != rule_set:
            continue
        elif kind.startswith("player-"):
            if detail in facts.players and detail in _named(kind, facts):
                yield where, facts.event
        else:
            for moment in facts.moments:
                if moment.seats & seats and word in f" {moment.marks} ":
                    yield where, moment.event
                    break


def _sifted(
    hands: Iterable[tuple[Where, Facts]], player: str | None
) -> Iterator[tuple[Where, Facts, int, str | None]]:
    """Each hand in scope, the seats that are of interest, and any reason to leave it out.

    A duplicate is one of an earlier hand of these same `hands`, so nothing outside them can tell.
    """
    seen: set[bytes] = set()

    @lru_cache(maxsize=65536)
    def is_wanted(name: str | None) -> bool:
        return plain(name or "") == plain(player or "")

    for where, facts in hands:
        seats = EVERYONE
        if player:
            seats = seat_bits([seat for seat, name in enumerate(facts.players) if is_wanted(name)])
            if not seats:
                continue
        if facts.rule_set is None:
            yield where, facts, seats, facts.status
        elif facts.identity in seen:
            yield where, facts, seats, "duplicate"
        else:
            seen.add(facts.identity)
            yield where, facts, seats, None


def _named(kind: str, facts: Facts) -> list[str | None]:
    if kind == "player-wins":
        return [facts.players[seat] for seat in facts.winners]
    if kind == "player-deal-ins":
        return [] if facts.supplier is None else [facts.players[facts.supplier]]
    return list(facts.players)


def _tidy(total: float) -> Points:
    total = round(total, 6)
    return int(total) if total.is_integer() else total
