"""Fans that link two or more chows, or two or more suit pungs, and which of them combine."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations
from operator import itemgetter
from typing import Final, TypeAlias

from scoring.patterns import PatternTable
from scoring.tiles import SUITS, Tile

Sets: TypeAlias = tuple[Tile, ...]
"""The lowest tile of each set, ascending."""
Link: TypeAlias = tuple[str, int]
"""A fan, and a bit for the position of each set that it uses."""


def _one_suit(*steps: int) -> list[Sets]:
    """Sets of one suit that lie these steps above some rank."""
    ranks = range(9 - max(steps))
    return [tuple(suit + rank + step for step in steps) for suit in SUITS for rank in ranks]


def _mixed(*steps: int) -> list[Sets]:
    """Sets that lie these steps above some rank, each in a suit of its own."""
    return [
        tuple(sorted(suit + rank + step for suit, step in zip(suits, steps, strict=True)))
        for suits in permutations(SUITS, len(steps))
        for rank in range(9 - max(steps))
    ]


def _by_sets(fans: dict[str, list[Sets]]) -> dict[Sets, str]:
    return {sets: fan for fan, forms in fans.items() for sets in forms}


_CHOW_FANS: Final = _by_sets(
    {
        "quadruple-chow": _one_suit(0, 0, 0, 0),
        "four-pure-shifted-chows": _one_suit(0, 1, 2, 3) + _one_suit(0, 2, 4, 6),
        "pure-triple-chow": _one_suit(0, 0, 0),
        "pure-straight": _one_suit(0, 3, 6),
        "pure-shifted-chows": _one_suit(0, 1, 2) + _one_suit(0, 2, 4),
        "mixed-straight": _mixed(0, 3, 6),
        "mixed-triple-chow": _mixed(0, 0, 0),
        "mixed-shifted-chows": _mixed(0, 1, 2),
        "pure-double-chow": _one_suit(0, 0),
        "mixed-double-chow": _mixed(0, 0),
        "short-straight": _one_suit(0, 3),
        "two-terminal-chows": _one_suit(0, 6),
    }
)
_PUNG_FANS: Final = _by_sets(
    {
        "four-pure-shifted-pungs": _one_suit(0, 1, 2, 3),
        "pure-shifted-pungs": _one_suit(0, 1, 2),
        "triple-pung": _mixed(0, 0, 0),
        "mixed-shifted-pungs": _mixed(0, 1, 2),
        "double-pung": _mixed(0, 0),
    }
)
_TERMINAL_CHOWS: Final[dict[tuple[Sets, Tile], str]] = {
    **{((s, s, s + 6, s + 6), s + 4): "pure-terminal-chows" for s in SUITS},
    **{
        ((a, a + 6, b, b + 6), c + 4): "three-suited-terminal-chows"
        for a, b, c in permutations(SUITS)
        if a < b
    },
}
"""By the four chows and the pair."""
_ALL_FOUR: Final = 0b1111
_SUBSETS: Final = tuple(
    [
        (sum(1 << position for position in positions), itemgetter(*positions))
        for size in range(2, count + 1)
        for positions in combinations(range(count), size)
    ]
    for count in range(5)
)
"""By the number of sets: the bits of every two or more of them, and a function to pick those."""


class Linker:
    """Chooses the most valuable links that the counting principles allow together."""

    def __init__(self, table: PatternTable) -> None:
        self._points = {fan.id: fan.points for fan in table.values() if fan.points}
        self._best: dict[tuple[Link, ...], tuple[str, ...]] = {}

    def chow_fans(self, chows: Sets, pair: Tile) -> tuple[str, ...]:
        links = _chow_links(chows)
        if fan := _TERMINAL_CHOWS.get((chows, pair)):
            links = ((fan, _ALL_FOUR), *links)
        return self._choose(links) if links else ()

    def pung_fans(self, suit_pungs: Sets) -> tuple[str, ...]:
        links = _pung_links(suit_pungs)
        return self._choose(links) if links else ()

    def _choose(self, links: tuple[Link, ...]) -> tuple[str, ...]:
        best = self._best.get(links)
        if best is None:
            # In the table's order, which is the customary way to break a tie.
            on = tuple(link for fan in self._points for link in links if link[0] == fan)
            best = self._best[links] = max(_combinations(on), key=self._value)
        return best

    def _value(self, fans: tuple[str, ...]) -> int:
        return sum(self._points[fan] for fan in fans)


@cache
def _chow_links(chows: Sets) -> tuple[Link, ...]:
    return _links(chows, _CHOW_FANS)


@cache
def _pung_links(pungs: Sets) -> tuple[Link, ...]:
    return _links(pungs, _PUNG_FANS)


def _links(sets: Sets, fans: dict[Sets, str]) -> tuple[Link, ...]:
    links = []
    for used, pick in _SUBSETS[len(sets)]:
        if fan := fans.get(pick(sets)):
            links.append((fan, used))
    return tuple(links)


def _combinations(
    links: tuple[Link, ...], joined: tuple[int, ...] = ()
) -> Iterator[tuple[str, ...]]:
    """Every choice of links that may count together. `joined` are the groups linked so far."""
    for index, (fan, used) in enumerate(links):
        # Combine once: sets that are already joined, even through others, are not linked again.
        if any((group & used).bit_count() > 1 for group in joined):
            continue
        merged = used | sum(group for group in joined if group & used)
        groups = (merged, *(group for group in joined if not group & used))
        # No identical reuse: a set does not earn the same fan twice.
        rest = tuple(link for link in links[index + 1 :] if link[0] != fan or not link[1] & used)
        for others in _combinations(rest, groups):
            yield (fan, *others)
    yield ()
