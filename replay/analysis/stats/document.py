"""The JSON that the command and the route both give."""

from collections.abc import Callable, Iterable
from typing import Any

from replay.analysis.stats.census import Census, Player, Tally
from replay.analysis.stats.figures import Figure, figures_of, left_out_figures, player_figures
from replay.analysis.stats.rule_sets import RuleSet
from replay.verdict import Json


def census_json(
    census: Census[Any],
    rule_sets: Iterable[RuleSet],
    reports: list[Json],
    figure_json: Callable[[Figure], Json] = Figure.to_json,
) -> Json:
    return {
        "hands": census.hands,
        "left_out": [figure_json(figure) for figure in left_out_figures(census)],
        "rule_sets": [rule_set.to_json() for rule_set in rule_sets],
        "reports": reports,
    }


def report_json(
    rule_set: RuleSet,
    tally: Tally[Any],
    players: Iterable[Player],
    figure_json: Callable[[Figure], Json] = Figure.to_json,
) -> Json:
    """`players` are those to list: all of them, or a page."""
    return {
        "rule_set": rule_set.to_json(),
        "rule_changes": list(rule_set.changes),
        "figures": [figure_json(figure) for figure in figures_of(tally, rule_set.rules)],
        "players": [player_figures(player).to_json(figure_json) for player in players],
    }
