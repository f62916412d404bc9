"""The one table of effect kinds: what each does, what it asks of the player, and how it reads."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lorewright_engine.cards import resolving as do
from lorewright_engine.cards.model import Effect, Way, World, destination
from lorewright_engine.face import counted


class Reader:
    """Puts effects into words."""

    def __init__(self, world: World) -> None:
        self.world = world

    def __call__(self, effect: Effect) -> str:
        reads = EFFECTS[effect.kind].reads
        return reads.format_map(effect.fields) if isinstance(reads, str) else reads(self, effect)


class EffectKind(NamedTuple):
    does: do.Run
    # A format string over its fields, or a function.
    reads: str | Callable[[Reader, Effect], str]
    # Notes on a Way what it targets. None for an effect that needs nothing.
    asks: Callable[[Way, dict[str, Any]], None] | None = None


def _a_target(way: Way, fields: dict[str, Any]) -> None:
    way.needs_target = True
    if fields["base"] == 0 and "bonus" in fields:
        way.target_keywords += (fields["bonus"]["tag"],)


def _needs(flag: str) -> Callable[[Way, dict[str, Any]], None]:
    return lambda way, fields: setattr(way, flag, True)


def _picks(name: str) -> Callable[[Way, dict[str, Any]], None]:
    return lambda way, fields: way.pick(name, fields["min"], fields["max"])


def _frozen_cards(way: Way, fields: dict[str, Any]) -> None:
    way.pick("thaw_ids", 0, fields["amount"])
    way.heat_cost = max(way.heat_cost, fields["heatCost"])


def _counted(text: str, field: str, noun: str) -> Callable[[Reader, Effect], str]:
    return lambda _, e: text.format(counted(e.fields[field], noun), **e.fields)


def _ranged(text: str, noun: str) -> Callable[[Reader, Effect], str]:
    def reads(_: Reader, effect: Effect) -> str:
        least, most = effect.fields["min"], effect.fields["max"]
        start = "" if least == most else f"{least} to " if least else "up to "
        return text.format(start + counted(most, noun))

    return reads


def _progress(read: Reader, effect: Effect) -> str:
    base, bonus = effect.fields["base"], effect.fields.get("bonus")
    is_sweep = effect.kind == "DealProgressAll"
    if bonus and not base and not is_sweep:
        return f"deal {bonus['amount']} progress to a hazard that is {bonus['tag']}"
    extra = f", +{bonus['amount']} against {bonus['tag']}" if bonus else ""
    return f"deal {base} progress{' to every hazard' * is_sweep}{extra}"


def _draw(read: Reader, effect: Effect) -> str:
    counts = [(effect.fields["player"], "card"), (effect.fields["world"], "hazard")]
    return "draw " + (" and ".join(counted(*each) for each in counts if each[0]) or "nothing")


def _add(read: Reader, effect: Effect) -> str:
    return {
        "playerDiscard": "gain {}",
        "playerDrawTop": "put {} on top of your deck",
        "worldDraw": "shuffle {} into the world pile",
        "worldDrawTop": "put {} on top of the world pile",
    }[destination(effect.fields)].format(read.world.templates[effect.fields["template"]].name)


def _threat(read: Reader, effect: Effect) -> str:
    threat = read.world.threat
    return f"put {threat.name} on top of the world pile" if threat else "nothing"


def _apply(read: Reader, effect: Effect) -> str:
    who = {
        "self": "it",
        "hand": "every card in hand",
        "firstWorldCardInHand": "the oldest hazard in hand",
        "randomWorldCardInHand": "a random hazard in hand",
        "nextWorldCard": "the next hazard drawn",
    }[effect.fields["target"]]
    return f"{who} gets {effect.fields['keyword']} {effect.fields['value']}"


def _gate(read: Reader, effect: Effect) -> str:
    fields = effect.fields
    if effect.kind == "ProgressGate":
        test = f"you have dealt {fields['min']} or more progress this turn"
    elif effect.kind == "ResourceGate":
        resource = fields["resource"].removeprefix("Keyword").lower()
        test = (
            f"your {resource} is {fields['value']} or {'less' if fields['op'] == 'lte' else 'more'}"
        )
    else:
        holder = "your hand" if fields["zone"] == "hand" else "it"
        test = f"{holder} has {fields['min']} or more {fields['keyword']}"
    then = effect.parts[0]
    return f"if {test}, " + (f"({read(then)})" if then.parts else read(then))


def _sequence(read: Reader, effect: Effect) -> str:
    steps = [f"({read(step)})" if step.kind == "Modal" else read(step) for step in effect.parts]
    return "; ".join(steps)


def _modal(read: Reader, effect: Effect) -> str:
    return " or ".join(f"[{number}] {read(part)}" for number, part in enumerate(effect.parts, 1))


def _recall(read: Reader, effect: Effect) -> str:
    which = {
        "latest": "latest first",
        "random": "at random",
        "lowestCost": "cheapest first",
        "highestCost": "dearest first",
        "panicFirst": f"{do.PANIC} first",
    }[effect.fields["policy"]]
    return f"put {counted(effect.fields['count'], 'discard')} on top of your deck, {which}"


_PER = ", +{amount} per {per[keyword]} in hand"

EFFECTS = {
    "None": EffectKind(do.nothing, "nothing"),
    "Sequence": EffectKind(do.sequence, _sequence),
    "Modal": EffectKind(do.modal, _modal),
    "DealProgress": EffectKind(do.deal_progress, _progress, _a_target),
    "DealProgressScaled": EffectKind(do.deal_progress, "deal {base} progress" + _PER, _a_target),
    "DealProgressAll": EffectKind(do.deal_progress_to_all, _progress, _needs("needs_hazard")),
    "Damage": EffectKind(do.damage, "lose {amount} hp"),
    "DamageScaled": EffectKind(do.damage, "lose {base} hp" + _PER),
    "Heal": EffectKind(do.gaining("hp"), "heal {amount} hp"),
    "GainEnergy": EffectKind(do.gaining("energy"), "gain {amount} energy"),
    "GainLight": EffectKind(do.gaining("light"), "gain {amount} light"),
    "Brace": EffectKind(do.gaining("brace"), "gain {amount} brace"),
    "GainKeywordGuard": EffectKind(do.gaining("guard"), "gain {amount} guard"),
    "GainHeat": EffectKind(do.gaining("heat"), "gain {amount} heat"),
    "Draw": EffectKind(do.draw, _draw),
    "DiscardThenDraw": EffectKind(
        do.discard_then_draw, "discard another card, then draw {player}", _needs("needs_discard")
    ),
    "DestroyCardInHand": EffectKind(
        do.destroy_cards, _ranged("destroy {} in hand", "other card"), _picks("destroy_ids")
    ),
    "ReturnWorldCards": EffectKind(
        do.return_hazards,
        _ranged("shuffle {} back into the world pile", "hazard"),
        _picks("return_ids"),
    ),
    "GainCard": EffectKind(do.add_card, _add),
    "AddPlayerCardToTop": EffectKind(do.add_card, _add),
    "AddWorldCardToDeck": EffectKind(do.add_card, _add),
    "AddCard": EffectKind(do.add_card, _add),
    "AddThreatToWorldDeck": EffectKind(do.add_threat, _threat),
    "ExileTopWorldCards": EffectKind(
        do.exile,
        _counted("exile the top {} of the world pile", "amount", "card"),
        _needs("needs_exilable"),
    ),
    "ForceDestroy": EffectKind(
        do.force_destroy, _counted("lose {} from your next hand", "amount", "random card")
    ),
    "DestroySelf": EffectKind(do.destroy_self, "it leaves"),
    "SurviveWorld": EffectKind(do.survive, "you win"),
    "ApplyKeyword": EffectKind(do.apply_keyword, _apply),
    "RemoveKeyword": EffectKind(
        do.remove_keyword, _counted("remove {keyword} from {} in hand", "amount", "card")
    ),
    "KeywordGate": EffectKind(do.gate, _gate),
    "ProgressGate": EffectKind(do.gate, _gate),
    "ResourceGate": EffectKind(do.gate, _gate),
    "GainRandomCard": EffectKind(do.gain_random_card, "gain a random card from {setName}"),
    "OfferBoon": EffectKind(do.offer_boon, "take {chooseCount} of {offeredCount} from {setName}"),
    "FreezeCards": EffectKind(
        do.freeze, _counted("freeze {amount} of your cards at random, for {}", "duration", "turn")
    ),
    "ThawCards": EffectKind(
        do.thaw,
        _counted("thaw up to {}, for {heatCost} heat each", "amount", "card"),
        _frozen_cards,
    ),
    "ReturnPlayerDiscardToTop": EffectKind(
        do.return_discards, _ranged("put {} on top of your deck", "discard"), _picks("recall_ids")
    ),
    "RecallPlayerDiscard": EffectKind(do.recall_discards, _recall),
}
