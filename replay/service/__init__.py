"""What the API and the pages share."""

from replay.service.context import database, settings
from replay.service.downloads import download
from replay.service.errors import PendingError, Refusal, status_of
from replay.service.games import known_game, known_hand, known_job, ready_game, remove_game
from replay.service.options import Settings
from replay.service.uploads import form_sources, need_upload_token, store
from replay.service.visitors import visitor

__all__ = [
    "PendingError",
    "Refusal",
    "Settings",
    "database",
    "download",
    "form_sources",
    "known_game",
    "known_hand",
    "known_job",
    "need_upload_token",
    "ready_game",
    "remove_game",
    "settings",
    "status_of",
    "store",
    "visitor",
]
