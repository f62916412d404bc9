"""The engine's events, in words."""

from lorewright.api import join, plural
from lorewright_engine.dive import Rules, text
from lorewright_engine.face import Json

_PLAIN = {
    "Explored": "You explore, and run into a fight ({seconds} s).",
    "Fought": "You take on the guardian ({seconds} s).",
    "Walked": "You make for the pad ({seconds} s).",
    "Waited": "You wait ({seconds} s).",
    "RivalAttacked": "A rival is lying in wait.",
    "Hurt": "You take {amount:,} damage, and have {health:,} left.",
    "Healed": "You heal {amount:,}, to {health:,}.",
    "Used": "You drink a potion, and have {left} left.",
    "PickedUp": "You find {name} #{item}, worth {value:,}.",
    "ItemMoved": "#{item} goes into the {to}.",
    "PortalOpened": "The portal opens, now that {guardian} is dead.",
    "ClockRanOut": "The clock has run out.",
    "Descended": "You descend to depth {descents}. Nothing has been banked.",
    "StatChanged": "Your {stat} is now {value:g}.",
}
_DEATHS = {"damage": "You die.", "clock": "The floor closes over you."}


def narrate(rules: Rules, event: Json) -> str:
    match event["kind"]:
        case "RunStarted":
            noun = "dive" if event["isDive"] else "raid"
            coach = f"\n{text.COACH}" * event["isFirst"]
            return f"A {noun} begins in {rules.biomes[event['biome']].name}.{coach}"
        case "FloorStarted":
            return f"Floor {event['floor']}{', the boss floor' * event['isBoss']}."
        case "Killed":
            return f"You make {plural(event['count'], 'kill')}."
        case "Looted":
            found = [f"{event['gold']:,} gold"] * bool(event["gold"])
            found += [plural(event["blueprints"], "blueprint")] * bool(event["blueprints"])
            return f"You find {join(found) or 'nothing'}."
        case "PadClosed":
            return f"{rules.pads[event['pad']].name} closes."
        case "CardsOffered":
            names = join(rules.cards[card].name for card in event["cards"])
            return f"On offer: {names}.{' Your wounds force a heal.' * event['isForced']}"
        case "CardPicked":
            return f"You take {rules.cards[event['card']].name}."
        case "RunEnded" if event["outcome"] == "died":
            return f"{_DEATHS[event['cause']]} You lose {event['lostValue']:,}."
        case "RunEnded":
            return f"You bank {event['value']:,}."
    return _PLAIN[event["kind"]].format_map(event)
