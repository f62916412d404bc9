"""Events in words."""

from lorewright_engine.cards.model import World
from lorewright_engine.face import Json

_HOOKS = {
    "onDraw": "arrives",
    "onPartialClear": "answers the hit",
    "onCleared": "gives way",
    "onDiscarded": "answers being discarded",
    "onEndOfTurn": "is still here",
}
_PLACES = {
    "playerDiscard": "goes into your discards",
    "playerDrawTop": "goes on top of your deck",
    "worldDraw": "is shuffled into the world pile",
    "worldDrawTop": "goes on top of the world pile",
    "hand": "goes into your hand",
}
_ENDINGS = {
    "survived": "You are through. You win.",
    "hp": "You have no hp left. The game is lost.",
    "flooded": "Your hand is too full to draw a card of your own. The game is lost.",
    "noCards": "You have no cards left to draw. The game is lost.",
    "stuck": "There is nothing left that you can do. The game is lost.",
    "noWayOut": "No way out is left. The game is lost.",
}
SENTENCES = {
    "ActStarted": "Act {act} begins.",
    "TurnStarted": "Turn {turn} begins.",
    "TurnEnded": "You end the turn.",
    "CardDrawn": "You draw {name}.",
    "DiscardsReshuffled": "Your discards are shuffled into a new deck.",
    "CardPlayed": "You play {name}.",
    "CardAdded": "{name} {place}.",
    "CardDiscarded": "You discard {name}.",
    "CardDestroyed": "{name} is gone.",
    "CardRecalled": "{name} goes from your discards to the top of your deck.",
    "CardFrozen": "{name} is frozen (turns: {turns}).",
    "CardThawed": "{name} thaws.",
    "ProgressDealt": "{name} takes {amount} progress: {total} of {cost}.",
    "HazardCleared": "{name} is cleared.",
    "HazardDiscarded": "You discard {name}.",
    "HazardReturned": "{name} is shuffled back into the world pile.",
    "HazardExiled": "{name} is exiled.",
    "HookFired": "{name} {fired}.",
    "EffectsSkipped": "The rest is skipped: this action has done too much.",
    "HookSkipped": "{name}'s {hook} is skipped: the chain of hooks is too long.",
    "PassiveFired": "The world stirs.",
    "ResourceChanged": "{by:+} {resource}: now {value}.",
    "DestroyQueued": "You will lose {amount} from your next hand.",
    "KeywordApplied": "{name} has {keyword} {value}.",
    "KeywordQueued": "The next hazard will have {keyword} {value}.",
    "KeywordRemoved": "{name} no longer has {keyword}.",
    "KeywordFaded": "{keyword} on {name} fades to {value}.",
    "BoonOffered": "You may take {picks} of these: {offered}.",
    "GameWon": "{ending}",
    "GameLost": "{ending}",
}


def narrate(world: World, event: Json) -> str:
    return SENTENCES[event["kind"]].format(
        **event,
        name=world.templates[event["card"]].name if "card" in event else "",
        offered=", ".join(world.templates[name].name for name in event.get("cards", ())),
        place=_PLACES.get(event.get("dest", "")),
        fired=_HOOKS.get(event.get("hook", "")),
        ending=_ENDINGS.get(event.get("reason", "")),
    )
