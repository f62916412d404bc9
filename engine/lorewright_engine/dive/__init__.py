"""The Dive: a push-your-luck run that a host game drives. docs/dive-host.md shows how."""

from lorewright_engine.dive.banking import Readout
from lorewright_engine.dive.content import PORTAL, RULES_VERSION, Card, Rules
from lorewright_engine.dive.exits import Exit
from lorewright_engine.dive.host import Dive
from lorewright_engine.dive.state import Item, Progress, Result, Run
from lorewright_engine.dive.tuning import TuningError

__all__ = [
    "PORTAL",
    "RULES_VERSION",
    "Card",
    "Dive",
    "Exit",
    "Item",
    "Progress",
    "Readout",
    "Result",
    "Rules",
    "Run",
    "TuningError",
]
