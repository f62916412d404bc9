"""Offering upgrade cards, and applying the one that is picked."""

from lorewright_engine.chance import Chance
from lorewright_engine.dive.arithmetic import is_below, millionths, scaled
from lorewright_engine.dive.content import Card, Stat
from lorewright_engine.dive.state import Run
from lorewright_engine.dive.tuning import CARD_COUNT, CARD_HEAL, FORCED_HEAL_BELOW
from lorewright_engine.face import Json


def deal_offer(run: Run) -> bool:
    """One card of each category, up to the card count. Gives whether a heal was forced."""
    chance = Chance(0)
    chance.word = run.chance
    categories = list(run.rules.categories.values())[: run.tuning[CARD_COUNT]]
    heals = []
    if categories and is_below(run.health, run.max_health, run.tuning[FORCED_HEAL_BELOW]):
        heals = [card for card in categories[0] if card.heals]
        categories[0] = heals or categories[0]
    # A forced card takes its number too, so that a wound changes none of the other cards.
    run.offer = [cards[chance.below(len(cards))].id for cards in categories if cards]
    run.chance = chance.word
    return bool(heals)


def changed(stat: Stat, value: float, effect: Json) -> float:
    if effect["kind"] == "AddStat":
        return stat.settled(value + effect["amount"])
    return stat.settled(value * effect["factor"])


def apply_card(run: Run, card: Card) -> list[Json]:
    """Once, when it is picked. Stats then last for the run, so no descent applies it again."""
    run.cards.append(card.id)
    events: list[Json] = [{"kind": "CardPicked", "card": card.id}]
    for effect in card.effects:
        if effect["kind"] == "Heal":
            fraction = effect.get("fraction", run.tuning[CARD_HEAL])
            events += restore(run, scaled(run.max_health, millionths(fraction)))
        elif (name := effect["stat"]) in run.stats:
            before = run.max_health
            run.stats[name] = changed(run.rules.stats[name], run.stats[name], effect)
            events.append({"kind": "StatChanged", "stat": name, "value": run.stats[name]})
            run.health = min(run.health, run.max_health)
            events += restore(run, run.max_health - before)
    while len(run.pocket) > run.pocket_slots:
        run.bag.append(run.pocket.pop())
        events.append({"kind": "ItemMoved", "item": run.bag[-1].id, "to": "bag"})
    return events


def restore(run: Run, amount: float) -> list[Json]:
    health = min(run.max_health, run.health + amount)
    if health <= run.health:
        return []
    gained, run.health = health - run.health, health
    return [{"kind": "Healed", "amount": gained, "health": health}]
