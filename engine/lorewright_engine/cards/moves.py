"""The basic moves of which effects and turns are made. Each one logs its own event."""

from collections.abc import Mapping
from typing import Any, NoReturn

from lorewright_engine.cards.model import NO_KEYWORDS, Card, Effect, Template
from lorewright_engine.cards.state import State

# Whatever is past a cap is skipped, so that no content can hang a game.
MOST_NESTED_EFFECTS = 120
MOST_HOOKS_IN_AN_ACTION = 2_000
MOST_EFFORT_IN_AN_ACTION = 1_000_000


class GameOverError(Exception):
    """The first win or loss stops all resolution, however deep."""


def note(state: State, kind: str, card: Card | None = None, **fields: Any) -> None:
    if state.log is not None:
        if card:
            state.log.append({"kind": kind, "cardId": card.id, "card": card.template.id, **fields})
        else:
            state.log.append({"kind": kind, **fields})


def may_go_on(state: State) -> bool:
    """Asked before each step. One can shuffle or search every card, so it costs their number."""
    if state.effort > MOST_EFFORT_IN_AN_ACTION:
        return False
    state.effort += state.next_id - 1
    if state.effort > MOST_EFFORT_IN_AN_ACTION:
        note(state, "EffectsSkipped")
        return False
    return True


def end_game(state: State, status: str, reason: str, cause: str | None = None) -> NoReturn:
    state.status = status
    note(state, "GameWon" if status == "won" else "GameLost", reason=reason, cause=cause)
    raise GameOverError


def gain(state: State, resource: str, amount: int) -> None:
    value = getattr(state, resource) + amount
    setattr(state, resource, value)
    if state.log is not None and amount:
        note(state, "ResourceChanged", resource=resource, by=amount, value=value)


def new_card(state: State, template: Template) -> Card:
    state.next_id += 1
    return Card(state.next_id - 1, template)


def add_card(state: State, template: Template, dest: str) -> None:
    card = new_card(state, template)
    if dest == "playerDiscard":
        state.player_discard.insert(0, card)
    elif dest == "playerDrawTop":
        state.player_draw.insert(0, card)
    elif dest == "worldDrawTop":
        state.world_draw.insert(0, card)
    elif dest == "hand":
        state.hand.append(card)
    else:
        state.world_draw.append(card)
        state.shuffle(state.world_draw)
    note(state, "CardAdded", card, dest=dest)


def remove(state: State, card: Card, event: str) -> None:
    state.hand.remove(card)
    state.progress.pop(card.id, None)
    if state.log is not None:
        note(state, event, card)


def draw_player_cards(state: State, count: int) -> int:
    drawn = 0
    while drawn < count:
        if not state.player_draw:
            if not state.player_discard:
                break
            state.player_draw, state.player_discard = state.player_discard, []
            state.shuffle(state.player_draw)
            note(state, "DiscardsReshuffled")
        card = state.player_draw.pop(0)
        state.hand.append(card)
        drawn += 1
        if state.log is not None:
            state.log.append({"kind": "CardDrawn", "cardId": card.id, "card": card.template.id})
    return drawn


def draw_hazards(state: State, count: int) -> list[Card]:
    """Their `onDraw` hooks are for the caller to fire, once it has finished."""
    drawn: list[Card] = []
    while len(drawn) < count and (state.world_draw or state.acts):
        if not state.world_draw:
            state.world_draw, state.acts = list(state.acts[0]), state.acts[1:]
            state.shuffle(state.world_draw)
            state.act_index += 1
            note(state, "ActStarted", act=state.act_index + 1)
            continue
        card = state.world_draw.pop(0)
        state.hand.append(card)
        drawn.append(card)
        if state.log is not None:
            state.log.append({"kind": "CardDrawn", "cardId": card.id, "card": card.template.id})
        if state.pending_keywords:
            pending, state.pending_keywords = state.pending_keywords, NO_KEYWORDS
            for keyword, value in pending.items():
                card = apply_keyword(state, card, keyword, value)
    return drawn


def fire_held(state: State, cards: list[Card], hook: str) -> None:
    """Fires a hook of each card that is still in hand when its turn comes."""
    for card in cards:
        if hook in card.template.effects and state.held(card.id):
            fire(state, card, hook)


def fire(state: State, card: Card, hook: str) -> None:
    effect = card.template.effects.get(hook)
    if effect is None:
        return
    state.hooks_fired += 1
    is_too_deep = state.depth + effect.height > MOST_NESTED_EFFECTS
    if is_too_deep or state.hooks_fired > MOST_HOOKS_IN_AN_ACTION or not may_go_on(state):
        note(state, "HookSkipped", card, hook=hook)
        return
    if state.log is not None:
        note(state, "HookFired", card, hook=hook)
    state.depth += effect.height
    effect.run(state, effect, None, card)
    state.depth -= effect.height


def progress_of(state: State, effect: Effect, target: Card) -> int:
    """What a DealProgress, DealProgressAll or DealProgressScaled would deal now."""
    fields = effect.fields
    if "per" in fields:
        return scaled(state, effect)
    bonus = fields.get("bonus")
    amount: int = fields["base"]
    return amount + bonus["amount"] if bonus and target.has(bonus["tag"]) else amount


def scaled(state: State, effect: Effect) -> int:
    fields = effect.fields
    amount: int = fields["base"] + fields["amount"] * state.count(fields["per"]["keyword"])
    return amount


def hit(state: State, target: Card, amount: int) -> None:
    total = state.progress[target.id] = state.progress.get(target.id, 0) + amount
    state.progress_this_turn += amount
    cost = state.cost(target)
    if state.log is not None:
        note(state, "ProgressDealt", target, amount=amount, total=total, cost=cost)
    if total >= cost:
        clear(state, target)
    else:
        fire(state, target, "onPartialClear")


def clear(state: State, hazard: Card) -> None:
    remove(state, hazard, "HazardCleared")
    fire(state, hazard, "onCleared")


def replace_held(state: State, card: Card, applied: Mapping[str, int], frozen: int) -> Card:
    changed = state.hand[state.hand.index(card)] = Card(card.id, card.template, applied, frozen)
    return changed


def set_applied(state: State, card: Card, applied: Mapping[str, int]) -> Card:
    if card.template.is_hazard and applied != card.applied:
        state.changed += (card.id,)
    return replace_held(state, card, applied, card.frozen)


def with_keyword(applied: Mapping[str, int], keyword: str, value: int) -> dict[str, int]:
    """In name order, so that equal cards are equal however they came to be."""
    return dict(sorted({**applied, keyword: max(1, value, applied.get(keyword, 0))}.items()))


def apply_keyword(state: State, card: Card, keyword: str, value: int) -> Card:
    card = set_applied(state, card, with_keyword(card.applied, keyword, value))
    note(state, "KeywordApplied", card, keyword=keyword, value=card.applied[keyword])
    return card


def take_at_random(state: State, cards: list[Card], count: int) -> list[Card]:
    return [cards.pop(state.below(len(cards))) for _ in range(min(count, len(cards)))]


def thawed(card: Card) -> Card:
    return Card(card.id, card.template, card.applied) if card.frozen else card
