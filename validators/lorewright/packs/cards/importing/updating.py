"""Brings the source's cards up to the pack's vocabulary, and notes each sort of change."""

import json
from collections.abc import Sequence

from lorewright.api import (
    RefusalError,
    Value,
    builtin_schemas,
    choices_hint,
    listing,
    near,
    plural,
    quote,
    walk,
)
from lorewright.packs.cards.effects import IDLE
from lorewright.packs.cards.importing.game import Fields, Game, maps_in
from lorewright_engine.cards.model import HOOKS

_OLD_KEYWORD, _NEW_KEYWORD = "Hidden", "Obstructed"
_SOUNDS = "fx"
_WORLD_FIELDS = ("threat", "startLight", "onEndOfTurnPassive", "deckComposition")


def set_threats(game: Game, pairs: Sequence[str]) -> None:
    worlds = {world.id: world for world in game.worlds}
    for pair in pairs:
        name, equals, card = (part.strip() for part in pair.partition("="))
        if not (name and equals and card):
            raise RefusalError(f"--threat takes WORLD=CARD, not {quote(pair)}")
        if name not in worlds:
            hint = choices_hint(name, worlds, "worlds") or "check its `worldId`"
            raise RefusalError(f"--threat names the unknown world {quote(name)}: {hint}")
        cards = game.shared | worlds[name].cards
        hazards = [each for each, fields in cards.items() if fields.get("kind") == "world"]
        if card not in hazards:
            hint = choices_hint(card, hazards, "hazards") or "give the id of a world card"
            raise RefusalError(f"--threat: {quote(name)} has no hazard {quote(card)}: {hint}")
        if worlds[name].fields.setdefault("threat", card) != card:
            raise RefusalError(f"--threat gives {quote(name)} a second threat")


def update(game: Game) -> None:
    cards = [fields for _, fields in game.all_cards()]
    _keep_unknown_fields(game)
    parts = maps_in([cards, [world.fields for world in game.worlds]])
    if renamed := sum(map(_rename_keyword, parts)):
        game.notes.append(
            f"Renamed the keyword `{_OLD_KEYWORD}` to `{_NEW_KEYWORD}`, as the game later did,"
            f" in {plural(renamed, 'place')}."
        )
    if to_top := [part for part in parts if part.get("kind") == "AddWorldCardToTop"]:
        for part in to_top:
            part.update(kind="AddWorldCardToDeck", bTop=True)
        game.notes.append(
            "Rewrote `AddWorldCardToTop` as `AddWorldCardToDeck` with `bTop: true`,"
            f" in {plural(len(to_top), 'place')}."
        )
    for hook in HOOKS:
        if lacking := [card for card in cards if card.get("kind") == "world" and hook not in card]:
            for card in lacking:
                card[hook] = dict(IDLE)
            game.notes.append(
                f"Added `{hook}: {{kind: None}}` to {plural(len(lacking), 'world card')}."
            )


def keyword_slots(part: Fields) -> list[tuple[Value, str | int]]:
    """Each place in one map where a keyword is written."""
    listed = part["keywords"] if isinstance(part.get("keywords"), list) else []
    slots: list[tuple[Value, str | int]] = [(listed, index) for index in range(len(listed))]
    slots += [(part, name) for name in ("tag", "keyword") if name in part]
    return [(holder, key) for holder, key in slots if isinstance(holder[key], str)]


def _rename_keyword(part: Fields) -> int:
    renamed = 0
    for holder, key in keyword_slots(part):
        name, colon, value = holder[key].partition(":")
        if name == _OLD_KEYWORD:
            holder[key] = _NEW_KEYWORD + colon + value
            renamed += 1
    return renamed


def _is_slip(name: str, absent: list[str]) -> bool:
    return "." not in name and bool(near(name, absent))


def _keep_unknown_fields(game: Game) -> None:
    """What the pack has no field for, such as sounds, goes under `extra` for the game to read."""
    schema = json.loads((builtin_schemas("cards") / "card.schema.json").read_bytes())
    holders = [(world.fields, list(_WORLD_FIELDS)) for world in game.worlds]
    for _, card in game.all_cards():
        if side := schema["$defs"].get(str(card.get("kind"))):
            holders.append((card, [n for n in side["properties"] if n not in ("worldId", "extra")]))
    moved: dict[str, int] = {}
    for fields, known in holders:
        # Sounds change no rule, so they can be lifted out of an effect or a deck entry too.
        for path, part in list(walk(fields)):
            if path and path[0] in known and isinstance(part, dict) and _SOUNDS in part:
                fields[".".join(map(str, (*path, _SOUNDS)))] = part.pop(_SOUNDS)
        # A near miss of a known field stays where it is, for `validate` to point out.
        absent = [name for name in known if name not in fields]
        unknown = [name for name in fields if name not in known and not _is_slip(name, absent)]
        if unknown:
            fields["extra"] = {name: fields.pop(name) for name in unknown}
        for name in unknown:
            moved[name] = moved.get(name, 0) + 1
    if moved:
        game.notes.append(
            f"Moved {listing(moved)} under `extra`, in {plural(sum(moved.values()), 'place')}."
            " What is there is built, but is not checked and has no effect on the rules."
        )
