"""`mjreplay ruling`."""

from collections.abc import Sequence
from functools import partial

import click

from replay import desk
from replay.cli.json_lines import answer_each, echo_json
from replay.cli.options import rules_options
from replay.cli.terminal import payments_line, printable
from replay.record import RulesSpec
from replay.verdict import Json


@click.command("ruling")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Write an answer a line, as JSON.")
@rules_options
def command(file: str, as_json: bool, rules: RulesSpec | None, settings: Sequence[str]) -> None:
    """Rule on rival claims. FILE has a JSON request a line; - is standard input."""
    answer = partial(desk.ruling, rules=rules, settings=settings)
    answer_each(file, answer, echo_json if as_json else _read_out)


def _read_out(answer: Json) -> None:
    if error := answer.get("error"):
        click.echo(
            printable(f"{error['file']}, line {error['line']}: {error['message']}"), err=True
        )
        return
    click.echo(f"{answer['from']}'s {answer['tile']} goes to {_seats(answer['granted'])}.")
    for step in answer["chain"]:
        click.echo(f"  {step['link']}")
        for claim in step["claims"]:
            fate = "kept   " if claim["kept"] else "dropped"
            click.echo(f"    {claim['seat']} {claim['call']:4} {fate}  {claim['reason']}")
    if answer["wins"] and answer["payments"]:
        click.echo(f"  Payments  {payments_line(answer['payments'])}")
    for remark in [missing["message"] for missing in answer["missing"]] + answer["assumed"]:
        click.echo(f"  {remark}")
    for other in answer["alternatives"]:
        if not other["in_force"] and other["granted"] is not None:
            order = f" ({other['set_order']})" if other["win"] == "set-value" else ""
            click.echo(f"  Under {other['win']}{order}: {_seats(other['granted'])}")


def _seats(seats: Sequence[str]) -> str:
    return " and ".join(seats) or "nobody"
