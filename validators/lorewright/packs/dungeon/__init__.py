"""The dungeon pack: levels in which rooms are placed so that scripted heroes die."""

from collections.abc import Sequence
from pathlib import Path

from lorewright.api import Pack, Playable, builtin_schemas
from lorewright.packs.dungeon.kinds import KINDS
from lorewright.packs.dungeon.rules import RULES


def _playables() -> Sequence[Playable]:
    from lorewright.packs.dungeon.playing.table import LEVELS

    return [LEVELS]


PACK = Pack(
    name="dungeon",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    schemas=builtin_schemas("dungeon"),
    template=Path(__file__).parent / "template",
    playables=_playables,
)
