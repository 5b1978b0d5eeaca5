"""What templates/tiles.html calls: the sprite, and tiles' names in the visitor's language."""

from flask import Blueprint
from flask_babel import gettext
from markupsafe import Markup

from replay.web.sprite import sprite
from replay.words import TILE_NAMES
from scoring.messages import Language, Message
from scoring.notation import TILE_CODES, parse_tiles

blueprint = Blueprint("tiles", __name__)

FACES = {
    **dict(zip(TILE_CODES, TILE_NAMES, strict=True)),
    "back": Message("hidden tile"),
    "buried": Message("face-down tile"),
}


@blueprint.app_template_global()
def tile_sprite() -> Markup:
    return Markup(sprite())


@blueprint.app_template_global()
def tile_names() -> dict[str, str]:
    return {face: tile_name(face) for face in FACES}


@blueprint.app_template_global()
def tile_name(face: str) -> str:
    return FACES[face].render(Language(chinese=False, gettext=gettext))


@blueprint.app_template_global()
def tile_codes(notation: str) -> list[str]:
    return [TILE_CODES[tile] for tile in parse_tiles(notation)]
