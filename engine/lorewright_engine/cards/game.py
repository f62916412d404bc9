"""The card game's face: start, legal actions, step, save and load."""

from collections.abc import Iterator

from lorewright_engine.bundle import Bundle
from lorewright_engine.cards import actions, choices, saving, turns
from lorewright_engine.cards.actions import BOON, DISCARD, END, END_TURN, PLAY, Action
from lorewright_engine.cards.loading import load_world
from lorewright_engine.cards.state import State
from lorewright_engine.face import IllegalActionError, Json


class CardGame:
    """One world, with one of its starter decks: by default, the first."""

    def __init__(self, bundle: Bundle, world_id: str, deck_id: str | None = None) -> None:
        self.world = load_world(bundle, world_id, deck_id)

    @property
    def content_hash(self) -> str:
        return self.world.content_hash

    def start(self, seed: int) -> tuple[State, list[Json]]:
        state = State(self.world, seed)
        events = state.log = []
        turns.set_up(state)
        state.log = None
        return state, events

    def outcome(self, state: State) -> str | None:
        return None if state.status == "playing" else state.status

    def legal_actions(self, state: State) -> Iterator[Action]:
        if state.status != "playing":
            return
        if state.offers:
            yield from (Action(BOON, template_id=name) for name in state.offers[0].templates)
            return
        for card in state.hand:
            if card.template.discardable:
                yield Action(DISCARD, card.id)
            yield from choices.plays(state, card)
        yield END_TURN

    def step(self, state: State, action: Action | Json) -> list[Json]:
        """Changes the state in place. An illegal action raises, and changes nothing."""
        if not isinstance(action, Action):
            action = actions.from_json(action)
        _check(state, action)
        events = state.log = []
        turns.perform(state, action)
        state.log = None
        return events

    def action_as_json(self, action: Action) -> Json:
        return actions.as_json(action)

    def save(self, state: State) -> Json:
        return saving.save(state)

    def load(self, saved: Json) -> State:
        """Raises SaveError."""
        return saving.load(self.world, saved)


def _check(state: State, action: Action) -> None:
    if state.status != "playing":
        raise IllegalActionError(f"the game is over: it was {state.status}")
    if state.offers:
        offered = state.offers[0].templates
        if action.kind != BOON or action.template_id not in offered:
            raise IllegalActionError(f"first choose a boon: {', '.join(offered)}")
    elif action.kind == BOON:
        raise IllegalActionError("no boon is on offer")
    elif action.kind in (PLAY, DISCARD):
        card = state.held(action.card_id)
        if card is None:
            raise IllegalActionError(f"no card in hand has the id {action.card_id}")
        if action.kind == PLAY:
            choices.check_play(state, card, action)
        elif not card.template.discardable:
            raise IllegalActionError(f"{card.template.name} cannot be discarded")
    elif action.kind != END:
        raise IllegalActionError(f"unknown action kind {action.kind!r}")
