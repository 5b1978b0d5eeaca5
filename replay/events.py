"""The events of a hand: one vocabulary for every format, the referee and the viewer."""

from dataclasses import dataclass
from typing import Final, Literal, get_args

from scoring.hand import Points
from scoring.tiles import Seat, Tile

EventType = Literal[
    "draw",
    "flower",
    "discard",
    "conceal",
    "claim",
    "chow",
    "pung",
    "kong",
    "concealed_kong",
    "added_kong",
    "win",
    "reveal",
    "exhausted",
    "forfeit",
]
Call = Literal["chow", "pung", "kong", "win"]

EVENT_TYPES: Final[tuple[EventType, ...]] = get_args(EventType)
CALLS: Final[tuple[Call, ...]] = get_args(Call)

NO_SEAT: Final = -1
NO_TILE: Final = -1


@dataclass(frozen=True, slots=True)
class Event:
    """Immutable and without a place in any file, so that readers can share equal events."""

    type: EventType
    seat: Seat = NO_SEAT
    """Absent only from `exhausted`."""
    tile: Tile = NO_TILE
    tiles: tuple[Tile, ...] = ()
    """All three of a chow, claimed or granted."""
    call: Call | None = None
    """Of a `claim`."""
    value: Points | None = None
    """The recorded value of a `win` or of a claim to one."""
    original_call: bool = False
    reason: str | None = None
    """Of a `forfeit`."""
