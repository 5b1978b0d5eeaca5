"""The faces of the four flowers and the four seasons: a picture, a character and a number."""

from replay.web.sprite import glyphs
from replay.web.sprite.ink import AMBER, BARK, BLUE, GREEN, PINK, RED


def face(rank: int) -> str:
    pictures = (_plum, _orchid, _chrysanthemum, _bamboo, _sprout, _sun, _maple, _snowflake)
    colour = RED if rank <= 4 else BLUE
    return (
        pictures[rank - 1]()
        + glyphs.place("梅蘭菊竹春夏秋冬"[rank - 1], 41, 18, 26, colour, weight=7)
        + glyphs.place(str((rank - 1) % 4 + 1), 13, 17, 23, colour, weight=11)
    )


def _around(shape: str, count: int, x: float, y: float, colour: str) -> str:
    copies = "".join(f'<g transform="rotate({360 * i // count})">{shape}</g>' for i in range(count))
    return f'<g transform="translate({x} {y})" fill="{colour}">{copies}</g>'


def _line(path: str, colour: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        ' stroke-linecap="round"/>'
    )


def _leaf(x: float, y: float, turn: int, size: float = 1, colour: str = GREEN) -> str:
    return (
        f'<path d="M0 0q-7-9 0-20q7 11 0 20" fill="{colour}"'
        f' transform="translate({x} {y})rotate({turn})scale({size})"/>'
    )


def _disc(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def _plum() -> str:
    blossoms = (
        _around('<circle cy="-6" r="4.3"/>', 5, x, y, PINK) + _disc(x, y, 2.6, AMBER)
        for x, y in ((19, 47), (42, 56))
    )
    return _line("M9 72q14-3 20-14t17-19M27 61l-7-12", BARK, 3) + "".join(blossoms)


def _orchid() -> str:
    leaves = _line("M28 73q-4-22-20-24M28 73q8-14 25-12M28 73q-5-26-13-35M28 73l8-24", GREEN, 2.4)
    petals = _around('<path d="M0 0q-6-6 0-13q6 7 0 13"/>', 5, 37, 48, "#8245ad")
    return leaves + petals + _disc(37, 48, 2.4, AMBER)


def _chrysanthemum() -> str:
    petals = _around('<ellipse cy="-10" rx="2.1" ry="6"/>', 14, 30, 51, AMBER)
    return _leaf(30, 73, -72) + _leaf(30, 73, 72) + petals + _disc(30, 51, 4, RED)


def _bamboo() -> str:
    leaves = ((25, 48, 68), (25, 49, 108), (25, 62, 98), (21, 53, -48))
    cane = _line("M23 72v-7M23 59.5v-8M23 46v-8", GREEN, 5)
    return cane + "".join(_leaf(x, y, turn, 1.3 if turn > 0 else 1) for x, y, turn in leaves)


def _sprout() -> str:
    stem = _line("M30 71v-20", GREEN, 2.6) + _line("M16 72h28", BARK, 2.6)
    leaves = _leaf(30, 67, -60, 1.2) + _leaf(30, 64, 60, 1.2)
    return stem + leaves + "".join(_leaf(30, 54, turn, 0.95, PINK) for turn in (-28, 28, 0))


def _sun() -> str:
    return _around('<path d="M-3-13l3-7l3 7z"/>', 12, 30, 54, AMBER) + _disc(30, 54, 11, RED)


def _maple() -> str:
    lobes = ((-95, 0.85), (95, 0.85), (-48, 1.25), (48, 1.25), (0, 1.45))
    leaf = "".join(_leaf(30, 63, turn, size, "#d4571c") for turn, size in lobes)
    return leaf + _line("M30 56q0 11 3 17", BARK, 2)


def _snowflake() -> str:
    return _around(_line("M0 0v-18M-5-15l5 5l5-5", "#3583c4", 2.4), 6, 30, 54, "none")
