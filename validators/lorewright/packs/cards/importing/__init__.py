"""`lorewright import shattered-worlds`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lorewright.api import Imported, Importer, ImportOption


def _convert(source: Path, options: Mapping[str, Sequence[str]]) -> Imported:
    # Imported here, so that `validate` does not pay for it.
    from lorewright.packs.cards.importing.ownership import settle_ownership
    from lorewright.packs.cards.importing.reading import read_game
    from lorewright.packs.cards.importing.updating import set_threats, update
    from lorewright.packs.cards.importing.writing import write_game

    game = read_game(source)
    set_threats(game, options["threat"])
    update(game)
    settle_ownership(game)
    return write_game(game)


SHATTERED_WORLDS = Importer(
    "shattered-worlds",
    """Convert the JSON data of the game Shattered Worlds.

    SOURCE is the folder that holds it, in either layout: cards beside each world, or all of
    them in allCards.json.
    """,
    _convert,
    [ImportOption("threat", "WORLD=CARD", "A world's threat card, which the data does not say.")],
)
