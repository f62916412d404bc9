"""The flow of a game: setting up, each action, and each turn's end and start."""

from lorewright_engine.cards import choices, moves
from lorewright_engine.cards.actions import BOON, DISCARD, PLAY, Action
from lorewright_engine.cards.model import Card
from lorewright_engine.cards.moves import GameOverError, note
from lorewright_engine.cards.state import HAND_SIZE, State


def set_up(state: State) -> None:
    world = state.world
    state.player_draw = [moves.new_card(state, template) for template in world.deck]
    state.shuffle(state.player_draw)
    acts = tuple(tuple(moves.new_card(state, each) for each in act) for act in world.acts)
    state.world_draw, state.acts = list(acts[0] if acts else ()), acts[1:]
    state.shuffle(state.world_draw)
    perform(state, None)


def perform(state: State, action: Action | None) -> None:
    """Carries out an action that is known to be legal. None starts the first turn."""
    state.depth = state.hooks_fired = state.effort = 0
    try:
        if action is None:
            _start_turn(state)
        elif action.kind == PLAY:
            _play(state, action)
        elif action.kind == DISCARD:
            _discard(state, action)
        elif action.kind == BOON:
            _choose_boon(state, action)
        else:
            _end_turn(state)
        while state.changed:
            _clear_cheapened(state)
    except GameOverError:
        state.changed = ()


def _play(state: State, action: Action) -> None:
    card = state.held(action.card_id)
    assert card is not None
    template = card.template
    state.hand.remove(card)
    if not template.exhaust:
        state.player_discard.insert(0, card)
    state.energy -= template.cost
    if state.log is not None:
        note(state, "CardPlayed", card, paid=template.cost, exhausted=template.exhaust)
    effect = template.effects["effect"]
    effect.run(state, effect, action, card)


def _discard(state: State, action: Action) -> None:
    hazard = state.held(action.card_id)
    assert hazard is not None
    moves.remove(state, hazard, "HazardDiscarded")
    moves.fire(state, hazard, "onDiscarded")


def _choose_boon(state: State, action: Action) -> None:
    offer, *waiting = state.offers
    left = tuple(name for name in offer.templates if name != action.template_id)
    still_open = [offer._replace(templates=left, picks=offer.picks - 1)] if offer.picks > 1 else []
    state.offers = (*still_open, *waiting)
    template = state.world.templates[action.template_id or ""]
    moves.add_card(state, template, "playerDiscard" if offer.to_discard else "hand")


def _clear_cheapened(state: State) -> None:
    """Only a hazard whose own keywords changed. Others that got cheaper wait for their next hit."""
    changed, state.changed = state.changed, ()
    for held in [card for card in state.hand if card.id in changed and card.id in state.progress]:
        hazard = state.held(held.id)
        if hazard and state.progress[hazard.id] >= state.cost(hazard):
            moves.clear(state, hazard)


def _end_turn(state: State) -> None:
    note(state, "TurnEnded")
    moves.fire_held(state, state.hazards(), "onEndOfTurn")
    hand = state.hand
    state.player_discard[:0] = [c for c in hand if not c.template.is_hazard and not c.frozen]
    state.hand = [card for card in hand if card.template.is_hazard or card.frozen]
    state.progress = {}
    state.progress_this_turn = 0
    if passive := state.world.passive:
        note(state, "PassiveFired")
        passive.run(state, passive, None, None)
    _start_turn(state)


def _start_turn(state: State) -> None:
    state.turn += 1
    state.energy += 1
    if state.light:
        state.light -= 1
    note(state, "TurnStarted", turn=state.turn, energy=state.energy)
    held = 0
    for card in state.hand[:]:
        held += card.template.is_hazard
        if card.applied or card.frozen:
            _age(state, card)
    wanted = 2 if held == 0 else state.world.record["refillWithOneHazard"] if held == 1 else 1
    hazards = moves.draw_hazards(state, min(wanted, HAND_SIZE - held))
    drawn = moves.draw_player_cards(state, HAND_SIZE - len(state.hand))
    if state.pending_destroy:
        _destroy_pending(state)
    moves.fire_held(state, hazards, "onDraw")
    if not drawn:
        _lose_for_want_of_cards(state)
    if not (state.world_draw or state.acts):
        _check_dead_ends(state)


def _age(state: State, card: Card) -> None:
    applied = {}
    for keyword, value in card.applied.items():
        if not state.world.keywords[keyword]["persistent"]:
            value -= 1
            note(state, "KeywordFaded", card, keyword=keyword, value=value)
        if value:
            applied[keyword] = value
    if card.frozen == 1:
        note(state, "CardThawed", card)
    aged = moves.set_applied(state, card, applied)
    if aged.frozen:
        moves.replace_held(state, aged, applied, aged.frozen - 1)


def _destroy_pending(state: State) -> None:
    cancelled = min(state.brace, state.pending_destroy)
    moves.gain(state, "brace", -cancelled)
    count, state.pending_destroy = state.pending_destroy - cancelled, 0
    cards = [card for card in state.hand if card.template.can_destroy]
    for card in moves.take_at_random(state, cards, count):
        moves.remove(state, card, "CardDestroyed")


def _lose_for_want_of_cards(state: State) -> None:
    if not (state.player_draw or state.player_discard):
        moves.end_game(state, "lost", "noCards")
    # The commonest hazard in hand is named as the cause.
    names = [card.template.id for card in state.hazards()]
    moves.end_game(state, "lost", "flooded", max(names, key=names.count, default=None))


def _check_dead_ends(state: State) -> None:
    hand, piles = state.hand, state.player_draw + state.player_discard
    can_act = any(
        card.template.discardable
        or any(choices.obstacle(state, card, way) is None for way in card.template.ways)
        for card in hand
    )
    if not piles and not can_act:
        moves.end_game(state, "lost", "stuck")
    if not state.hazards() and not any(card.template.adds_hazards for card in hand + piles):
        moves.end_game(state, "lost", "noWayOut")
