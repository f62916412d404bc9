"""The ledger pack: requirements, the evidence for what is claimed of them, and guides."""

from pathlib import Path

from lorewright.api import Pack, builtin_schemas
from lorewright.packs.ledger.kinds import KINDS
from lorewright.packs.ledger.levers import LEVERS
from lorewright.packs.ledger.rules import RULES
from lorewright.packs.ledger.starter import STARTER_FILES

PACK = Pack(
    name="ledger",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    schemas=builtin_schemas("ledger"),
    template=Path(__file__).parent / "template",
    template_extras=STARTER_FILES,
)
