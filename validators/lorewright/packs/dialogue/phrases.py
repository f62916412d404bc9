"""Conditions in words."""

from lorewright.api import Value, quote


def in_words(condition: Value) -> str:
    name = quote(condition.get("id", ""))
    match condition["kind"]:
        case "FlagSet":
            return f"{name} is set"
        case "FlagNotSet":
            return f"{name} is not set"
        case "NpcJoined":
            return f"{name} has joined"
        case "HasItem":
            return f"the player has {max(1, condition['amount'])} of {name}"
        case "GoldAtLeast":
            return f"the player has {condition['amount']} gold"
        case "PartyHas":
            return f"{name} is in the party"
        case "RosterHas":
            return f"the player owns {name}"
        case "RosterLacks":
            return f"the player lacks {name}"
    return quote(condition.get("text", condition["kind"]))


def failure_in_words(condition: Value) -> str:
    name = quote(condition.get("id", ""))
    return {
        "FlagSet": f"{name} is not set",
        "FlagNotSet": f"{name} is set",
        "NpcJoined": f"{name} has not joined",
        "HasItem": f"the player is short of {name}",
        "GoldAtLeast": f"the player has under {condition.get('amount')} gold",
        "PartyHas": f"{name} is not in the party",
        "RosterHas": f"the player lacks {name}",
        "RosterLacks": f"the player owns {name}",
    }[condition["kind"]]
