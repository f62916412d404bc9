"""The cards pack: a deck-building game of worlds, hazards and one way out."""

from pathlib import Path

from lorewright.api import Pack, Playable, builtin_schemas, deferred
from lorewright.packs.cards.importing import SHATTERED_WORLDS
from lorewright.packs.cards.kinds import KINDS
from lorewright.packs.cards.levers import LEVERS
from lorewright.packs.cards.rules import RULES
from lorewright_engine.cards import RULES_VERSION


def _playables() -> list[Playable]:
    from lorewright.packs.cards.playing.table import WORLDS

    return [WORLDS]


PACK = Pack(
    name="cards",
    rules_version=RULES_VERSION,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    keeps_to_itself=True,
    draft=deferred(f"{__name__}.new_records", "draft"),
    schemas=builtin_schemas("cards"),
    template=Path(__file__).parent / "template",
    importers=[SHATTERED_WORLDS],
    playables=_playables,
)
