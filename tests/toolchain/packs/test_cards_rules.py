"""The rules' edges, and the look-alikes that must pass. The plain faults are planted elsewhere."""

import json

import pytest

from lorewright.packs.cards import PACK
from lorewright.packs.cards.colours import distance
from lorewright.packs.cards.rules.examples import CARDS, OTHER_CARDS, TWO_WORLDS, WORLD
from lorewright.pipeline.run import run_project
from lorewright.project.starting import template_files
from support import REPOSITORY

PACKS = ["cards"]
HOOKS = ("onDraw", "onPartialClear", "onCleared", "onDiscarded", "onEndOfTurn")


@pytest.fixture
def game(folder):
    return folder.write_all(template_files(PACK))


def with_hazards(game, **hazards):
    for name, fields in hazards.items():
        card = {"kind": "world", "cost": 3, "discardable": True}
        card |= {hook: {"kind": "None"} for hook in HOOKS} | fields
        game.append(CARDS, f"  {name}: {json.dumps(card)}\n")
        game.edit(WORLD, "    - cards:\n", f"    - cards:\n        - templateId: {name}\n")
    return game


def effect(kind, **fields):
    return {"kind": kind, **fields}


def steps(*effects):
    return effect("Sequence", steps=effects)


def add(name):
    return effect("AddWorldCardToDeck", template=name, bTop=True)


def sweep(base, **fields):
    return effect("DealProgressAll", base=base, **fields)


def soak(value, target="self"):
    return effect("ApplyKeyword", keyword="Soaked", value=value, target=target)


DRAW, HURT, LEAVE = effect("Draw", world=1), effect("Damage", amount=1), effect("DestroySelf")
COUNTER = {"kind": "KeywordInHand", "keyword": "Creature"}


@pytest.mark.parametrize(
    ("is_endless", "hazards"),
    [
        (True, {"A": {"onDraw": steps(add("B"), DRAW)}, "B": {"onDraw": add("A")}}),
        (True, {"A": {"onDraw": steps(add("A"), add("B"))}, "B": {"onDraw": DRAW}}),
        (True, {"A": {"onPartialClear": sweep(0)}}),
        (True, {"A": {"onPartialClear": sweep(0, bonus={"tag": "Creature", "amount": 2})}}),
        (True, {"A": {"onPartialClear": steps(sweep(0), LEAVE, HURT)}}),
        (True, {"A": {"onCleared": steps(add("A"), DRAW, sweep(3))}}),
        (True, {"A": {"onDraw": steps(HURT, effect("Heal", amount=1), add("A"), DRAW)}}),
        (False, {"A": {"onDraw": DRAW}}),
        (False, {"A": {"onDraw": add("A")}, "B": {"onDraw": DRAW}}),
        (False, {"A": {"onDraw": steps(add("A"), effect("Draw", player=1))}}),
        (False, {"A": {"onDraw": steps(add("B"), DRAW)}, "B": {"onDraw": DRAW}}),
        (False, {"A": {"onDraw": steps(HURT, add("A"), DRAW)}}),
        (
            False,
            {"A": {"onEndOfTurn": steps(add("A"), DRAW), "onDiscarded": steps(add("A"), DRAW)}},
        ),
        (False, {"A": {"onCleared": steps(add("A"), DRAW)}}),
        (False, {"A": {"onPartialClear": sweep(1), "onCleared": sweep(0)}}),
        (False, {"A": {"onPartialClear": steps(LEAVE, sweep(0))}}),
    ],
)
def test_endless_chains(game, is_endless, hazards):
    assert with_hazards(game, **hazards).rules() == ["endless-chain"] * is_endless


GATED = effect("ProgressGate", min=1, then=add("A"))
EXILE = effect("ExileTopWorldCards", amount=1)


@pytest.mark.parametrize(
    ("is_endless", "hazards"),
    [
        (True, {"A": {"onDraw": add("B")}, "B": {"onDraw": steps(add("A"), LEAVE)}}),
        (
            True,
            {name: {"onDraw": add("A"), "onCleared": EXILE, "canExile": False} for name in "AB"},
        ),
        (False, {name: {"onDraw": add("A"), "onCleared": EXILE} for name in "AB"}),
        (False, {"A": {"onDraw": add("A")}}),
        (False, {"A": {"onDraw": add("B")}, "B": {"onDraw": GATED}}),
        (False, {"A": {"onDraw": add("B")}, "B": {"onDiscarded": add("A")}}),
        (False, {n: {"onDraw": add(n), "onCleared": effect("Draw", world=3)} for n in "AB"}),
    ],
)
def test_endless_acts(game, is_endless, hazards):
    assert with_hazards(game, **hazards).rules() == ["endless-act"] * is_endless


def test_the_acts_together_may_hold_two_thousand_cards(game):
    game.edit(WORLD, "Stairs, count: 3", "Stairs, count: 1000")
    game.edit(WORLD, "Stairs, count: 4", "Stairs, count: 991").expect()
    game.edit(WORLD, "count: 991", "count: 992").edit(WORLD, "deckComp", "»deckComp")
    game.expect_one("limit", "2,001 cards")


def test_a_chain_can_run_through_the_threat(game):
    with_hazards(game, A={"onDraw": steps(effect("AddThreatToWorldDeck"), DRAW)}).expect()
    assert game.edit(WORLD, "threat: Angry Gull", "threat: A").rules() == ["endless-chain"]


@pytest.mark.parametrize(
    ("hook", "written", "severities"),
    [
        ("onDraw", effect("DealProgress", base=1), ["error"]),
        ("onDraw", effect("DealProgressScaled", base=1, amount=1, per=COUNTER), ["error"]),
        ("onDraw", effect("DestroyCardInHand", min=0, max=1), ["error"]),
        ("onDraw", effect("DiscardThenDraw", player=1), ["error"]),
        ("onDraw", effect("ThawCards", amount=1, heatCost=1), ["error"]),
        ("onDraw", effect("ReturnPlayerDiscardToTop", min=0, max=1), ["error"]),
        ("onDraw", effect("Modal", branches=[HURT, effect("DealProgress", base=1)]), ["error"]),
        ("onCleared", effect("ProgressGate", min=1, then=steps(HURT, LEAVE)), ["error"]),
        ("onCleared", soak(2), ["error"]),
        (
            "onDiscarded",
            effect("KeywordGate", keyword="Soaked", min=1, zone="self", then=HURT),
            ["error"],
        ),
        ("onEndOfTurn", soak(1), ["warning"]),
        ("onEndOfTurn", soak(1, "hand"), ["warning"]),
        ("onEndOfTurn", soak(2), []),
        ("onEndOfTurn", soak(1, "nextWorldCard"), []),
        ("onCleared", soak(1, "hand"), []),
        ("onPartialClear", LEAVE, []),
        ("onDraw", steps(sweep(1), effect("ExileTopWorldCards", amount=1), LEAVE), []),
    ],
)
def test_inert_effects(game, hook, written, severities):
    found = with_hazards(game, A={hook: written}).check()
    assert [(each.rule, each.severity) for each in found] == [
        ("inert-effect", s) for s in severities
    ]


def test_a_persistent_keyword_of_value_one_is_not_inert(game):
    game.append("content/shared/keywords.yaml", "  persistent: true\n")
    with_hazards(game, A={"onEndOfTurn": soak(1)}).expect()


def test_passives_and_player_cards_have_no_self(game):
    game.edit(
        CARDS,
        "{kind: DealProgress, base: 2, bonus: {tag: Creature, amount: 1}}",
        "{kind: »DestroySelf}",
    )
    game.append(WORLD, "onEndOfTurnPassive: {kind: »DestroySelf}\n")
    game.expect("inert-effect", "inert-effect")


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({}, ["dead-hook"]),
        ({"keywords": ["Creature"]}, ["dead-hook"]),
        ({"cost": 2}, []),
        ({"keywords": ["Soaked"]}, []),
        ({"onDraw": soak(1)}, []),
    ],
)
def test_a_cost_of_one_has_no_partial_clear_unless_taxed(game, fields, rules):
    assert with_hazards(game, A={"cost": 1, "onPartialClear": HURT} | fields).rules() == rules


def test_a_way_out_through_a_hook_that_never_fires_is_an_error(game):
    shared = "content/shared/cards.yaml"
    game.edit(shared, "discardable: true", "discardable: false")
    assert game.rules() == ["dead-hook"]
    game.edit(shared, "{kind: AddPlayerCardToTop, template: Summon Door}", "{kind: None}")
    assert game.rules() == ["door-only-win", "dead-hook"]


def test_a_bonus_needs_its_keyword_on_a_hazard(game):
    game.edit(CARDS, "    keywords: [Creature]\n", "").append(CARDS, "    keywords: [Creature]\n")
    assert game.rules() == ["dead-keyword"]


def test_light_answers_concealment(game):
    game.append("content/shared/keywords.yaml", "Dark: {conceals: true}\n")
    with_hazards(game, A={"keywords": ["Dark:2"], "onDiscarded": effect("GainLight", amount=2)})
    game.expect()


@pytest.mark.parametrize(
    ("ours", "theirs", "is_copy"),
    [
        ("{kind: Draw, player: 1}", "{world: 0, player: 1.0, kind: Draw}", True),
        (
            "{kind: GainCard, template: Explore}",
            "{kind: AddCard, template: Explore, dest: playerDiscard}",
            True,
        ),
        ("{kind: Draw, player: 1}", "{kind: Draw, world: 1}", False),
        ("{kind: Draw, player: 1}", "{kind: Draw, player: 1}\n    energyCost: 2", False),
    ],
)
def test_rewards_are_compared_by_meaning(game, ours, theirs, is_copy):
    game.write_all(TWO_WORLDS)
    game.edit(
        CARDS, "energyCost: 1\n    effect: {kind: DealProgress, base: 2,", f"effect: {ours}  #"
    )
    game.edit(
        OTHER_CARDS,
        "energyCost: 1\n    effect: {kind: DealProgressAll, base: 2}",
        f"effect: {theirs}",
    )
    assert game.rules() == ["distinct-rewards"] * is_copy
    for card in ("Boat Hook", "Crowbar") if is_copy else ():
        waiver = f"waivers: [{{rule: distinct-rewards, record: {card}, reason: meant}}]"
        game.write("lorewright.yaml", template_files(PACK)["lorewright.yaml"].decode() + waiver)
        game.expect()


@pytest.mark.requirement("REQ-MALL-16")
def test_an_exclusive_effect_cannot_come_in_through_a_pool(game):
    game.write_all(TWO_WORLDS).write("content/shared/pools.yaml", "loot: {cards: [»Crowbar]}")
    with_hazards(game, A={"onCleared": effect("GainRandomCard", setId="loot", setName="Loot")})
    game.expect_one("exclusive-verb", "`Crowbar` brings it into `old-lighthouse`")


def test_cards_that_only_a_lost_card_adds_are_reported_with_it(game):
    game.edit(WORLD, "        - {templateId: Rusted Locker, count: 2}\n", "")
    game.edit(WORLD, "clear: [Rusted Locker]", "clear: []")
    found = game.edit(CARDS, "Rusted Locker:", "»Rusted Locker:").expect_one("unreachable-card")
    assert [place.source_line for place, _ in found.related] == ["  Boat Hook:"]


def test_colour_distance_matches_known_values():
    assert round(distance("#35e0a0", "#9bff6a")) == 43
    assert round(distance("#000", "#ffffff")) == 100


def test_no_worlds_name_appears_in_python():
    worlds = run_project(REPOSITORY).content.records("world")
    names = [name for world in worlds for name in (world.id, world["display"]["name"])]
    for path in [*REPOSITORY.glob("validators/**/*.py"), *REPOSITORY.glob("engine/**/*.py")]:
        assert not [name for name in names if name in path.read_text(encoding="utf-8")], path


def test_a_passive_has_no_cards_to_freeze(game):
    game.append(WORLD, "onEndOfTurnPassive: {kind: »FreezeCards, amount: 1, duration: 2}\n")
    assert game.expect_one("inert-effect").severity == "warning"
