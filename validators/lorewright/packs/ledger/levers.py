"""The fields that set how strictly a record is checked."""

from lorewright.api import Lever
from lorewright.packs.ledger.kinds import ACCEPTANCE, SETTINGS
from lorewright.packs.ledger.statuses import STATUSES

LEVERS = (
    Lever(SETTINGS, "staleAfterDays", "ceiling", "probes stay fresh for longer", usual=90),
    Lever(SETTINGS, "tests", "steers", "other files count as tests"),
    Lever(ACCEPTANCE, "wordings", "steers", "the old evidence is accepted for other words"),
    Lever("requirement", "gap", "exempts", "its evidence need cover only part of it"),
    Lever("requirement", "status", "floor", "its claim needs less evidence", ranks=STATUSES),
    Lever("finding", "recurrence", "floor", "it may need no guard"),
    Lever("finding", "checks", "demands", "fewer rules guard against it"),
)
