"""The pack's kinds, and where their files are."""

from collections.abc import Iterator

from lorewright.api import Content, Fault, PackKind, Record, Related, Value
from lorewright.packs.cards.effects import IDLE, effects_of
from lorewright_engine.cards.model import HOOKS

_DATA = "{yaml,yml,json}"
_ORDERED_FIELDS = (("min", "max"), ("chooseCount", "offeredCount"))
# The engine makes every copy when a game starts.
MOST_CARDS = 2_000


def _check_ranges(record: Record) -> Iterator[Fault]:
    for effect in effects_of(record):
        for low, high in _ORDERED_FIELDS:
            if high in effect.fields and effect[low] > effect[high]:
                message = f"`{low}` is {effect[low]}, which is more than `{high}`, {effect[high]}"
                related = [Related(effect.at(high), f"`{high}` is here")]
                yield Fault(effect.at(low), message, f"lower `{low}`, or raise `{high}`", related)


def _check_size(record: Record, field: str, piles: list[Value]) -> Iterator[Fault]:
    size = sum(entry["count"] for pile in piles for entry in pile["cards"])
    if size > MOST_CARDS:
        message = f"this {record.kind} has {size:,} cards, and the limit is {MOST_CARDS:,}"
        yield Fault(record.key_at(field), message, "lower the counts", rule="limit", fatal=True)


def _check_deck(deck: Record) -> Iterator[Fault]:
    return _check_size(deck, "cards", [deck.value])


def _check_world(world: Record) -> Iterator[Fault]:
    yield from _check_ranges(world)
    yield from _check_size(world, "deckComposition", world["deckComposition"]["acts"])
    band = world.get("balance", {}).get("winRate")
    if band and band["min"] >= band["max"]:
        message = f"`min` is {band['min']}, which is not less than `max`, {band['max']}"
        yield Fault(world.at("balance", "winRate", "min"), message, "a band needs some width")


def _finish_card(card: Record) -> Value:
    hooks = HOOKS if card["kind"] == "world" else ()
    return {"name": card.id, **card.value, **{hook: card.get(hook, IDLE) for hook in hooks}}


def _summarize_card(content: Content, card: Record) -> list[str]:
    from lorewright.packs.cards.summary import card_text

    return card_text(content, card)


def _by_key(name: str) -> PackKind:
    settings = {
        "files": f"{{shared,worlds/*}}/{name}s.{_DATA}",
        "records": "$.*",
        "schema": f"{name}.schema.json",
        "fileSchema": "map-file.schema.json",
    }
    return PackKind(name, settings)


KINDS = (
    PackKind(
        "card",
        {
            # Shared cards come first, so that they keep an id which a world also defines.
            "files": [
                f"{folder}/{{cards,cards/**/*}}.{_DATA}" for folder in ("shared", "worlds/*")
            ],
            "records": "$.cards.*",
            "header": ["worldId"],
            "schema": "card.schema.json",
            "fileSchema": "card-file.schema.json",
        },
        check_shape=_check_ranges,
        finish=_finish_card,
        summary=_summarize_card,
    ),
    _by_key("keyword"),
    PackKind("deck", {"files": f"decks/*.{_DATA}", "schema": "deck.schema.json"}, _check_deck),
    _by_key("pool"),
    PackKind("notice", {"files": f"notices/*.{_DATA}", "schema": "notice.schema.json"}),
    PackKind(
        "world",
        {
            "files": f"worlds/*/world.{_DATA}",
            "id": "worldId",
            "schema": "world.schema.json",
            "rulesField": "rules",
        },
        check_shape=_check_world,
    ),
)
