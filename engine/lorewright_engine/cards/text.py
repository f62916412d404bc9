"""How cards read."""

from lorewright_engine.cards.effects import Reader
from lorewright_engine.cards.model import Card, Template, World
from lorewright_engine.cards.moves import scaled
from lorewright_engine.cards.state import State

_HOOK_WORDS = {
    "onDraw": "When drawn",
    "onPartialClear": "If hit but not cleared",
    "onCleared": "When cleared",
    "onDiscarded": "If discarded",
    "onEndOfTurn": "At end of turn",
}


def rules_text(world: World, template: Template) -> list[str]:
    """A line for each hook of a hazard, or one line for a player card."""
    read = Reader(world)
    if template.is_hazard:
        return [f"{_HOOK_WORDS[hook]}: {read(effect)}" for hook, effect in template.effects.items()]
    effect = template.effects["effect"]
    if effect.kind == "None":
        return ["play to prune (leaves the run)" if template.exhaust else "does nothing"]
    return [read(effect) + " (leaves the run)" * template.exhaust]


def passive_text(world: World) -> str | None:
    return f"After each turn: {Reader(world)(world.passive)}" if world.passive else None


def keyword_text(card: Card) -> list[str]:
    """Such as `Slow` and `Denial 2`."""
    return [
        f"{name} {card.value(name)}" if name in card.applied or card.value(name) > 1 else name
        for name in {**card.template.keywords, **card.applied}
    ]


def cost_text(state: State, hazard: Card) -> str:
    """Such as `7 (4 + 2 Denial + 1 Anger)`."""
    taxes = [(state.tax(hazard, tax), tax.keyword) for tax in state.world.taxes]
    reasons = "".join(f" + {amount} {keyword}" for amount, keyword in taxes if amount)
    return (
        f"{state.cost(hazard)} ({hazard.template.cost}{reasons})"
        if reasons
        else str(state.cost(hazard))
    )


def present_values(state: State, card: Card) -> list[str]:
    """What a held player card's scaled effects would come to if it were played now."""
    after = state.copy()
    after.hand.remove(card)
    return [
        f"{scaled(after, effect)} {'damage' if effect.kind == 'DamageScaled' else 'progress'}"
        for effect in card.template.effects["effect"].walk()
        if "per" in effect.fields
    ]
