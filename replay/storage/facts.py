"""Counting the stored hands of some games.

Nothing is summed ahead, as what is a duplicate depends on who is looking. A count is remembered
by its games instead: a ready game never changes, and its key is never used again.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from sqlite_utils import Database

from replay.analysis.stats.census import Census, hands_with, take_census
from replay.analysis.stats.facts import Facts, unpack
from replay.analysis.stats.rule_sets import RuleSet, rule_set
from replay.storage.connection import connect
from replay.storage.games import Game, GameGoneError
from replay.storage.library import Scope, visible
from replay.storage.tags import tag

Address: TypeAlias = tuple[int, int]
"""A game's key, and a hand's number in it."""
Found: TypeAlias = tuple[Address, int | None]
"""A hand, and the event to open it at."""


class Collection(NamedTuple):
    """The only hands that a figure, a name or a link may come from."""

    path: Path
    games: str
    """Their keys, as a JSON list."""
    player: str | None = None


def games_of(game: Game) -> str:
    return f"[{game.key}]"


def visible_games(db: Database, owner: str | None, scope: Scope) -> str:
    wanted, values = visible(owner, scope)
    keys: str = db.execute(
        f"SELECT json_group_array(key) FROM games WHERE {wanted}", values
    ).fetchone()[0]
    return keys


@lru_cache(maxsize=8)
def census_of(collection: Collection) -> Census[Address]:
    return take_census(_hands(collection), collection.player)


@lru_cache(maxsize=4)
def hands_behind(collection: Collection, rule_set_id: str | None, mark: str) -> Sequence[Found]:
    return list(hands_with(mark, rule_set_id, _hands(collection), collection.player))


def rule_sets_of(db: Database, census: Census[Address]) -> list[RuleSet]:
    query = "SELECT keys FROM hands JOIN rule_sets ON id = rule_set WHERE game = ? AND number = ?"
    return [
        rule_set(rule_set_id, _value(db, query, tally.first), tally.hands)
        for rule_set_id, tally in census.tallies.items()
    ]


def facts_at(db: Database, address: Address) -> Facts:
    return unpack(_value(db, "SELECT facts FROM facts WHERE game = ? AND hand = ?", address))


def _value(db: Database, query: str, address: Address) -> Any:
    row = db.execute(query, address).fetchone()
    if row is None:
        raise GameGoneError
    return row[0]


def _hands(collection: Collection) -> Iterator[tuple[Address, Facts]]:
    """In the order stored."""
    source, values = "facts WHERE", [collection.games]
    if collection.player:
        source = "tags CROSS JOIN facts USING (game, hand) WHERE tag = ? AND"
        values.insert(0, tag("player", collection.player))
    query = (
        f"SELECT game, hand, facts FROM {source} game IN (SELECT value FROM json_each(?))"
        " ORDER BY game, hand"
    )
    with connect(collection.path) as db:
        for game, hand, packed in db.execute(query, values):
            yield (game, hand), unpack(packed)
