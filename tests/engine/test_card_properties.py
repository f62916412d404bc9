import json
import random
from itertools import islice

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from card_tables import (
    EFFECT_FIELDS,
    EFFECT_SCHEMA,
    HOOKS,
    KEYWORDS,
    bundle_of,
    hazard,
    player,
    shipped,
)
from lorewright.packs.cards.playing.appraisal import Appraisal, Line
from lorewright.packs.cards.playing.policies import POLICIES
from lorewright_engine import IllegalActionError
from lorewright_engine.cards import CardGame
from lorewright_engine.cards.text import rules_text
from lorewright_engine.chance import Chance

PLAYERS = [f"card-{letter}" for letter in "abcdefgh"]
HAZARDS = [f"card-{letter}" for letter in "stuvwx"]
RARITIES = ["common", "uncommon", "rare", "legendary", "signature"]
APPLICABLE = [name for name, keyword in KEYWORDS.items() if not keyword["conceals"]]
NESTING = [k for k, fields in EFFECT_FIELDS.items() if {"steps", "branches", "then"} & {*fields}]
LEAVES = [kind for kind in EFFECT_FIELDS if kind not in NESTING]
LEAVING = ("HazardCleared", "HazardDiscarded", "HazardExiled", "CardDestroyed")
# Some worlds multiply their cards without end. Past this many, a game is only slow.
MOST_CARDS = 150


def random_effect(rng, depth):
    """Made from the schema, so that a new kind or field is tried without being listed here."""
    kind = rng.choice(NESTING if depth and rng.randint(0, 4) > 2 else LEAVES)
    effect = {}
    for name, field in EFFECT_FIELDS[kind].items():
        if "const" in field or "enum" in field:
            effect[name] = rng.choice(field.get("enum") or [field["const"]])
        elif name in ("steps", "branches"):
            effect[name] = [random_effect(rng, depth - 1) for _ in range(rng.randint(1, 3))]
        elif name == "then":
            effect[name] = random_effect(rng, depth - 1)
        elif name == "bonus":
            if rng.randint(0, 1):
                effect[name] = {"tag": rng.choice(APPLICABLE), "amount": rng.randint(0, 3)}
        elif name == "per":
            effect[name] = {"kind": "KeywordInHand", "keyword": rng.choice(APPLICABLE)}
        elif name == "keyword":
            effect[name] = rng.choice(APPLICABLE)
        elif field["type"] == "string":
            effect[name] = "pool"
        elif field["type"] == "boolean":
            effect[name] = bool(rng.randint(0, 1))
        else:
            effect[name] = rng.randint(field["minimum"], 3)
    if "max" in effect:
        effect["min"] = min(effect["min"], rng.randint(0, effect["max"]))
    if "template" in effect:
        is_hazard = kind == "AddWorldCardToDeck" or effect.get("dest", "").startswith("world")
        effect["template"] = rng.choice(HAZARDS if is_hazard else PLAYERS)
    return effect


def random_world(rng):
    """The arguments of `bundle_of`."""

    def some(names, least, most):
        return [rng.choice(names) for _ in range(rng.randint(least, most))]

    def usually():
        return rng.randint(0, 3) < 3

    def keywords(names):
        return [name + rng.choice(["", ":1", ":2"]) for name in dict.fromkeys(some(names, 0, 2))]

    depth, cards = rng.randint(1, 5), {}
    for name in PLAYERS:
        cards[name] = player(
            random_effect(rng, depth),
            rng.choice([0, 0, 1, 2]),
            keywords(APPLICABLE),
            exhaust=not usually(),
            canDestroy=usually(),
            rarity=rng.choice(RARITIES),
        )
    for name in HAZARDS:
        cards[name] = hazard(
            rng.randint(1, 3),
            keywords([*KEYWORDS]),
            discardable=usually(),
            canExile=usually(),
            **{hook: random_effect(rng, depth) for hook in some(HOOKS, 0, 5)},
        )
    return {
        "cards": cards,
        "deck": some(PLAYERS, 4, 14),
        "acts": [some(HAZARDS, 1, 6) for _ in range(3)],
        "pools": {"pool": some(PLAYERS, 1, 4)},
        "startLight": rng.randint(0, 3),
        "refillWithOneHazard": rng.randint(1, 2),
        **({"threat": rng.choice(HAZARDS)} if usually() else {}),
        **({} if usually() else {"onEndOfTurnPassive": random_effect(rng, depth)}),
    }


# The first kind of generator shrinks a failure, and the second spreads more evenly.
worlds = (st.randoms() | st.randoms(use_true_random=True)).map(random_world)
seeds = st.integers(0, 2**64)
policies = pytest.mark.parametrize("policy", POLICIES)


def game_in(world):
    return CardGame(bundle_of(**world), "test")


def bot_for(game, policy, seed):
    return POLICIES[policy](Appraisal(game.world, Line()), Chance(seed))


def cards_in(state):
    piles = (state.hand, state.player_draw, state.player_discard, state.world_draw, *state.acts)
    return [card for pile in piles for card in pile]


def goes_on(state):
    return state.status == "playing" and len(cards_in(state)) < MOST_CARDS


class Ledger:
    """A game, with every card accounted for after each action."""

    def __init__(self, world, seed):
        self.game = game_in(world)
        dealt = world["deck"] + [name for act in world["acts"] for name in act]
        self.in_run = dict(enumerate(dealt, 1))
        self.last_id = len(dealt)
        self.state, events = self.game.start(seed)
        self._audit(events)

    def step(self, action):
        events = self.game.step(self.state, action)
        self._audit(events)
        return events

    def _audit(self, events):
        state = self.state
        for event in events:
            if event["kind"] == "CardAdded":
                assert event["cardId"] > self.last_id
                self.last_id = event["cardId"]
                self.in_run[event["cardId"]] = event["card"]
            if "cardId" in event and not event["kind"].startswith("Hook"):
                assert self.in_run.get(event["cardId"]) == event["card"], event
            if event["kind"] in LEAVING or event.get("exhausted"):
                del self.in_run[event["cardId"]]
        found = sorted((card.id, card.template.id) for card in cards_in(state))
        assert found == sorted(self.in_run.items())
        assert all(card.template.is_hazard for card in state.world_draw)
        for card in state.player_draw + state.player_discard:
            assert not card.template.is_hazard
            assert not card.frozen
        assert state.progress.keys() <= {card.id for card in state.hazards()}
        assert min(state.energy, state.light, state.heat, state.brace, state.guard) >= 0
        assert state.hp > 0 or state.status == "lost"
        endings = [event for event in events if event["kind"] in ("GameWon", "GameLost")]
        assert endings == ([] if state.status == "playing" else events[-1:])


def test_the_random_worlds_are_valid_and_use_every_kind_at_every_level():
    validator = jsonschema_rs.validator_for(EFFECT_SCHEMA)
    played, hooked, nested = set(), set(), set()
    for seed in range(100):
        world = game_in(random_world(random.Random(seed))).world
        for template in world.templates.values():
            assert all(rules_text(world, template))
            for effect in template.effects.values():
                validator.validate(effect.fields)
                (hooked if template.is_hazard else played).update(e.kind for e in effect.walk())
                nested.update(e.kind for part in effect.parts for e in part.walk())
    assert played == hooked == nested == set(EFFECT_FIELDS)


@settings(max_examples=80)
@given(worlds, seeds)
def test_every_listed_action_is_accepted_and_no_card_is_lost_or_duplicated(world, seed):
    ledger, rng = Ledger(world, seed), random.Random(seed)
    game, state = ledger.game, ledger.state
    for _ in range(40):
        if not goes_on(state):
            break
        legal = list(islice(game.legal_actions(state), 40))
        assert len(set(legal)) == len(legal) > 0
        before = game.save(state)
        for action in legal:
            game.step(state.copy(), game.action_as_json(action))
        assert game.save(state) == before
        ledger.step(rng.choice(legal))


@settings(max_examples=40)
@given(worlds, seeds)
def test_an_action_is_either_listed_or_refused_without_a_trace(world, seed):
    def plain(action):
        return {k: sorted(v) if isinstance(v, list) else v for k, v in action.items() if v != []}

    game, rng = game_in(world), random.Random(seed)
    state, _ = game.start(seed)
    for _ in range(20):
        legal = [game.action_as_json(each) for each in islice(game.legal_actions(state), 300)]
        if not goes_on(state) or len(legal) == 300:
            break
        ids = [card.id for card in state.hand + state.player_discard[:2]] + [0]
        before, listed = game.save(state), list(map(plain, legal))
        for action in rng.choices(legal, k=12):
            name = rng.choice([*action, "targetId", "choice", "returnIds", "destroyIds", "thawIds"])
            picks = rng.choices(ids, k=rng.randint(0, 3))
            value = picks if name.endswith("Ids") else rng.choice(ids)
            changed, twin = {**action, name: value}, state.copy()
            try:
                game.step(twin, changed)
            except IllegalActionError:
                assert game.save(twin) == before
                assert plain(changed) not in listed or value == []
            else:
                assert plain(changed) in listed
        game.step(state, rng.choice(legal))


@settings(max_examples=40)
@given(worlds, seeds)
def test_saving_and_loading_before_every_action_changes_nothing(world, seed):
    game, rng = game_in(world), random.Random(seed)
    state, _ = game.start(seed)
    for _ in range(40):
        if not goes_on(state):
            break
        resumed = game.load(json.loads(json.dumps(game.save(state))))
        action = rng.choice(list(islice(game.legal_actions(state), 40)))
        assert json.dumps(game.step(resumed, action)) == json.dumps(game.step(state, action))
        assert game.save(resumed) == game.save(state)


@policies
@settings(max_examples=40)
@given(worlds, seeds)
def test_a_policy_chooses_only_legal_actions_and_touches_nothing(policy, world, seed):
    ledger = Ledger(world, seed)
    game, state, bot = ledger.game, ledger.state, bot_for(ledger.game, policy, seed)
    for _ in range(30 if policy == "lookahead" else 100):
        if not goes_on(state):
            break
        before = game.save(state)
        action = bot(state)
        assert game.save(state) == before
        ledger.step(action)


def with_new_names(value, new_names):
    text = json.dumps(value)
    for old, new in new_names.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return json.loads(text)


def events_of(game, policy, seed):
    state, events = game.start(seed)
    bot = bot_for(game, policy, seed)
    for _ in range(20 if policy == "lookahead" else 60):
        if goes_on(state):
            events += game.step(state, bot(state))
    return events


# Telling names, given to the wrong cards and in another alphabetical order.
MISLEADING = [
    "Door",
    "The Walker",
    "Summon Door",
    "Spore",
    "Bloom",
    "Destiny",
    "Explore",
    *"zyxwvuq",
]


@policies
@settings(max_examples=20)
@given(worlds, seeds, st.permutations(MISLEADING))
def test_a_policy_plays_the_same_game_when_every_card_is_renamed(policy, world, seed, names):
    new_names = dict(zip(PLAYERS + HAZARDS, names, strict=True))
    renamed = events_of(game_in(with_new_names(world, new_names)), policy, seed)
    assert renamed == with_new_names(events_of(game_in(world), policy, seed), new_names)


def assert_blind(game, policy, seed):
    state, _ = game.start(seed)
    rng = random.Random(seed)
    bot, other_bot = bot_for(game, policy, seed), bot_for(game, policy, seed)
    for _ in range(20 if policy == "lookahead" else 60):
        if not goes_on(state):
            break
        scrambled = state.copy()
        scrambled.word = rng.getrandbits(64)
        rng.shuffle(scrambled.player_draw)
        rng.shuffle(scrambled.world_draw)
        action = bot(state)
        assert other_bot(scrambled) == action
        game.step(state, action)


@policies
@settings(max_examples=20)
@given(worlds, seeds)
def test_a_policy_cannot_see_the_order_of_the_piles_or_the_generator(policy, world, seed):
    assert_blind(game_in(world), policy, seed)


@policies
def test_a_policy_is_as_blind_in_the_shipped_worlds(policy):
    for world in shipped().records("world"):
        assert_blind(CardGame(shipped(), world), policy, 1)
