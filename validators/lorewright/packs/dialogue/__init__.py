"""The dialogue pack: branching conversations with speakers, conditions and effects."""

from pathlib import Path

from lorewright.api import Pack, builtin_schemas
from lorewright.packs.dialogue.importing import IMPORTERS
from lorewright.packs.dialogue.kinds import KINDS
from lorewright.packs.dialogue.rules import RULES

PACK = Pack(
    name="dialogue",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    schemas=builtin_schemas("dialogue"),
    template=Path(__file__).parent / "template",
    importers=IMPORTERS,
)
