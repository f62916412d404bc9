"""Confidence intervals. `risk` is the chance that one misses the true value."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]
USUAL_RISK = 0.05


def _z(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def share(wins: int, games: int, risk: float = USUAL_RISK) -> Interval:
    """Wilson's interval, which stays sound near 0 and 1."""
    z = _z(risk)
    centre = (wins + z * z / 2) / (games + z * z)
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - spread if wins else 0.0, centre + spread if wins < games else 1.0


def paired_difference(only_first: int, only_second: int, games: int, risk: float) -> Interval:
    """Of two win rates on the same seeds, from the games that only one won (Bonett and Price)."""
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    spread = _z(risk) * sqrt((first + second - (first - second) ** 2) / (games + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)


def mean(count: int, total: float, squares: float, risk: float = USUAL_RISK) -> Interval:
    """Of a mean, from the sum of two or more values and the sum of their squares.

    It is the normal approximation, so it is too narrow for a handful of values.
    """
    centre = total / count
    variance = max(0.0, squares - total * centre) / (count - 1)
    spread = _z(risk) * sqrt(variance / count)
    return centre - spread, centre + spread
