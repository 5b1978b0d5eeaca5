"""95% confidence intervals. Each function gives None where there is too little data for one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

_Z: Final = NormalDist().inv_cdf(0.975)
_FIRST_T: Final = (12.7062, 4.3027, 3.1824, 2.7764)
"""Student's t for 1 to 4 degrees of freedom, where its series is too coarse."""


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


def rate(count: int, out_of: int) -> Interval | None:
    """Wilson's score interval, which stays within 0 and 1 and holds for rare events."""
    if not out_of:
        return None
    centre = (count + _Z**2 / 2) / (out_of + _Z**2)
    margin = _Z * sqrt(count * (out_of - count) / out_of + _Z**2 / 4) / (out_of + _Z**2)
    low = centre - margin if count else 0.0
    high = centre + margin if count < out_of else 1.0
    return Interval(count / out_of, low, high)


def mean(values: Iterable[float] | Mapping[float, int]) -> Interval | None:
    """Student's interval, from the values or from how often each occurred."""
    tally = Counter(values)
    return mean_of_sums(
        tally.total(),
        sum(value * times for value, times in tally.items()),
        sum(value * value * times for value, times in tally.items()),
    )


def mean_of_sums(count: int, total: float, squares: float) -> Interval | None:
    """The same from the sum of the values and the sum of their squares."""
    if count < 2:
        return None
    variance = max(squares - total * total / count, 0) / (count - 1)
    margin = _student(count - 1) * sqrt(variance / count)
    return Interval(total / count, total / count - margin, total / count + margin)


def paired_difference(
    pairs: Iterable[tuple[float, float]] | Mapping[tuple[float, float], int],
) -> Interval | None:
    """The mean of first minus second, where each pair comes from one trial."""
    differences: Counter[float] = Counter()
    for (first, second), times in Counter(pairs).items():
        differences[first - second] += times
    return mean(differences)


class Part(NamedTuple):
    """What one trial adds to a ratio, such as the value of its wins and their number."""

    amount: float
    out_of: int


def ratio(parts: Mapping[Part, int]) -> Interval | None:
    """All the amounts over all the `out_of`, allowing for several in one trial."""
    return paired_ratio_difference({(part, Part(0, 1)): times for part, times in parts.items()})


def paired_ratio_difference(pairs: Mapping[tuple[Part, Part], int]) -> Interval | None:
    """The first ratio minus the second, by the delta method."""
    trials = sum(pairs.values())
    ratios, sizes = [], []
    for side in (0, 1):
        if sum(times for pair, times in pairs.items() if pair[side].out_of) < 2:
            return None
        out_of = sum(pair[side].out_of * times for pair, times in pairs.items())
        ratios.append(sum(pair[side].amount * times for pair, times in pairs.items()) / out_of)
        sizes.append(out_of / trials)

    def influence(part: Part, side: int) -> float:
        return ratios[side] + (part.amount - ratios[side] * part.out_of) / sizes[side]

    influences: Counter[tuple[float, float]] = Counter()
    for (first, second), times in pairs.items():
        influences[influence(first, 0), influence(second, 1)] += times
    return paired_difference(influences)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's series in 1 / freedom."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return sum(term / float(freedom) ** power for power, term in enumerate(terms))
