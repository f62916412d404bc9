"""The fields that set how strictly a record is checked."""

from lorewright.api import Lever

_TRUSTED = "it is taken on trust that the game reads it"

LEVERS = (
    Lever("stat", "readByHost", "exempts", _TRUSTED),
    Lever("tunable", "readByHost", "exempts", _TRUSTED),
    Lever("tunable", "min", "floor", "its range is wider"),
    Lever("tunable", "max", "ceiling", "its range is wider"),
)
