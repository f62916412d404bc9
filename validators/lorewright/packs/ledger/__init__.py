"""The ledger pack: requirements, the evidence for what is claimed of them, and guides."""

from pathlib import Path

from lorewright.api import Content, Draft, Pack, builtin_schemas
from lorewright.packs.ledger.kinds import KINDS
from lorewright.packs.ledger.levers import LEVERS
from lorewright.packs.ledger.rules import RULES
from lorewright.packs.ledger.starter import STARTER_FILES


def _draft(content: Content, kind: str, name: str) -> Draft | None:
    from lorewright.packs.ledger.new_records import draft

    return draft(content, kind, name)


PACK = Pack(
    name="ledger",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    is_in_saves=False,
    draft=_draft,
    schemas=builtin_schemas("ledger"),
    template=Path(__file__).parent / "template",
    template_extras=STARTER_FILES,
)
