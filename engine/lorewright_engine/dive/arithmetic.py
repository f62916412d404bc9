"""Fractions are counted in millionths, since in floating point 50 * 1.15 falls short of 57.5."""

from math import floor
from typing import Any

ONE = 1_000_000
# No amount that a host reports, and no stat, is larger.
LARGEST = 10**9
_NUMBERS = (int, float)


def millionths(number: float) -> int:
    return floor(number * ONE + 0.5)


def scaled(amount: int, factor: int) -> int:
    """An amount times a factor in millionths, with halves rounded up."""
    return (amount * factor + ONE // 2) // ONE


def is_below(health: float, most: int, fraction: float) -> bool:
    """Exactly: 40 of 100 is not below 0.4, nor is 7 of 100 below 0.07."""
    return health < most * fraction - 1e-7


def is_amount(value: Any) -> bool:
    """NaN fails the comparison."""
    return isinstance(value, _NUMBERS) and type(value) is not bool and 0 <= value <= LARGEST


def is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= LARGEST
