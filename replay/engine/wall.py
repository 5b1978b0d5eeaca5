"""How many draws are left, under each model of the wall, and which tile is due."""

from collections import deque
from collections.abc import Sequence
from typing import Final, Literal, get_args

from replay.rules import Rules
from scoring.tiles import EAST, HAND_SIZE, Seat, Tile, next_seat

DrawKind = Literal["wall", "kong", "bonus"]
"""An ordinary draw, or the replacement for a kong or for a bonus tile."""
_DRAW_KINDS: Final[tuple[DrawKind, ...]] = get_args(DrawKind)


class Wall:
    """One wall for all, where every draw and replacement costs one live tile."""

    from_back: tuple[DrawKind, ...] = ("kong", "bonus")

    def __init__(self, live: int) -> None:
        self.live = live

    def left(self, seat: Seat) -> int:
        """The ordinary draws that this seat could still be given."""
        return self.live

    def has(self, seat: Seat, kind: DrawKind) -> bool:
        return self.live > 0

    def take(self, seat: Seat, kind: DrawKind) -> None:
        self.live -= 1

    def is_last_turn(self, seat: Seat) -> bool:
        """Whether the player after this one has no draw left."""
        return self.live <= 0

    def is_last_tile(self, seat: Seat, kind: DrawKind) -> bool:
        """Whether the tile that this seat has just drawn counts as the wall's last."""
        return self.is_last_turn(seat)

    def allows_own_kong(self, seat: Seat) -> bool:
        return self.has(seat, "kong")


class PrivateWalls(Wall):
    """Each player draws from a quarter of the tiles. Play ends when one finds theirs empty."""

    def __init__(self, live: int) -> None:
        self.each = [live // 4] * 4
        super().__init__(sum(self.each))

    def left(self, seat: Seat) -> int:
        return self.each[seat]

    def has(self, seat: Seat, kind: DrawKind) -> bool:
        return self.each[seat] > 0

    def take(self, seat: Seat, kind: DrawKind) -> None:
        self.live -= 1
        self.each[seat] -= 1

    def is_last_turn(self, seat: Seat) -> bool:
        return self.each[next_seat(seat)] <= 0

    def allows_own_kong(self, seat: Seat) -> bool:
        return self.has(seat, "kong") and not self.is_last_turn(seat)


class LooseTileWall(Wall):
    """Kongs are replaced from the dead wall, and bonus tiles from the live one."""

    from_back = ("kong",)

    def __init__(self, live: int, dead: int, refilled: bool) -> None:
        super().__init__(live)
        self.dead = dead
        self.refilled = refilled
        self.loose_taken = 0

    def has(self, seat: Seat, kind: DrawKind) -> bool:
        return (self.dead if kind == "kong" else self.live) > 0

    def take(self, seat: Seat, kind: DrawKind) -> None:
        if kind != "kong":
            self.live -= 1
            return
        self.dead -= 1
        self.loose_taken += 1
        if self.refilled and self.loose_taken % 2 == 0:
            moved = min(2, self.live)
            self.live -= moved
            self.dead += moved

    def is_last_tile(self, seat: Seat, kind: DrawKind) -> bool:
        return kind != "kong" and self.live <= 0


def make_wall(rules: Rules, east_has_drawn: bool) -> Wall:
    model, dead = rules.wall.model, rules.wall.dead_tiles
    live = (144 if rules.wall.bonus_tiles else 136) - 4 * HAND_SIZE - dead
    if rules.wall.has_loose_tiles:
        wall: Wall = LooseTileWall(live, dead, refilled=model == "refilled-dead-wall")
    else:
        wall = PrivateWalls(live) if model == "private" else Wall(live)
    if east_has_drawn:
        wall.take(EAST, "wall")
    return wall


class RecordedWall:
    """The undealt tiles as the log gives them. Once they are used up, nothing is due."""

    def __init__(self, rows: Sequence[Sequence[Tile]], wall: Wall) -> None:
        is_private = len(rows) > 1
        self.rows = [deque(row) for row in rows] if is_private else [deque(rows[0])] * 4
        """By seat."""
        self.ends = {kind: -(kind in wall.from_back and not is_private) for kind in _DRAW_KINDS}
        """The index, 0 or -1, that each kind of draw takes."""

    def due(self, seat: Seat, kind: DrawKind) -> Tile | None:
        row = self.rows[seat]
        return row[self.ends[kind]] if row else None
