"""What each effect does. `play` is None in a hook, where an effect that needs a choice is inert."""

from collections.abc import Callable

from lorewright_engine.cards import moves
from lorewright_engine.cards.actions import Action
from lorewright_engine.cards.model import Card, Effect, Template, destination
from lorewright_engine.cards.moves import note
from lorewright_engine.cards.state import Offer, State

Play = Action | None
Source = Card | None
Run = Callable[[State, Effect, Play, Source], None]

RARITY_WEIGHTS = {"common": 80, "uncommon": 40, "rare": 20, "legendary": 10, "signature": 160}
_RESOURCES = {
    "Light": "light",
    "Heat": "heat",
    "HP": "hp",
    "Brace": "brace",
    "KeywordGuard": "guard",
}
# The card that the recall policy `panicFirst` is named after.
PANIC = "Panic"


def nothing(state: State, effect: Effect, play: Play, source: Source) -> None:
    pass


def sequence(state: State, effect: Effect, play: Play, source: Source) -> None:
    for step in effect.parts:
        if not moves.may_go_on(state):
            return
        step.run(state, step, play, source)


def modal(state: State, effect: Effect, play: Play, source: Source) -> None:
    branch = effect.parts[play.choice or 0 if play else 0]
    branch.run(state, branch, play, source)


def deal_progress(state: State, effect: Effect, play: Play, source: Source) -> None:
    if play and (target := state.held(play.target_id)):
        moves.hit(state, target, moves.progress_of(state, effect, target))


def deal_progress_to_all(state: State, effect: Effect, play: Play, source: Source) -> None:
    for hazard in state.hazards():
        if not moves.may_go_on(state):
            return
        if target := state.held(hazard.id):
            moves.hit(state, target, moves.progress_of(state, effect, target))


def damage(state: State, effect: Effect, play: Play, source: Source) -> None:
    amount = moves.scaled(state, effect) if "per" in effect.fields else effect.fields["amount"]
    moves.gain(state, "hp", -amount)
    if state.hp <= 0:
        moves.end_game(state, "lost", "hp", source.template.id if source else None)


def gaining(resource: str) -> Run:
    def run(state: State, effect: Effect, play: Play, source: Source) -> None:
        moves.gain(state, resource, effect.fields["amount"])

    return run


def force_destroy(state: State, effect: Effect, play: Play, source: Source) -> None:
    state.pending_destroy += effect.fields["amount"]
    note(state, "DestroyQueued", amount=effect.fields["amount"])


def draw(state: State, effect: Effect, play: Play, source: Source) -> None:
    moves.draw_player_cards(state, effect.fields["player"])
    moves.fire_held(state, moves.draw_hazards(state, effect.fields["world"]), "onDraw")


def discard_then_draw(state: State, effect: Effect, play: Play, source: Source) -> None:
    if play:
        if card := state.held(play.discard_id):
            moves.remove(state, card, "CardDiscarded")
            state.player_discard.insert(0, moves.thawed(card))
        moves.draw_player_cards(state, effect.fields["player"])


def destroy_cards(state: State, effect: Effect, play: Play, source: Source) -> None:
    for card_id in play.destroy_ids if play else ():
        if card := state.held(card_id):
            moves.remove(state, card, "CardDestroyed")


def return_hazards(state: State, effect: Effect, play: Play, source: Source) -> None:
    returned = [card for each in (play.return_ids if play else ()) if (card := state.held(each))]
    for card in returned:
        moves.remove(state, card, "HazardReturned")
    if returned:
        state.world_draw += returned
        state.shuffle(state.world_draw)


def add_card(state: State, effect: Effect, play: Play, source: Source) -> None:
    moves.add_card(
        state, state.world.templates[effect.fields["template"]], destination(effect.fields)
    )


def add_threat(state: State, effect: Effect, play: Play, source: Source) -> None:
    if state.world.threat:
        moves.add_card(state, state.world.threat, "worldDrawTop")


def exile(state: State, effect: Effect, play: Play, source: Source) -> None:
    exilable = [card for card in state.world_draw if card.template.can_exile]
    for card in exilable[: effect.fields["amount"]]:
        state.world_draw.remove(card)
        note(state, "HazardExiled", card)


def _firing_hazard(state: State, play: Play, source: Source) -> Card | None:
    return state.held(source.id) if source and not play else None


def destroy_self(state: State, effect: Effect, play: Play, source: Source) -> None:
    if card := _firing_hazard(state, play, source):
        moves.remove(state, card, "CardDestroyed")


def survive(state: State, effect: Effect, play: Play, source: Source) -> None:
    moves.end_game(state, "won", "survived", source.template.id if source else None)


def apply_keyword(state: State, effect: Effect, play: Play, source: Source) -> None:
    keyword, value = effect.fields["keyword"], effect.fields["value"]
    match effect.fields["target"]:
        case "self":
            cards = list(filter(None, [_firing_hazard(state, play, source)]))
        case "hand":
            cards = state.hand[:]
        case "firstWorldCardInHand":
            cards = sorted(state.hazards(), key=lambda card: card.id)[:1]
        case "randomWorldCardInHand":
            cards = moves.take_at_random(state, state.hazards(), 1)
        case _:
            cards = []
            state.pending_keywords = moves.with_keyword(state.pending_keywords, keyword, value)
            note(state, "KeywordQueued", keyword=keyword, value=state.pending_keywords[keyword])
    for card in cards:
        if not moves.may_go_on(state):
            return
        moves.apply_keyword(state, card, keyword, value)


def remove_keyword(state: State, effect: Effect, play: Play, source: Source) -> None:
    keyword = effect.fields["keyword"]
    carriers = sorted((c for c in state.hand if keyword in c.applied), key=lambda card: card.id)
    for card in carriers[: effect.fields["amount"]]:
        moves.set_applied(state, card, {k: v for k, v in card.applied.items() if k != keyword})
        note(state, "KeywordRemoved", card, keyword=keyword)


def is_open(state: State, gate: Effect, hazard: Card | None) -> bool:
    """Whether a gate's condition holds now, guard aside."""
    fields = gate.fields
    if gate.kind == "ProgressGate":
        return bool(state.progress_this_turn >= fields["min"])
    if gate.kind == "ResourceGate":
        amount = getattr(state, _RESOURCES[fields["resource"]])
        return bool(
            amount <= fields["value"] if fields["op"] == "lte" else amount >= fields["value"]
        )
    if fields["zone"] == "self":
        return hazard is not None and hazard.value(fields["keyword"]) >= fields["min"]
    return bool(sum([card.value(fields["keyword"]) for card in state.hand]) >= fields["min"])


def gate(state: State, effect: Effect, play: Play, source: Source) -> None:
    if not is_open(state, effect, _firing_hazard(state, play, source)):
        return
    if effect.kind == "KeywordGate" and state.guard:
        moves.gain(state, "guard", -1)
    else:
        sequence(state, effect, play, source)


def _pick_by_rarity(state: State, pool: list[Template]) -> Template:
    present = {template.record["rarity"] for template in pool}
    weights = [(name, weight) for name, weight in RARITY_WEIGHTS.items() if name in present]
    roll = state.below(sum(weight for _, weight in weights))
    while roll >= weights[0][1]:
        roll -= weights.pop(0)[1]
    tier = [template for template in pool if template.record["rarity"] == weights[0][0]]
    return tier[state.below(len(tier))]


def gain_random_card(state: State, effect: Effect, play: Play, source: Source) -> None:
    template = _pick_by_rarity(state, state.world.pools[effect.fields["setId"]])
    moves.add_card(state, template, "playerDiscard")


def offer_boon(state: State, effect: Effect, play: Play, source: Source) -> None:
    pool = state.world.pools[effect.fields["setId"]]
    offered: list[str] = []
    while pool and len(offered) < effect.fields["offeredCount"]:
        offered.append(_pick_by_rarity(state, pool).id)
        pool = [template for template in pool if template.id != offered[-1]]
    picks = min(effect.fields["chooseCount"], len(offered))
    state.offers += (Offer(tuple(offered), picks, effect.fields["bToDiscard"]),)
    note(state, "BoonOffered", cards=offered, picks=picks)


def freeze(state: State, effect: Effect, play: Play, source: Source) -> None:
    turns = effect.fields["duration"]
    cards = [card for card in state.hand if not card.template.is_hazard and not card.frozen]
    for card in moves.take_at_random(state, cards, effect.fields["amount"] if turns else 0):
        moves.replace_held(state, card, card.applied, turns)
        note(state, "CardFrozen", card, turns=turns)


def thaw(state: State, effect: Effect, play: Play, source: Source) -> None:
    for card_id in play.thaw_ids if play else ():
        card = state.held(card_id)
        if card and card.frozen and state.heat >= effect.fields["heatCost"]:
            moves.gain(state, "heat", -effect.fields["heatCost"])
            moves.replace_held(state, card, card.applied, 0)
            note(state, "CardThawed", card)


def _recall(state: State, cards: list[Card]) -> None:
    for card in cards:
        state.player_discard.remove(card)
        note(state, "CardRecalled", card)
    state.player_draw[:0] = cards


def return_discards(state: State, effect: Effect, play: Play, source: Source) -> None:
    pile = {card.id: card for card in state.player_discard}
    _recall(state, [pile[each] for each in (play.recall_ids if play else ()) if each in pile])


def recall_discards(state: State, effect: Effect, play: Play, source: Source) -> None:
    pile, count = state.player_discard[:], effect.fields["count"]
    match effect.fields["policy"]:
        case "random":
            pile = moves.take_at_random(state, pile, count)
        case "lowestCost":
            pile.sort(key=lambda card: card.template.cost)
        case "highestCost":
            pile.sort(key=lambda card: -card.template.cost)
        case "panicFirst":
            pile.sort(key=lambda card: card.template.id != PANIC)
    _recall(state, pile[:count])
