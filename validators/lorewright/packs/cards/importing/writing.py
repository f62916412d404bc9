"""The converted game as the pack's YAML files."""

import re
from collections.abc import Iterable
from pathlib import Path

from lorewright.api import (
    Imported,
    is_device_name,
    listing,
    near,
    plural,
    quote,
    read_source,
    to_yaml,
)
from lorewright.packs.cards.importing.game import Fields, Game, maps_in
from lorewright.packs.cards.importing.updating import keyword_slots
from lorewright_engine.cards.model import HOOKS

_KEYWORDS = Path(__file__).with_name("keywords.yaml")
_CARD_ORDER = (
    *("kind", "name", "flavor", "insetKey", "rarity", "cost", "keywords", "energyCost"),
    *("exhaust", "canDestroy", "discardable", "canExile", "effect", *HOOKS),
)


def write_game(game: Game) -> Imported:
    files = {"shared/keywords.yaml": _keywords(game)}
    if game.shared:
        files["shared/cards.yaml"] = _cards({}, game.shared)
    if game.pools:
        pools = {name: {"cards": cards} for name, cards in game.pools.items()}
        files["shared/pools.yaml"] = to_yaml(pools, block_depth=2, spaced=(0,))
    # A world's first deck is its default, and the game's own default is called `starter`.
    decks = _file_names(sorted(game.decks, key=lambda name: name != "starter"))
    for name, deck in game.decks.items():
        if decks[name] != name:
            deck["name"] = name
            game.notes.append(f"The starter deck {quote(name)} has the id {quote(decks[name])}.")
        files[f"decks/{decks[name]}.yaml"] = to_yaml(deck)
    folders = _file_names(world.id for world in game.worlds)
    for world in game.worlds:
        header = {"worldId": world.id}
        first = {name: world.fields[name] for name in ("threat",) if name in world.fields}
        fields = header | {"starterDecks": list(decks.values())} | first | world.fields
        files[f"worlds/{folders[world.id]}/world.yaml"] = to_yaml(fields, spaced=(0,))
        if world.cards:
            files[f"worlds/{folders[world.id]}/cards.yaml"] = _cards(header, world.cards)
    return Imported(files, game.notes + _world_notes(game), _softened(game))


def _cards(header: Fields, cards: dict[str, Fields]) -> str:
    tidied = {
        name: {field: card[field] for field in _CARD_ORDER if field in card} | card
        for name, card in cards.items()
    }
    return to_yaml(header | {"cards": tidied}, block_depth=3, spaced=(0, 2))


def _keywords(game: Game) -> str:
    source = read_source(_KEYWORDS, _KEYWORDS.name)
    known = source.documents[0]
    game.notes.append(
        "Declared the game's keywords, whose meanings are in its code and not its data."
    )
    parts = maps_in([[card for _, card in game.all_cards()], [w.fields for w in game.worlds]])
    used = {holder[key].partition(":")[0] for part in parts for holder, key in keyword_slots(part)}
    # A near miss of a known keyword stays undeclared, for `validate` to point out.
    new = sorted(name for name in used if name and name not in known and not near(name, known))
    if slips := sorted(used - {"", *known, *new}):
        game.notes.append(
            f"Left {listing(slips)} undeclared, as a likely misspelling."
            " If it is a keyword of its own, add it to `shared/keywords.yaml`."
        )
    if not new:
        return source.text
    game.notes.append(
        f"Declared {listing(new)} as plain tags, since their rules are not known."
        " If one taxes a cost or persists, say so in `shared/keywords.yaml`."
    )
    return source.text + "\n" + to_yaml({name: {} for name in new}, spaced=(0,))


def _file_names(ids: Iterable[str]) -> dict[str, str]:
    """A name for each id that is safe and distinct on any file system."""
    names: dict[str, str] = {}
    for each in ids:
        name = stem = re.sub(r"[^\w-]+", "-", each).strip("-")[:100] or "unnamed"
        taken = {other.lower() for other in names.values()}
        for number in range(2, len(taken) + 3):
            name = f"{stem}-{number}" if name.lower() in taken or is_device_name(name) else name
        names[each] = name
    return names


def _without_threat(game: Game) -> list[str]:
    return [world.id for world in game.worlds if "threat" not in world.fields]


def _softened(game: Game) -> dict[str, str]:
    reason = "the source names no threats: remove this once each world has one"
    return {"threat-declared": reason} if _without_threat(game) else {}


def _world_notes(game: Game) -> list[str]:
    if not game.worlds:
        return []
    notes = [
        f"Listed the source's {plural(len(game.decks), 'starter deck')} in each world."
        if game.decks
        else "The source has no starter deck. Add one, and name it in each world's `starterDecks`.",
        "The source has no signatures, themes, help or art, so the worlds have none.",
    ]
    if lacking := _without_threat(game):
        notes.append(
            f"No threat is known for {listing(lacking)}, so the Door adds nothing there."
            " Give each with `--threat WORLD=CARD`, or add `threat` to its `world.yaml`."
        )
    return notes
