"""The fields that set how strictly a record is checked."""

from lorewright.api import Lever

_SET = "more flags are taken on trust as set by the game"
_READ = "more flags are taken on trust as read by the game"

LEVERS = (
    Lever("campaign", "setByGame", "exempts", _SET),
    Lever("dialogue", "setByGame", "exempts", _SET),
    Lever("campaign", "readByGame", "exempts", _READ),
    Lever("dialogue", "readByGame", "exempts", _READ),
    Lever("campaign", "portraits", "exempts", "more portraits need no file"),
    Lever("campaign", "brewing", "steers", "what makes brewing due is checked in another way"),
    Lever("dialogue", "entries", "exempts", "more nodes count as reached"),
    Lever("dialogue", "origin", "exempts", "the rules allow for an imported format"),
)
