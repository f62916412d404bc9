"""A state as JSON, and back."""

from typing import Any

from lorewright_engine.cards.model import Card, World
from lorewright_engine.cards.state import Offer, State
from lorewright_engine.chance import MASK
from lorewright_engine.face import Json, SaveError, camel_case, check_version

SAVE_VERSION = 1

_NUMBERS = (
    *("turn", "hp", "energy", "light", "heat", "brace", "guard"),
    *("act_index", "progress_this_turn", "pending_destroy", "next_id"),
)
# Each pile, and whether it holds hazards. None for either side.
_PILES = {"hand": None, "player_draw": False, "player_discard": False, "world_draw": True}


def save(state: State) -> Json:
    def pile(cards: list[Card] | tuple[Card, ...]) -> list[Json]:
        return [
            {"id": c.id, "card": c.template.id, "applied": dict(c.applied), "frozen": c.frozen}
            for c in cards
        ]

    return {
        "version": SAVE_VERSION,
        "world": state.world.id,
        "deck": state.world.deck_id,
        "contentHash": state.world.content_hash,
        "status": state.status,
        # Text, since many JSON readers round whole numbers above 2^53.
        "chance": str(state.word),
        **{camel_case(name): getattr(state, name) for name in _NUMBERS},
        **{camel_case(name): pile(getattr(state, name)) for name in _PILES},
        "acts": [pile(act) for act in state.acts],
        "progress": {str(card_id): amount for card_id, amount in state.progress.items()},
        "pendingKeywords": dict(state.pending_keywords),
        "offers": [
            {"cards": list(offer.templates), "picks": offer.picks, "toDiscard": offer.to_discard}
            for offer in state.offers
        ],
    }


def load(world: World, saved: Json) -> State:
    check_version(saved, SAVE_VERSION)
    try:
        if (saved["world"], saved["deck"]) != (world.id, world.deck_id):
            raise SaveError(f"this save is of {saved['world']!r}, with the deck {saved['deck']!r}")
        if saved["contentHash"] != world.content_hash:
            raise SaveError("the content has changed since this game was saved")
        return _restore(world, saved)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise SaveError(f"this save is damaged: {error!r}") from None


def _whole(value: Any, least: float = 0) -> int:
    if type(value) is not int or value < least:
        raise ValueError(value)
    return value


def _restore(world: World, saved: Json) -> State:
    seen: set[int] = set()

    def keywords(written: Json) -> dict[str, int]:
        if written.keys() - world.keywords.keys():
            raise ValueError(written)
        return {name: _whole(value, 1) for name, value in sorted(written.items())}

    def pile(written: list[Json], is_hazard: bool | None) -> list[Card]:
        cards = [
            Card(
                _whole(c["id"]),
                world.templates[c["card"]],
                keywords(c["applied"]),
                _whole(c["frozen"]),
            )
            for c in written
        ]
        for card in cards:
            if (
                card.id in seen
                or card.id >= state.next_id
                or is_hazard == (not card.template.is_hazard)
            ):
                raise ValueError(card)
            seen.add(card.id)
        return cards

    state = State(world, 0)
    state.word = int(saved["chance"]) & MASK
    state.status = {name: name for name in ("playing", "won", "lost")}[saved["status"]]
    for name in _NUMBERS:
        setattr(state, name, _whole(saved[camel_case(name)], float("-inf") if name == "hp" else 0))
    for name, is_hazard in _PILES.items():
        setattr(state, name, pile(saved[camel_case(name)], is_hazard))
    state.acts = tuple(tuple(pile(act, True)) for act in saved["acts"])
    state.progress = {int(card_id): _whole(amount) for card_id, amount in saved["progress"].items()}
    state.pending_keywords = keywords(saved["pendingKeywords"])
    for offer in saved["offers"]:
        names = tuple(world.templates[name].id for name in offer["cards"])
        has_hazard = any(world.templates[name].is_hazard for name in names)
        if has_hazard or _whole(offer["picks"], 1) > len(set(names)):
            raise ValueError(offer)
        state.offers += (Offer(names, offer["picks"], bool(offer["toDiscard"])),)
    if state.progress.keys() - {card.id for card in state.hazards()}:
        raise ValueError(state.progress)
    if state.status == "playing" and state.hp <= 0:
        raise ValueError(state.hp)
    return state
