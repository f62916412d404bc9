"""The dialogue pack: branching conversations with speakers, conditions and effects."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lorewright.api import Content, Draft, LostToSaves, Pack, Playable, builtin_schemas
from lorewright.packs.dialogue.exporting import LINES
from lorewright.packs.dialogue.importing import IMPORTERS
from lorewright.packs.dialogue.kinds import KINDS
from lorewright.packs.dialogue.levers import LEVERS
from lorewright.packs.dialogue.rules import RULES


def _draft(content: Content, kind: str, name: str) -> Draft | None:
    from lorewright.packs.dialogue.new_records import draft

    return draft(content, kind, name)


def _playables() -> Sequence[Playable]:
    from lorewright.packs.dialogue.playing.table import CAMPAIGNS, DIALOGUES

    return [CAMPAIGNS, DIALOGUES]


def _lost_to_saves(base: Content, head: Content) -> Iterable[LostToSaves]:
    from lorewright.packs.dialogue.saves import lost_to_saves

    return lost_to_saves(base, head)


PACK = Pack(
    name="dialogue",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    lost_to_saves=_lost_to_saves,
    keeps_to_itself=True,
    ordered=("theme", "stage", "class", "role", "recruit", "dialogue"),
    draft=_draft,
    schemas=builtin_schemas("dialogue"),
    template=Path(__file__).parent / "template",
    importers=IMPORTERS,
    exporters=[LINES],
    playables=_playables,
)
