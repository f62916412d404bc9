"""One world and one starter deck, from a bundle."""

from collections.abc import Iterator
from typing import Any

from lorewright_engine.bundle import Bundle, BundleError
from lorewright_engine.cards.effects import EFFECTS
from lorewright_engine.cards.model import HOOKS, Effect, Tax, Template, Way, World, destination
from lorewright_engine.face import hash_of

RULES_VERSION = 1

# Fields that change how a card or a keyword looks, and never how a game goes.
_LOOKS = ("name", "flavor", "insetKey", "worldId", "description", "extra")
_WORLD_RULES = ("threat", "startLight", "onEndOfTurnPassive", "refillWithOneHazard")


def load_world(bundle: Bundle, world_id: str, deck_id: str | None) -> World:
    if bundle.packs.get("cards") != RULES_VERSION:
        raise BundleError(
            f"this engine plays version {RULES_VERSION} of the card rules,"
            f" and the bundle has {bundle.packs.get('cards', 'none')}"
        )
    record = bundle.record("world", world_id)
    if deck_id is not None and deck_id not in record["starterDecks"]:
        decks = ", ".join(record["starterDecks"])
        raise BundleError(f"{deck_id!r} is not a starter deck of {world_id!r}, which has {decks}")
    return _Loader(bundle).world(record, deck_id or record["starterDecks"][0])


class _Loader:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._templates: dict[str, Template] = {}
        self._pools: dict[str, list[Template]] = {}
        self._keywords: dict[str, dict[str, Any]] = {}
        self._unlinked: list[Effect] = []

    def world(self, record: dict[str, Any], deck_id: str) -> World:
        deck = self._cards(self._bundle.record("deck", deck_id)["cards"], is_hazard=False)
        acts = [self._cards(act["cards"], True) for act in record["deckComposition"]["acts"]]
        threat = self._template(record["threat"], True) if "threat" in record else None
        passive = self._effect(record.get("onEndOfTurnPassive", {"kind": "None"}))
        while self._unlinked:
            self._link(self._unlinked.pop())
        taxes = [
            Tax(name, keyword["tax"]["kind"], keyword["tax"]["costPer"])
            for name, keyword in sorted(self._keywords.items())
            if "tax" in keyword
        ]
        rules = [
            RULES_VERSION,
            {name: record.get(name) for name in _WORLD_RULES},
            [[template.id for template in pile] for pile in (deck, *acts)],
            {name: _without_looks(each.record) for name, each in self._templates.items()},
            {name: _without_looks(each) for name, each in self._keywords.items()},
            {name: [template.id for template in pool] for name, pool in self._pools.items()},
        ]
        return World(
            record["worldId"],
            deck_id,
            record,
            self._templates,
            deck,
            acts,
            threat,
            passive if passive.kind != "None" else None,
            self._pools,
            self._keywords,
            taxes,
            hash_of(rules),
        )

    def _cards(self, entries: list[dict[str, Any]], is_hazard: bool) -> list[Template]:
        return [
            self._template(entry["templateId"], is_hazard)
            for entry in entries
            for _ in range(entry["count"])
        ]

    def _template(self, name: str, is_hazard: bool) -> Template:
        if name not in self._templates:
            self._templates[name] = self._new_template(name, self._bundle.record("card", name))
        if self._templates[name].is_hazard != is_hazard:
            raise BundleError(f"the card {name!r} is in a pile of the other side")
        return self._templates[name]

    def _new_template(self, name: str, record: dict[str, Any]) -> Template:
        keywords = {}
        for written in record["keywords"]:
            keyword, _, value = written.partition(":")
            keywords[keyword] = max(1, int(value) if value.isdecimal() else 1)
        concealment = max([v for k, v in keywords.items() if self._keyword(k)["conceals"]] or [0])
        is_hazard = record["kind"] == "world"
        slots = (
            [hook for hook in HOOKS if record[hook]["kind"] != "None"] if is_hazard else ["effect"]
        )
        effects = {slot: self._effect(record[slot]) for slot in slots}
        return Template(
            name,
            record["name"],
            is_hazard,
            record["cost" if is_hazard else "energyCost"],
            keywords,
            concealment,
            effects,
            () if is_hazard else tuple(_ways(effects["effect"])),
            record,
            discardable=record.get("discardable", False),
            can_exile=record.get("canExile", False),
            exhaust=record.get("exhaust", False),
            can_destroy=record.get("canDestroy", False),
            adds_hazards=any(_adds_a_hazard(e) for each in effects.values() for e in each.walk()),
        )

    def _keyword(self, name: str) -> dict[str, Any]:
        return self._keywords.setdefault(name, self._bundle.record("keyword", name))

    def _effect(self, fields: dict[str, Any]) -> Effect:
        if fields["kind"] not in EFFECTS:
            raise BundleError(f"this engine does not know the effect kind {fields['kind']!r}")
        inner = (
            [fields["then"]] if "then" in fields else fields.get("steps", fields.get("branches"))
        )
        parts = tuple(map(self._effect, inner or ()))
        height = 1 + max((part.height for part in parts), default=0)
        self._unlinked.append(
            Effect(fields["kind"], fields, EFFECTS[fields["kind"]].does, parts, height)
        )
        return self._unlinked[-1]

    def _link(self, effect: Effect) -> None:
        fields = effect.fields
        if "template" in fields:
            self._template(fields["template"], _adds_a_hazard(effect))
        if "setId" in fields:
            names = self._bundle.record("pool", fields["setId"])["cards"]
            self._pools[fields["setId"]] = [self._template(name, False) for name in names]
        if effect.kind == "ApplyKeyword":
            self._keyword(fields["keyword"])


def _without_looks(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name not in _LOOKS}


def _adds_a_hazard(effect: Effect) -> bool:
    return destination(effect.fields).startswith("world")


def _ways(effect: Effect) -> Iterator[Way]:
    """A card has one `choice`, so each Modal that it meets takes the branch of that number."""
    branches = max((len(each.parts) for each in effect.walk() if each.kind == "Modal"), default=0)
    for choice in range(branches) if branches else [None]:
        effects, pending = [], [effect]
        while pending:
            each = pending.pop()
            if each.kind == "Modal" and (choice or 0) >= len(each.parts):
                break
            pending += [each.parts[choice or 0]] if each.kind == "Modal" else each.parts[::-1]
            effects += [] if each.parts else [each]
        else:
            way = Way(choice, tuple(effects))
            for each in effects:
                if asks := EFFECTS[each.kind].asks:
                    asks(way, each.fields)
            yield way
