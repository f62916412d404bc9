"""The dialogue pack: branching conversations with speakers, conditions and effects."""

from collections.abc import Sequence
from pathlib import Path

from lorewright.api import Pack, Playable, builtin_schemas, deferred
from lorewright.packs.dialogue.exporting import LINES
from lorewright.packs.dialogue.importing import IMPORTERS
from lorewright.packs.dialogue.kinds import KINDS
from lorewright.packs.dialogue.levers import LEVERS
from lorewright.packs.dialogue.rules import RULES


def _playables() -> Sequence[Playable]:
    from lorewright.packs.dialogue.playing.table import CAMPAIGNS, DIALOGUES

    return [CAMPAIGNS, DIALOGUES]


PACK = Pack(
    name="dialogue",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    lost_to_saves=deferred(f"{__name__}.saves", "lost_to_saves"),
    keeps_to_itself=True,
    ordered=("theme", "stage", "class", "role", "recruit", "dialogue"),
    draft=deferred(f"{__name__}.new_records", "draft"),
    schemas=builtin_schemas("dialogue"),
    template=Path(__file__).parent / "template",
    importers=IMPORTERS,
    exporters=[LINES],
    playables=_playables,
)
