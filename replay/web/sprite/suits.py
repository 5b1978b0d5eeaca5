"""The faces of the three suits."""

from typing import Final

from replay.web.sprite import glyphs
from replay.web.sprite.ink import AMBER, BLUE, GREEN, INK, IVORY, RED

PARTS: Final = (
    f'<g id="part-dot"><circle r="10"/><circle r="6.6" fill="none" stroke="{IVORY}"'
    f' stroke-width="1.5"/><circle r="2" fill="{IVORY}"/></g>'
    '<g id="part-stick"><path d="M-3-10h6q2.2 1.2 0 3.2q-.8 2.6 0 5.2q2.2 1.6 0 3.2'
    "q-.8 2.6 0 5.2q2.2 2 0 3.2h-6q-2.2-1.2 0-3.2q.8-2.6 0-5.2q-2.2-1.6 0-3.2"
    'q.8-2.6 0-5.2q-2.2-2 0-3.2z"/>'
    f'<path d="M0-7v4.6M0 2.4v4.6" stroke="{IVORY}" stroke-linecap="round"/></g>'
)
"""One dot of radius 10 and one stick of length 20, which take the fill of whatever uses them."""

_Layout = tuple[float, str, list[tuple[float, float]]]
_COLOURS: Final = {"b": BLUE, "g": GREEN, "r": RED}


def _grid(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[tuple[float, float]]:
    return [(x, y) for y in ys for x in xs]


_DOTS: Final[dict[int, _Layout]] = {
    2: (13.5, "gb", _grid((30,), (23.5, 56.5))),
    3: (10.8, "brg", [(16, 18), (30, 40), (44, 62)]),
    4: (11, "bggb", _grid((17, 43), (23, 57))),
    5: (10, "bggbr", [*_grid((16, 44), (18, 62)), (30, 40)]),
    6: (9.6, "ggrrrr", _grid((19, 41), (16, 43.5, 64))),
    7: (7.8, "gggrrrr", [(13.5, 13.5), (30, 21), (46.5, 28.5), *_grid((20, 40), (49, 66.5))]),
    8: (8.2, "bbbbbbbb", _grid((20, 40), (13.6, 31.2, 48.8, 66.4))),
    9: (8, "bbbrrrggg", _grid((13, 30, 47), (18, 40, 62))),
}
"""By rank: the radius, then the colour and the centre of each dot."""

_STICKS: Final[dict[int, _Layout]] = {
    2: (30, "gg", _grid((30,), (23, 57))),
    3: (30, "ggg", [(30, 23), (17, 57), (43, 57)]),
    4: (30, "gggg", _grid((18, 42), (23, 57))),
    5: (30, "ggggr", [*_grid((14, 46), (23, 57)), (30, 40)]),
    6: (30, "gggggg", _grid((14, 30, 46), (23, 57))),
    7: (21, "rgggggg", [(30, 17), *_grid((14, 30, 46), (40, 63))]),
    9: (21, "grggrggrg", _grid((14, 30, 46), (17, 40, 63))),
}
"""By rank: the length, then the colour and the centre of each stick."""


def characters(rank: int) -> str:
    number = glyphs.place("一二三四伍六七八九"[rank - 1], 30, 21.5, 37, INK, 0.86, weight=13)
    return number + glyphs.place("萬", 30, 56.5, 42, RED, 0.92, weight=7)


def dots(rank: int) -> str:
    if rank == 1:
        return _rosette()
    radius, colours, centres = _DOTS[rank]
    return "".join(
        f'<use href="#part-dot" fill="{_COLOURS[colour]}"'
        f' transform="translate({x} {y})scale({radius / 10:g})"/>'
        for colour, (x, y) in zip(colours, centres, strict=True)
    )


def bamboo(rank: int) -> str:
    if rank == 1:
        return _bird()
    if rank == 8:
        posts = [_stick(x, y, 29, GREEN) for x, y in _grid((10.5, 49.5), (23, 57))]
        slants = ((23.5, 24, 27), (36.5, 24, -27), (23.5, 56, -27), (36.5, 56, 27))
        return "".join(posts + [_stick(x, y, 28, GREEN, turn) for x, y, turn in slants])
    length, colours, centres = _STICKS[rank]
    return "".join(
        _stick(x, y, length, _COLOURS[colour])
        for colour, (x, y) in zip(colours, centres, strict=True)
    )


def _stick(x: float, y: float, length: float, colour: str, turn: int | None = None) -> str:
    width = 1.15 if turn or length < 30 else 1.35
    return (
        f'<use href="#part-stick" fill="{colour}"'
        f' transform="translate({x} {y})rotate({turn or 0})scale({width} {length / 20:g})"/>'
    )


def _rosette() -> str:
    petals = "".join(
        f'<ellipse cy="-16.5" rx="2.5" ry="3.6" transform="rotate({turn})"/>'
        for turn in range(0, 360, 30)
    )
    return (
        f'<g transform="translate(30 40)"><circle r="24" fill="{GREEN}"/>'
        f'<g fill="{IVORY}">{petals}<circle r="11.5"/></g><use href="#part-dot" fill="{RED}"/></g>'
    )


def _bird() -> str:
    """A peacock on a cane, its tail spread behind it."""
    feathers = "".join(
        f'<g transform="rotate({turn})"><path d="M0 0C-3-12-7-21-6-28a6 6.5 0 0 1 12 0C7-21 3-12'
        f' 0 0" fill="{GREEN}" stroke="{IVORY}"/><circle cy="-27" r="3.3" fill="{IVORY}"/>'
        f'<circle cy="-27" r="2" fill="{RED if turn % 44 == 0 else BLUE}"/></g>'
        for turn in (-44, 44, -22, 22, 0)
    )
    return (
        f'<g transform="translate(30 42)">{feathers}</g>{_stick(30, 72, 40, GREEN, 90)}'
        f'<path d="M28 60l-1 9M34 60l1 9" stroke="{RED}" stroke-width="1.8"/>'
        '<path d="M21 35c0-7 11-7 11 0c0 4-2 6 1 8c6 2 11 8 14 16c-8 4-17 5-22 1c-6-5-4-11-1-16'
        f'c2-4-3-4-3-9z" fill="{BLUE}" stroke="{IVORY}" stroke-width="1.4"/>'
        f'<path d="M22 33l-7 3l7.5 2z" fill="{AMBER}"/>'
        f'<circle cx="26" cy="34.5" r="1.4" fill="{IVORY}"/>'
        f'<path d="M28 49q2 8 12 8M32 48q2 5 7 6" fill="none" stroke="{IVORY}" stroke-width="1.2"/>'
    )
