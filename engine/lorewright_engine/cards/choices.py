"""Which plays are legal. Every choice is judged on the hand as it is before the play."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

from lorewright_engine.cards.actions import JSON_NAMES, PICKS, PLAY, Action
from lorewright_engine.cards.model import Card, Way
from lorewright_engine.cards.state import State
from lorewright_engine.face import IllegalActionError, counted

_PICKED = {
    "return_ids": "hazards in hand",
    "destroy_ids": "other cards in hand that can be destroyed",
    "thaw_ids": "frozen cards",
    "recall_ids": "discards",
}


def targets(state: State, way: Way) -> list[Card]:
    light = state.light
    found = [c for c in state.hand if c.template.is_hazard and c.template.concealment <= light]
    for keyword in way.target_keywords:
        found = [card for card in found if card.has(keyword)]
    return found


def others(state: State, card: Card) -> list[Card]:
    return [each for each in state.hand if not each.template.is_hazard and each is not card]


def pickable(state: State, card: Card, way: Way, name: str) -> tuple[list[Card], int, int]:
    """The cards that one list of the action may hold, and the least and most of them."""
    least, most = way.picks[name]
    if name == "return_ids":
        cards = state.hazards()
    elif name == "destroy_ids":
        cards = [each for each in state.hand if each.template.can_destroy and each is not card]
    elif name == "thaw_ids":
        cards = [each for each in state.hand if each.frozen]
        most = min(most, state.heat // way.heat_cost) if way.heat_cost else most
    else:
        cards = state.player_discard[:]
    return cards, least, min(most, len(cards))


def obstacle(state: State, card: Card, way: Way) -> str | None:
    """Why no complete action exists for this way of playing a card, energy aside."""
    if way.needs_target and not targets(state, way):
        return "there is no hazard for it to target"
    if way.needs_hazard and not state.hazards():
        return "there is no hazard in hand"
    if way.needs_exilable and not any(each.template.can_exile for each in state.world_draw):
        return "the world pile has nothing to exile"
    for name in way.picks:
        _, least, most = pickable(state, card, way, name)
        if least > most:
            return f"there are too few {_PICKED[name]}"
    if way.needs_discard and len(others(state, card)) <= way.picks.get("destroy_ids", (0, 0))[0]:
        return "there is no other card to discard"
    return None


def why_unplayable(state: State, card: Card) -> str | None:
    template = card.template
    if template.is_hazard:
        return "it is a hazard"
    if card.frozen:
        return f"it is frozen for {counted(card.frozen, 'turn')}"
    if template.cost > state.energy:
        return f"it needs {template.cost} energy, and you have {state.energy}"
    obstacles = [obstacle(state, card, way) for way in template.ways]
    return None if None in obstacles else obstacles[0]


def open_ways(state: State, card: Card) -> list[Way]:
    if card.frozen or card.template.cost > state.energy:
        return []
    return [way for way in card.template.ways if obstacle(state, card, way) is None]


def plays(state: State, card: Card) -> Iterator[Action]:
    """Every legal play of a card. There can be very many, so they are made one at a time."""
    for way in open_ways(state, card):
        for target in [c.id for c in targets(state, way)] if way.needs_target else [None]:
            for discard in [c.id for c in others(state, card)] if way.needs_discard else [None]:
                if not _leaves_enough(state, card, way, discard):
                    continue
                action = Action(PLAY, card.id, target, way.choice, discard)
                yield from _with_picks(state, card, way, action, list(way.picks))


def _leaves_enough(state: State, card: Card, way: Way, discard: int | None) -> bool:
    """Of cards to destroy. If not, every order of the other picks would be tried in vain."""
    if discard is None or "destroy_ids" not in way.picks:
        return True
    cards, least, _ = pickable(state, card, way, "destroy_ids")
    return sum(each.id != discard for each in cards) >= least


def _with_picks(
    state: State, card: Card, way: Way, action: Action, names: list[str]
) -> Iterator[Action]:
    if not names:
        yield action
        return
    cards, least, most = pickable(state, card, way, names[0])
    ids = [c.id for c in cards if names[0] != "destroy_ids" or c.id != action.discard_id]
    # Recalled cards go on the deck in the order given, so each order is another play.
    subsets = permutations if names[0] == "recall_ids" else combinations
    for size in range(least, most + 1):
        for picked in subsets(ids, size):
            fields: dict[str, Any] = {names[0]: picked}
            yield from _with_picks(state, card, way, action._replace(**fields), names[1:])


def check_play(state: State, card: Card, action: Action) -> None:
    """Raises IllegalActionError."""
    if reason := _fault(state, card, action):
        raise IllegalActionError(f"cannot play {card.template.name}: {reason}")


def _fault(state: State, card: Card, action: Action) -> str | None:
    template = card.template
    if template.is_hazard or card.frozen or template.cost > state.energy:
        return why_unplayable(state, card)
    for way in template.ways:
        if way.choice == action.choice:
            break
    else:
        choices = ", ".join(str(each.choice) for each in template.ways if each.choice is not None)
        return f"its choice must be one of {choices}" if choices else "it takes no choice"
    if way.needs_target:
        if state.held(action.target_id) not in targets(state, way):
            return obstacle(state, card, way) or _bad_target(state, way, action)
    elif action.target_id is not None:
        return "it takes no target"
    if (way.needs_hazard or way.needs_exilable) and (reason := obstacle(state, card, way)):
        return reason
    if way.needs_discard:
        if state.held(action.discard_id) not in others(state, card):
            return "it needs another player card to discard"
        if action.discard_id in action.destroy_ids:
            return "one card cannot be both discarded and destroyed"
    elif action.discard_id is not None:
        return "it takes no discardId"
    has_picks = action.return_ids or action.destroy_ids or action.thaw_ids or action.recall_ids
    return _bad_picks(state, card, way, action) if way.picks or has_picks else None


def _bad_target(state: State, way: Way, action: Action) -> str:
    target = state.held(action.target_id)
    if target is None or not target.template.is_hazard:
        return "it needs a hazard in hand as its target"
    if target.template.concealment > state.light:
        return f"{target.template.name} is concealed"
    return f"{target.template.name} is not {' and '.join(way.target_keywords)}"


def _bad_picks(state: State, card: Card, way: Way, action: Action) -> str | None:
    for name in PICKS:
        picked = getattr(action, name)
        if name not in way.picks:
            if picked:
                return f"it takes no {JSON_NAMES[name]}"
            continue
        cards, least, most = pickable(state, card, way, name)
        if least > most:
            return f"there are too few {_PICKED[name]}"
        if not least <= len(picked) <= most or len({c.id for c in cards} & {*picked}) < len(picked):
            amount = least if least == most else f"{least} to {most}"
            return f"choose {amount} of the {_PICKED[name]}, each once"
    return None
