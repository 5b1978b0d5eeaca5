"""Compare our MCR totals with PyMahjongGB's: `python -m benchmarks.mcr_oracle --hands 100000`."""

from collections.abc import Iterable, Iterator
from typing import Any, Final

import click

from benchmarks.hands import winning_hands
from scoring.hand import Hand
from scoring.melds import Meld
from scoring.notation import SEAT_CODES, format_tiles
from scoring.systems import make_system

_CODES: Final = (
    *(f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)),
    *("F1", "F2", "F3", "F4"),
    *("J3", "J2", "J1"),  # Its dragons run red, green, white.
)
_MOST_SHOWN: Final = 20


def oracle_arguments(hand: Hand) -> tuple[Any, ...]:
    """The positional arguments of `MahjongGB.MahjongFanCalculator` for a winning hand."""
    assert hand.win is not None
    return (
        tuple(map(_pack, hand.melds)),
        tuple(_CODES[tile] for tile in hand.concealed),
        _CODES[hand.win],
        len(hand.bonus),
        hand.self_draw,
        "fourth_tile" in hand.flags,
        "kong_replacement" in hand.flags or "robbed_kong" in hand.flags,
        "last_tile" in hand.flags,
        hand.seat,
        hand.prevalent,
    )


def _pack(meld: Meld) -> tuple[str, str, int]:
    """A chow goes by its middle tile. The number is who supplied the meld, and 0 is nobody."""
    if meld.kind == "chow":
        return "CHI", _CODES[meld.tile + 1], 1
    kind = "PENG" if meld.kind == "pung" else "GANG"
    return kind, _CODES[meld.tile], int(meld.kind != "concealed_kong")


def disagreements(hands: Iterable[Hand]) -> Iterator[str]:
    """A description of each hand whose two totals differ."""
    # Imported here because the package is optional: it needs a C++ compiler.
    from MahjongGB import MahjongFanCalculator

    system = make_system("mcr")
    for hand in hands:
        fans = MahjongFanCalculator(*oracle_arguments(hand), verbose=True)
        total = sum(points * count for points, count, _, _ in fans)
        score = system.score(hand)
        if score is None or score.value != total:
            ours = score and (score.value, [fan.name for fan in score.patterns])
            theirs = total, [name for _, count, _, name in fans for _ in range(count)]
            yield f"{_describe(hand)}\n  ours:   {ours}\n  theirs: {theirs}"


def _describe(hand: Hand) -> str:
    words = [
        format_tiles(sorted(hand.concealed)),
        *(f"{meld.kind}:{format_tiles(meld.tiles)}" for meld in hand.melds),
        "draws" if hand.self_draw else "claims",
        format_tiles([] if hand.win is None else [hand.win]),
        f"seat:{SEAT_CODES[hand.seat]} prevalent:{SEAT_CODES[hand.prevalent]}",
        *sorted(hand.flags),
    ]
    return " ".join(words)


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(min=1), default=100_000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
def main(hands: int, seed: int) -> None:
    try:
        found = list(disagreements(winning_hands(hands, seed)))
    except ModuleNotFoundError as error:
        raise click.ClickException(f"{error}. Install it with: pip install '.[oracle]'") from None
    for description in found[:_MOST_SHOWN]:
        click.echo(description)
    click.echo(f"{hands - len(found):,} of {hands:,} totals agree (seed {seed}).")
    raise SystemExit(1 if found else 0)


if __name__ == "__main__":
    main()
