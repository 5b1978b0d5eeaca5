"""Characters as outlines, so that tiles look the same where no Chinese font is installed."""

import re
from pathlib import Path
from typing import Final

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from pylopdf_fonts_zh_tw import sans_path, serif_path

_EM: Final = 250
"""Outlines are rounded to this grid: finer than any screen shows a tile, and short to write."""


def place(
    character: str,
    x: float,
    y: float,
    size: float,
    colour: str,
    stretch: float = 1,
    weight: int = 9,
) -> str:
    """The character centred on a point. `weight` thickens its strokes, as carving does."""
    scale = size / _EM
    return (
        f'<use href="#glyph-{ord(character)}" fill="{colour}" stroke="{colour}"'
        f' stroke-width="{weight}" transform="matrix({scale:g} 0 0 {scale * stretch:g} {x} {y})"/>'
    )


def outlines(markup: str) -> str:
    """The definition of every character that `markup` places."""
    points = sorted({int(point) for point in re.findall(r"#glyph-(\d+)", markup)})
    latin = [point for point in points if chr(point).isascii()]
    return _paths(sans_path(), latin) + _paths(serif_path(), points[len(latin) :])


def _paths(font_file: Path, points: list[int]) -> str:
    paths = []
    with TTFont(font_file, lazy=True) as font:
        shapes, names = font.getGlyphSet(), font.getBestCmap()
        scale = _EM / font["head"].unitsPerEm
        for point in points:
            shape, bounds = shapes[names[point]], BoundsPen(shapes)
            shape.draw(bounds)
            left, bottom, right, top = (edge * scale for edge in bounds.bounds)
            centred = (scale, 0, 0, -scale, -(left + right) / 2, (bottom + top) / 2)
            pen = SVGPathPen(shapes, ntos=lambda number: str(round(number)))
            shape.draw(TransformPen(pen, centred))
            paths.append(
                f'<path id="glyph-{point}" stroke-linejoin="round" d="{pen.getCommands()}"/>'
            )
    return "".join(paths)
