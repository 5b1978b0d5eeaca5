"""A game is one upload: who may see it, and a summary of its hands."""

import hashlib
import hmac
import json
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Final, NamedTuple

from sqlite_utils import Database

from replay.record import RulesSpec
from replay.storage.connection import writing
from replay.verdict import ENGINE_VERSION, STATUSES, Status
from scoring.hand import Points

COLUMNS: Final = (
    "key, id, title, public, owner, token_hash, created, override, engine_version, pieces,"
    " judged_pieces, counts, rules_names, finished"
)
READY: Final = f"finished = 1 AND engine_version = {ENGINE_VERSION}"
"""SQL for `Game.ready`."""


class Override(NamedTuple):
    """The rules that an upload asked for, in place of its records' own."""

    rules: RulesSpec | None = None
    settings: tuple[str, ...] = ()


class Details(NamedTuple):
    """What the uploader says about a game."""

    override: Override = Override()
    title: str | None = None
    """None to take the log's own."""
    public: bool = False
    owner: str | None = None
    """The hash of a visitor's cookie."""


class Standing(NamedTuple):
    name: str
    total: Points
    hands: int


@dataclass(frozen=True)
class Game:
    key: int
    """What other tables call the game. It is guessable, so it never leaves the server."""
    id: str
    title: str | None
    public: bool
    owner: str | None
    token_hash: str
    created: datetime
    override: Override
    engine_version: int
    pieces: int
    judged_pieces: int
    counts: dict[Status, int]
    """Hands by status, with every status present."""
    rules_names: list[str]
    finished: bool

    @property
    def ready(self) -> bool:
        """Whole, and judged by today's engine. No other game's verdicts may be shown."""
        return self.finished and self.engine_version == ENGINE_VERSION

    @property
    def hand_count(self) -> int:
        return sum(self.counts.values())

    def accepts(self, token: str) -> bool:
        return hmac.compare_digest(digest(token), self.token_hash)


def new_secret() -> str:
    """128 random bits, in characters that survive a URL, a shell and a double click."""
    return secrets.token_hex(16)


def digest(secret: str) -> str:
    """Secrets are random and long, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def create_game(db: Database, details: Details) -> tuple[Game, str]:
    """An empty, unfinished game and its delete token, which is not kept."""
    token = new_secret()
    override, title, public, owner = details
    values = (new_secret(), title, public, owner, digest(token), now(), json.dumps(override))
    with writing(db):
        cursor = db.execute(
            "INSERT INTO games (id, title, public, owner, token_hash, created, override,"
            " engine_version) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*values, ENGINE_VERSION),
        )
        return game_with_key(db, cursor.lastrowid or 0), token


class GameGoneError(LookupError):
    """The game was deleted while it was being worked on."""


def game_with_key(db: Database, key: int) -> Game:
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE key = ?", [key]).fetchone()
    if row is None:
        raise GameGoneError
    return game_of(row)


def find_game(db: Database, game_id: str) -> Game | None:
    """The game in any state. Routes use `service.ready_game`, which never gives a stale one."""
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE id = ?", [game_id]).fetchone()
    return None if row is None else game_of(row)


def stale_game(db: Database) -> Game | None:
    """The newest of the games that another engine judged, and that have no job waiting."""
    for other in "<>":
        row = db.execute(
            f"SELECT {COLUMNS} FROM games WHERE finished = 1 AND engine_version {other} ?"
            " AND NOT EXISTS (SELECT 1 FROM jobs WHERE game = key AND state = 'queued')"
            " ORDER BY engine_version DESC, key DESC LIMIT 1",
            [ENGINE_VERSION],
        ).fetchone()
        if row:
            return game_of(row)
    return None


def change_game(
    db: Database, game: Game, *, title: str | None = None, public: bool | None = None
) -> Game:
    """None leaves a field as it is."""
    with writing(db):
        db.execute(
            "UPDATE games SET title = coalesce(?, title), public = coalesce(?, public)"
            " WHERE key = ?",
            [title, public, game.key],
        )
        return game_with_key(db, game.key)


def delete_game(db: Database, game: Game) -> None:
    with writing(db):
        db.execute("DELETE FROM games WHERE key = ?", [game.key])


def standings(db: Database, game: Game, limit: int = 100) -> list[Standing]:
    """The named players' final totals, highest first."""
    rows = db.execute(
        "SELECT name, total, hands FROM standings WHERE game = ? ORDER BY total DESC, name LIMIT ?",
        [game.key, limit],
    )
    return [Standing(*row) for row in rows]


def game_of(row: tuple[Any, ...]) -> Game:
    """From a row of `COLUMNS`."""
    fields = dict(zip(COLUMNS.split(", "), row, strict=True))
    rules, settings = json.loads(fields["override"])
    fields.update(
        public=bool(fields["public"]),
        created=datetime.fromisoformat(fields["created"]),
        override=Override(rules, tuple(settings)),
        counts=dict.fromkeys(STATUSES, 0) | json.loads(fields["counts"]),
        rules_names=json.loads(fields["rules_names"]),
        finished=bool(fields["finished"]),
    )
    return Game(**fields)
