"""`simulate --sweep`: the values of one setting, each of which is a set-up of its own."""

import re
from decimal import Decimal
from typing import NamedTuple

MOST_VALUES = 1_000
_NUMBER = re.compile(r"[-+]?(?:\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})", re.ASCII)


class Sweep(NamedTuple):
    name: str
    values: list[str]

    def setups(self, fixed: dict[str, str]) -> list[dict[str, str]]:
        return [{**fixed, self.name: value} for value in self.values]


def parse_sweep(written: str) -> Sweep:
    """`NAME=FROM:TO:STEP`, or `NAME=A,B,C`. Raises ValueError."""
    name, _, values = (part.strip() for part in written.partition("="))
    if not name or not values:
        raise ValueError("write it as NAME=FROM:TO:STEP, or NAME=A,B,C")
    listed = _range(values) if ":" in values else [each.strip() for each in values.split(",")]
    if len(listed) > MOST_VALUES:
        raise ValueError(f"a sweep has at most {MOST_VALUES:,} values")
    return Sweep(name, list(dict.fromkeys(listed)))


def _range(written: str) -> list[str]:
    """In decimal, since in floating point 0.1 + 0.2 is past 0.3."""
    parts = [part.strip() for part in written.split(":")]
    if len(parts) != 3 or not all(map(_NUMBER.fullmatch, parts)):
        raise ValueError(f"{written!r} is not three numbers, such as 0.1:0.5:0.05")
    first, last, step = map(Decimal, parts)
    if not step or (last - first) * step < 0:
        raise ValueError(f"steps of {parts[2]} never lead from {parts[0]} to {parts[1]}")
    count = min(int((last - first) // step), MOST_VALUES) + 1
    return [f"{first + index * step:f}" for index in range(count)]
