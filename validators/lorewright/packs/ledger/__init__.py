"""The ledger pack: requirements, the evidence for what is claimed of them, and guides."""

from pathlib import Path

from lorewright.api import Pack, builtin_schemas, deferred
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
    is_in_saves=False,
    draft=deferred(f"{__name__}.new_records", "draft"),
    schemas=builtin_schemas("ledger"),
    template=Path(__file__).parent / "template",
    template_extras=STARTER_FILES,
)
