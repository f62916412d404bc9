"""The dungeon pack: levels in which rooms are placed so that scripted heroes die."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lorewright.api import Imported, Importer, Pack, Playable, builtin_schemas, deferred
from lorewright.packs.dungeon.kinds import KINDS
from lorewright.packs.dungeon.levers import LEVERS
from lorewright.packs.dungeon.rules import RULES


def _playables() -> Sequence[Playable]:
    from lorewright.packs.dungeon.playing.table import LEVELS

    return [LEVELS]


def _import_zorg(source: Path, _: Mapping[str, Sequence[str]]) -> Imported:
    from lorewright.packs.dungeon.importing import convert

    return convert(source)


_ZORG = Importer(
    "zorg",
    """Convert levels in the text notation of Zorg's dungeon, in French or in English.

    SOURCE is a file of one or more levels, or a folder of such files.
    """,
    _import_zorg,
)
PACK = Pack(
    name="dungeon",
    rules_version=1,
    kinds=KINDS,
    rules=RULES,
    levers=LEVERS,
    keeps_to_itself=True,
    draft=deferred(f"{__name__}.new_records", "draft"),
    schemas=builtin_schemas("dungeon"),
    template=Path(__file__).parent / "template",
    importers=[_ZORG],
    playables=_playables,
    generate=deferred(f"{__name__}.solving.generating", "as_yaml"),
)
