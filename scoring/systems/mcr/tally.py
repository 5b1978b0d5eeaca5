"""From the fans that a reading shows to those that count."""

from collections.abc import Iterable

from scoring.patterns import Pattern, PatternTable


class Tally:
    """A fan counts unless it is switched off, or dropped by another that counts."""

    def __init__(self, table: PatternTable) -> None:
        by_value = sorted(table.values(), key=lambda fan: -fan.points)
        drops = {fan.id: _dropped_by(fan, by_value) for fan in by_value}
        order = _droppers_first(drops)
        self._rank = {fan_id: rank for rank, fan_id in enumerate(order)}
        self._off = self._mask(fan.id for fan in by_value if not fan.points)
        self._entries = [
            (table[fan_id], self._mask([fan_id]), self._mask(drops[fan_id])) for fan_id in order
        ]

    def count(self, shown: list[str]) -> tuple[int, Pattern | None, list[Pattern]]:
        """The total, the first special fan, and every fan that counts, most valuable first."""
        total, special, counted = 0, None, []
        dropped = self._off
        for rank in sorted(map(self._rank.__getitem__, shown)):
            fan, bit, drops = self._entries[rank]
            if not dropped & bit:
                dropped |= drops
                total += fan.points
                counted.append(fan)
                if fan.special and not special:
                    special = fan
        return total, special, counted

    def _mask(self, fan_ids: Iterable[str]) -> int:
        return sum(1 << self._rank[fan_id] for fan_id in fan_ids)


def _dropped_by(fan: Pattern, by_value: list[Pattern]) -> set[str]:
    if not fan.series:
        return set(fan.excludes)
    series = [other.id for other in by_value if other.series == fan.series]
    return {*fan.excludes, *series[series.index(fan.id) + 1 :]}


def _droppers_first(drops: dict[str, set[str]]) -> list[str]:
    """The fans in the order given, except that each follows all that can drop it."""
    order: dict[str, None] = {}

    def place(fan_id: str) -> None:
        if fan_id not in order:
            for other, dropped in drops.items():
                if fan_id in dropped:
                    place(other)
            order[fan_id] = None

    for fan_id in drops:
        place(fan_id)
    return list(order)
