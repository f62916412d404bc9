"""The fields that set how strictly a record is checked."""

from lorewright.api import Lever

LEVERS = (
    Lever("level", "unsolvable", "exempts", "it need no longer be solvable"),
    Lever("level", "unlock", "exempts", "it is unavailable, and so is not proved"),
    Lever("level", "bonuses", "demands", "fewer bonuses must be within reach"),
)
