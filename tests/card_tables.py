"""Small card worlds for tests, and a table on which to lay out any position."""

import json
from functools import cache

import pytest

from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright_engine import Bundle, IllegalActionError
from lorewright_engine.cards import RULES_VERSION, CardGame, State
from lorewright_engine.cards.model import Card
from support import REPOSITORY

EFFECT_SCHEMA = json.loads((REPOSITORY / "schemas/cards/effect.schema.json").read_bytes())
EFFECT_FIELDS = {
    kind: EFFECT_SCHEMA["$defs"][kind]["properties"]
    for kind in (branch["$ref"].rpartition("/")[2] for branch in EFFECT_SCHEMA["oneOf"])
}
HOOKS = ("onDraw", "onPartialClear", "onCleared", "onDiscarded", "onEndOfTurn")


def do(kind, amount=None, **fields):
    """An effect as a bundle has it, with its defaults filled in."""
    defaults = {name: f["default"] for name, f in EFFECT_FIELDS[kind].items() if "default" in f}
    return {"kind": kind, **defaults, **({} if amount is None else {"amount": amount}), **fields}


def steps(*effects):
    return do("Sequence", steps=list(effects))


def either(*effects):
    return do("Modal", branches=list(effects))


def hit(base, kind="DealProgress", **bonus):
    if not bonus:
        return do(kind, base=base)
    ((tag, amount),) = bonus.items()
    return do(kind, base=base, bonus={"tag": tag, "amount": amount})


def sweep(base, **bonus):
    return hit(base, "DealProgressAll", **bonus)


def scaled(kind, base, amount, keyword):
    return do(kind, amount, base=base, per={"kind": "KeywordInHand", "keyword": keyword})


def apply(keyword, value, target="self"):
    return do("ApplyKeyword", keyword=keyword, value=value, target=target)


def strip(keyword, amount=1):
    return do("RemoveKeyword", amount, keyword=keyword, target="hand")


def gate(keyword, least, then, zone="hand"):
    return do("KeywordGate", keyword=keyword, min=least, zone=zone, then=then)


def on_top(template):
    return do("AddWorldCardToDeck", template=template, bTop=True)


NOTHING = do("None")


def player(effect=NOTHING, cost=0, keywords=(), **fields):
    defaults = {"kind": "player", "exhaust": False, "canDestroy": True, "rarity": "common"}
    return {**defaults, "effect": effect, "energyCost": cost, "keywords": [*keywords], **fields}


def hazard(cost=5, keywords=(), **fields):
    defaults = {"kind": "world", "discardable": True, "canExile": True, "rarity": "common"}
    hooks = dict.fromkeys(HOOKS, NOTHING)
    return {**defaults, **hooks, "cost": cost, "keywords": [*keywords], **fields}


def keyword(tax=None, cost_per=1, **fields):
    taxed = {"tax": {"kind": f"ClearCostPer{tax}", "costPer": cost_per}} if tax else {}
    return {"persistent": False, "conceals": False, **taxed, **fields}


KEYWORDS = {
    **dict.fromkeys(("Obstructed", "Creature", "Slow", "Spore"), keyword()),
    "Concealed": keyword(conceals=True),
    "Denial": keyword("SelfKeyword"),
    "Lockdown": keyword("SelfKeyword", persistent=True),
    "Anger": keyword("KeywordCount"),
    "Bargaining": keyword("OtherKeyword"),
}

CARDS = {
    "Idle": player(),
    "Explore": player(hit(1, Obstructed=1)),
    "Sprint": player(either(do("Draw", player=3, world=1), hit(0, Slow=3)), cost=1),
    "Barricade": player(steps(hit(1), do("ReturnWorldCards", min=0, max=3)), cost=1),
    "Med Kit": player(do("Heal", 2)),
    "Panic": player(steps(do("ReturnWorldCards", min=1, max=4), do("Draw", world=1))),
    "Baseball Bat": player(hit(1, Creature=3)),
    "Shelf Sweep": player(sweep(1, Creature=1), cost=2),
    "Steady": player(do("Brace", 1), cost=1),
    "Spore": player(cost=1, keywords=["Spore"], exhaust=True),
    "Bloom": player(scaled("DealProgressScaled", 1, 1, "Spore")),
    "Summon Door": player(do("AddWorldCardToDeck", template="Door"), cost=6),
    # A world loads only the keywords that its cards use, and a table may apply any.
    "Glossary": hazard(keywords=KEYWORDS),
    "Crate": hazard(),
    "Wall": hazard(discardable=False, canExile=False),
    "Rubble": hazard(1, discardable=False, onEndOfTurn=do("Damage", 1)),
    "Screams": hazard(1, onEndOfTurn=do("DestroySelf")),
    "Corpse": hazard(2, discardable=False, onEndOfTurn=steps(on_top("Zombie"), do("DestroySelf"))),
    "Zombie": hazard(
        3,
        ["Creature"],
        onPartialClear=do("Damage", 2),
        onCleared=do("GainEnergy", 1),
        onDiscarded=do("Damage", 5),
        onEndOfTurn=steps(do("Damage", 1), do("AddWorldCardToDeck", template="Zombie")),
    ),
    "Find Shotgun": hazard(2, ["Obstructed"]),
    "Find Fire Axe": hazard(2, ["Obstructed"]),
    "Gripping Talon": hazard(3, onDiscarded=do("ForceDestroy", 2)),
    "Burst Planter": hazard(1, ["Spore"]),
    "Something in the Atrium": hazard(3, onPartialClear=do("Damage", 1)),
    "The Walker": hazard(
        10,
        canExile=False,
        onCleared=do("AddPlayerCardToTop", template="Summon Door"),
        onDiscarded=do("AddWorldCardToDeck", template="Door"),
    ),
    "Door": hazard(
        4,
        ["Obstructed"],
        discardable=False,
        canExile=False,
        onCleared=do("SurviveWorld"),
        onEndOfTurn=do("AddThreatToWorldDeck"),
    ),
}

# Enough in both piles that a few turns lose nothing for want of cards.
STOCKED = {"draw": ["Idle"] * 20, "world": ["Crate"] * 10}


def bundle_of(cards, deck=None, acts=None, pools=None, keywords=None, **settings):
    """One world, `test`. By default it deals one of every card, so that all can be reached."""

    def entries(names):
        return {"cards": [{"templateId": name, "count": 1} for name in names]}

    def side(kind):
        return [name for name, card in cards.items() if card["kind"] == kind]

    world = {
        "worldId": "test",
        "starterDecks": ["deck"],
        "deckComposition": {"acts": [entries(act) for act in acts or [side("world")]]},
        "startLight": 0,
        "refillWithOneHazard": 2,
        **settings,
    }
    kinds = {
        "world": {"test": world},
        "deck": {"deck": entries(deck or side("player"))},
        "card": {name: {"name": name, **card} for name, card in cards.items()},
        "keyword": {**KEYWORDS, **(keywords or {})},
        "pool": {name: {"cards": names} for name, names in (pools or {}).items()},
    }
    return Bundle(REPOSITORY, {"cards": RULES_VERSION}, kinds, {})


def game_of(cards=None, **settings):
    return CardGame(bundle_of({**CARDS, **(cards or {})}, **settings), "test")


@cache
def shipped():
    return compiled(run_project(REPOSITORY))


def names(cards):
    return [card.template.id for card in cards]


class Table:
    """A position in mid-turn. Ids rise through the zones in the order of the parameters.

    A card is a name, or a name and its applied keywords. Piles are listed top first.
    """

    def __init__(
        self,
        hand=(),
        cards=None,
        *,
        draw=(),
        discard=(),
        world=(),
        acts=(),
        game=None,
        seed=1,
        **numbers,
    ):
        self.game = game or game_of(cards)
        self.state = state = State(self.game.world, seed)
        self.events = []
        state.turn = 1
        state.hand, state.player_draw, state.player_discard, state.world_draw = (
            [self._new(card) for card in zone] for zone in (hand, draw, discard, world)
        )
        state.acts = tuple(tuple(map(self._new, act)) for act in acts)
        for name, value in numbers.items():
            setattr(state, name, value)

    def _new(self, card):
        name, applied = (card, {}) if isinstance(card, str) else card
        self.state.next_id += 1
        return Card(self.state.next_id - 1, self.game.world.templates[name], applied)

    def __getattr__(self, name):
        return getattr(self.state, name)

    hand = property(lambda self: names(self.state.hand))
    draw = property(lambda self: names(self.state.player_draw))
    discard = property(lambda self: names(self.state.player_discard))
    world = property(lambda self: names(self.state.world_draw))

    def card(self, name):
        return self.state.hand[self.hand.index(name)]

    def progress_on(self, name):
        return self.state.progress.get(self.card(name).id, 0)

    def costs(self):
        return [self.state.cost(card) for card in self.state.hazards()]

    def values(self, keyword):
        return [card.value(keyword) for card in self.state.hand]

    def saved(self):
        return self.game.save(self.state)

    def legal(self):
        return [self.game.action_as_json(each) for each in self.game.legal_actions(self.state)]

    def can_play(self, name):
        wanted = ("PlayCard", self.card(name).id)
        return any((each["kind"], each.get("cardId")) == wanted for each in self.legal())

    def seen(self, kind, *fields):
        """Of the last action's events of one kind, one field of each, or a tuple of several."""
        rows = [tuple(e[field] for field in fields) for e in self.events if e["kind"] == kind]
        return [row[0] if len(fields) == 1 else row for row in rows]

    def fired(self):
        return self.seen("HookFired", "card", "hook")

    def step(self, action):
        self.events = self.game.step(self.state, action)
        return self

    def playing(self, name, on=None, **fields):
        target = {"targetId": self.card(on).id} if on else {}
        return {"kind": "PlayCard", "cardId": self.card(name).id, **target, **fields}

    def discarding(self, name):
        return {"kind": "DiscardHazard", "cardId": self.card(name).id}

    def play(self, name, on=None, **fields):
        return self.step(self.playing(name, on, **fields))

    def discard_hazard(self, name):
        return self.step(self.discarding(name))

    def end_turn(self):
        return self.step({"kind": "EndTurn"})

    def choose(self, name):
        return self.step({"kind": "ChooseBoon", "templateId": name})

    def refuses(self, action):
        before = self.saved()
        with pytest.raises(IllegalActionError, match=r"\w"):
            self.game.step(self.state, action)
        assert self.saved() == before
        return self
