"""How far apart two colours look: the CIE76 distance between sRGB colours, under D65 light."""

import math
import re

_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
# Linear sRGB to XYZ, with each row divided by the white point.
_TO_XYZ = (
    (0.4124564 / 0.95047, 0.3575761 / 0.95047, 0.1804375 / 0.95047),
    (0.2126729, 0.7151522, 0.0721750),
    (0.0193339 / 1.08883, 0.1191920 / 1.08883, 0.9503041 / 1.08883),
)


def is_colour(text: str) -> bool:
    return bool(_HEX.fullmatch(text))


def distance(first: str, second: str) -> float:
    return math.dist(_lab(first), _lab(second))


def _lab(colour: str) -> tuple[float, float, float]:
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    channels = [byte / 255 for byte in bytes.fromhex(digits)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    x, y, z = (_compress(sum(a * b for a, b in zip(row, linear, strict=True))) for row in _TO_XYZ)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def _compress(value: float) -> float:
    return math.cbrt(value) if value > (6 / 29) ** 3 else value / (3 * (6 / 29) ** 2) + 4 / 29
