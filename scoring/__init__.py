"""Mahjong scoring, with no knowledge of logs or the web. What this module exports is public."""

from scoring.errors import InputError
from scoring.library import readings, score, settle, winning_tiles

__all__ = ["InputError", "readings", "score", "settle", "winning_tiles"]
