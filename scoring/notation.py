"""Tiles and seats as text, both ways: `123m55z`, `E`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from scoring.errors import InputError, quoted
from scoring.messages import Message
from scoring.tiles import Seat, Tile

TILE_CODES: Final = tuple(
    f"{rank}{letter}"
    for letter, ranks in (("m", 9), ("p", 9), ("s", 9), ("z", 7), ("f", 8))
    for rank in range(1, ranks + 1)
)
TILE_BY_CODE: Final = {code: tile for tile, code in enumerate(TILE_CODES)}
SEAT_CODES: Final = ("E", "S", "W", "N")

_SEAT_BY_WORD: Final = {
    word: seat
    for seat, words in enumerate(("e east 东 東", "s south 南", "w west 西", "n north 北"))
    for word in words.split()
}
_LAST_DIGIT: Final = ord("9")
_OFFSETS: Final = {ord(letter): TILE_BY_CODE[f"1{letter}"] - ord("1") for letter in "mpszf"}
"""By a suit's letter, what turns the byte of a rank's digit into its tile."""
_PLAIN: Final = re.compile(r"(?:[1-9]++[mps]|[1-7]++z|[1-8]++f)*+")
_SEPARATORS: Final = re.compile(r"[\s,、]+")
_RUN: Final = re.compile(r"([0-9]*)([^0-9]?)")


def parse_tiles(text: str) -> list[Tile]:
    """The tiles in the order written. Case, spacing and full-width characters do not matter."""
    plain = text if _PLAIN.fullmatch(text) else _made_plain(text)
    tiles, offset = [], 0
    # From the end, so that each rank is met after its letter.
    for byte in plain.encode()[::-1]:
        if byte > _LAST_DIGIT:
            offset = _OFFSETS[byte]
        else:
            tiles.append(byte + offset)
    tiles.reverse()
    return tiles


def _made_plain(text: str) -> str:
    plain = _SEPARATORS.sub("", unicodedata.normalize("NFKC", text).lower())
    for ranks, letter in _RUN.findall(plain)[:-1]:
        for part in [rank + letter for rank in ranks] or [letter]:
            if part not in TILE_BY_CODE:
                raise InputError(_not_a_tile(part, text), code="bad-tile")
    return plain


def parse_tile(text: str) -> Tile:
    if text in TILE_BY_CODE:
        return TILE_BY_CODE[text]
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        message = Message("Expected one tile, such as 5m, but found {text}.", text=quoted(text))
        raise InputError(message, code="bad-tile")
    return tiles[0]


def format_tiles(tiles: Iterable[Tile]) -> str:
    """The tiles in the order given, with neighbours sharing their letter."""
    text = pending = ""
    for tile in tiles:
        code = TILE_CODES[tile]
        text += code[0] if code[1] == pending else pending + code[0]
        pending = code[1]
    return text + pending


def parse_seat(text: str) -> Seat:
    seat = _SEAT_BY_WORD.get(unicodedata.normalize("NFKC", text).strip().lower())
    if seat is None:
        message = Message("{text} is not a seat. Seats are E, S, W and N.", text=quoted(text))
        raise InputError(message, code="bad-seat")
    return seat


def _not_a_tile(part: str, text: str) -> Message:
    if part == text:
        return Message(
            "{part} is not a tile. Tiles are 1-9m, 1-9p, 1-9s, 1-7z and 1-8f.", part=quoted(part)
        )
    return Message(
        "{part} in {text} is not a tile. Tiles are 1-9m, 1-9p, 1-9s, 1-7z and 1-8f.",
        part=quoted(part),
        text=quoted(text),
    )
