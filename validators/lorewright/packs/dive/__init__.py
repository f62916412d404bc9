"""The dive pack: the tuning, cards and floors of a push-your-luck run."""

from collections.abc import Sequence
from pathlib import Path

from lorewright.api import Pack, Playable, builtin_schemas, deferred
from lorewright.packs.dive.kinds import KINDS
from lorewright.packs.dive.levers import LEVERS
from lorewright.packs.dive.rules import RULES


def _playables() -> Sequence[Playable]:
    from lorewright.packs.dive.playing.table import BIOMES, DIVES

    return [DIVES, BIOMES]


PACK = Pack(
    name="dive",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    keeps_to_itself=True,
    ordered=("upgradeCategory", "upgrade", "pad", "biome", "dive"),
    draft=deferred(f"{__name__}.new_records", "draft"),
    schemas=builtin_schemas("dive"),
    template=Path(__file__).parent / "template",
    playables=_playables,
)
