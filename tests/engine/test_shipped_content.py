"""The example project's own worlds and levels, held to what the ledger says of them."""

from colorsys import rgb_to_hsv

import pytest

from card_tables import HOOKS, Table, shipped
from lorewright.api import walk
from lorewright.playing.catalogue import Catalogue
from lorewright.playing.proving import prove
from lorewright.playing.workers import Workers
from lorewright_engine.cards import CardGame
from support import REPOSITORY

MALL, QUESTIONS = "overgrown-mall", "questions"
NOTHING = {"kind": "None"}
GAIN_SPORE = {"kind": "GainCard", "template": "Spore"}


def world(name):
    return shipped().record("world", name)


def card(name):
    return shipped().record("card", name)


def cards_of(name):
    return {k: v for k, v in shipped().records("card").items() if v.get("worldId") == name}


def acts(name):
    """For each act, how many it has of each card."""
    listed = world(name)["deckComposition"]["acts"]
    return [{each["templateId"]: each["count"] for each in act["cards"]} for act in listed]


def effects(value, *kinds):
    found = (part for _, part in walk(value) if isinstance(part, dict))
    return [part for part in found if part.get("kind") in kinds]


def gifts(value):
    return {each["template"] for each in effects(value, "GainCard", "AddPlayerCardToTop")}


def applied(name):
    return {each["keyword"] for each in effects(card(name), "ApplyKeyword")}


def table(name, hand, **zones):
    return Table(hand, game=CardGame(shipped(), name), **zones)


@pytest.mark.requirement("REQ-MALL-11", "REQ-MALL-14", "REQ-MALL-27")
@pytest.mark.requirement("REQ-W13-1", "REQ-W13-2", "REQ-W13-3", "REQ-W13-21", "REQ-W13-27")
@pytest.mark.parametrize("name", [MALL, QUESTIONS])
def test_a_world_loads_with_three_acts_that_end_on_the_shared_walker(name):
    assert CardGame(shipped(), name).start(1)[0].status == "playing"
    assert world(name)["worldId"] == name
    assert [act.get("The Walker") for act in acts(name)] == [None, None, 1]
    assert list(acts(name)[2])[-1] == "The Walker"
    assert not {"The Walker", "Summon Door", "Door"} & cards_of(name).keys()
    assert not effects(cards_of(name), "SurviveWorld")
    for each in cards_of(name).values():
        assert each["kind"] == "player" or set(HOOKS) <= each.keys()
        assert gifts(each) <= shipped().records("card").keys()


@pytest.mark.requirement("REQ-W13-3")
def test_the_way_out_is_the_walker_and_then_the_door():
    assert table(QUESTIONS, ["The Walker"]).discard_hazard("The Walker").world == ["Door"]
    game = table(QUESTIONS, ["Door", "Explore", "Explore"])
    assert game.play("Explore", on="Door").play("Explore", on="Door").status == "won"


class TestTheMall:
    @pytest.mark.requirement("REQ-MALL-2", "REQ-MALL-3", "REQ-MALL-8")
    def test_a_spore_is_a_keyworded_dud_that_no_deck_starts_with(self):
        spore = {"energyCost": 1, "exhaust": True, "effect": NOTHING, "keywords": ["Spore"]}
        assert card("Spore").items() >= spore.items()
        assert (card("Machete")["keywords"], "Spore" in shipped().records("keyword")) == ([], True)
        for deck in shipped().records("deck").values():
            assert "Spore" not in [each["templateId"] for each in deck["cards"]]

    @pytest.mark.requirement("REQ-MALL-8", "REQ-MALL-9", "REQ-MALL-10")
    def test_hazards_give_spores_in_two_ways_and_nothing_gives_panic(self):
        ways = {
            (each["kind"], part["kind"])
            for each in cards_of(MALL).values()
            for _, part in walk(each)
            if isinstance(part, dict) and part.get("template") == "Spore"
        }
        assert ways == {("world", "GainCard"), ("world", "AddPlayerCardToTop")}
        assert "Panic" not in repr([cards_of(MALL), world(MALL)["deckComposition"]])

    @pytest.mark.requirement("REQ-MALL-12", "REQ-MALL-13")
    def test_each_hazard_has_its_acts_and_its_mark(self):
        names = [name for name, each in cards_of(MALL).items() if each["kind"] == "world"]
        assert {k: [n for n, act in enumerate(acts(MALL), 1) if k in act] for k in names} == {
            "Burst Planter": [1],
            "Pollen Haze": [1, 2],
            "Kudzu Curtain": [2],
            "Something in the Atrium": [2, 3],
            "Fountain Bloom": [3],
            "The Garden Center": [1, 2],
        }
        assert card("Burst Planter")["onDiscarded"] == GAIN_SPORE
        assert card("Pollen Haze")["onEndOfTurn"] == GAIN_SPORE
        assert not card("Kudzu Curtain")["discardable"]
        assert card("Something in the Atrium")["keywords"] == ["Creature"]
        assert card("The Garden Center")["keywords"] == ["Obstructed"]
        assert "Pruning Shears" in gifts(card("The Garden Center")["onCleared"])

    @pytest.mark.requirement("REQ-MALL-12", "REQ-MALL-13")
    def test_a_fountain_puts_a_spore_and_a_planter_in_the_next_hand(self):
        game = table(MALL, ["Fountain Bloom"], draw=["Explore"] * 9, world=["Kudzu Curtain"] * 3)
        assert {"Spore", "Burst Planter"} <= set(game.end_turn().hand)

    @pytest.mark.requirement("REQ-MALL-15")
    def test_the_garden_center_gives_four_tools(self):
        tools = {"Pruning Shears", "Machete", "Weed Killer", "Bloom"}
        assert gifts(card("The Garden Center")["onCleared"]) == tools
        game = table(MALL, ["Pruning Shears", "Spore"])
        game.play("Pruning Shears", destroyIds=[game.card("Spore").id])
        assert (game.hand, game.discard, game.energy) == ([], ["Pruning Shears"], 1)
        game = table(MALL, ["The Walker", "Something in the Atrium", *["Machete"] * 2], energy=2)
        for target, dealt in (("The Walker", 1), ("Something in the Atrium", 4)):
            assert game.play("Machete", on=target).seen("ProgressDealt", "amount") == [dealt]
        game = table(MALL, ["The Walker", "Kudzu Curtain", "Weed Killer"], energy=1)
        assert game.play("Weed Killer").seen("ProgressDealt", "amount") == [1, 1]
        assert game.discard == []

    @pytest.mark.requirement("REQ-MALL-16")
    def test_bloom_alone_scales_its_progress(self):
        cards = shipped().records("card")
        assert [name for name in cards if effects(cards[name], "DealProgressScaled")] == ["Bloom"]
        assert world(MALL)["signature"]["exclusive"] == ["DealProgressScaled"]

    @pytest.mark.requirement("REQ-MALL-19")
    def test_it_has_its_three_pictures_and_an_inset_for_each_card(self):
        insets = [each["insetKey"] for each in cards_of(MALL).values()]
        assert all(key.startswith("mall-inset-") for key in insets)
        assets = world(MALL)["assets"]
        keys = [*insets, world(MALL)["theme"]["backdrop"], assets["overlay"], assets["cardfront"]]
        drawn = {path.stem for path in (REPOSITORY / "content/worlds" / MALL).rglob("*.svg")}
        assert sorted(keys) == sorted(drawn)

    @pytest.mark.requirement("REQ-MALL-22", "REQ-MALL-23", "REQ-MALL-27")
    def test_it_has_a_display_entry_and_help_on_spores_and_bloom(self):
        assert world(MALL)["display"]["name"] == "Overgrown Mall"
        assert world(MALL)["display"]["story"]
        notes = {each["title"]: each["text"] for each in world(MALL)["help"]["notes"]}
        assert len(notes) <= 6
        assert "leaves the run" in notes["Spores"]
        assert "for each Spore" in notes["Bloom"]


class TestQuestions:
    @pytest.mark.requirement("REQ-W13-4", "REQ-W13-16")
    def test_the_first_act_does_no_damage_and_brings_no_keyword_and_no_brace(self):
        names = [*acts(QUESTIONS)[0]]
        cards = [card(name) for name in (*names, *gifts([card(name) for name in names]))]
        assert not effects(cards, "Damage", "DamageScaled", "ApplyKeyword", "Brace")
        assert {word for each in cards for word in each["keywords"]} == {"Slow", "Obstructed"}
        assert len(effects(cards, "ForceDestroy")) == 1

    @pytest.mark.requirement("REQ-W13-5", "REQ-W13-16")
    def test_the_last_words_are_on_a_card_that_only_leaves(self):
        last = card("I'm Outta Here")
        assert "I'm outta here" in last["flavor"]
        assert [last[hook] for hook in HOOKS if last[hook] != NOTHING] == [{"kind": "DestroySelf"}]
        assert "I'm Outta Here" in acts(QUESTIONS)[0]

    @pytest.mark.requirement("REQ-W13-6")
    def test_destiny_is_this_worlds_own_and_says_that_it_is_no_currency(self):
        assert "earn and spend" in cards_of(QUESTIONS)["Destiny"]["flavor"]

    @pytest.mark.requirement("REQ-W13-7")
    def test_its_verb_is_compound_and_no_other_worlds(self):
        verbs = {k: v["signature"]["verb"] for k, v in shipped().records("world").items()}
        assert [name for name in verbs if verbs[name] == "compound"] == [QUESTIONS]

    @pytest.mark.requirement("REQ-W13-10", "REQ-W13-11")
    def test_it_adds_two_keywords_with_a_tax_each(self):
        cards = cards_of(QUESTIONS)
        written = {word.partition(":")[0] for each in cards.values() for word in each["keywords"]}
        used = written.union(*map(applied, cards)) - {"Obstructed", "Slow", "Creature"}
        assert {name: shipped().record("keyword", name)["tax"] for name in used} == {
            "Denial": {"kind": "ClearCostPerSelfKeyword", "costPer": 1},
            "Anger": {"kind": "ClearCostPerKeywordCount", "costPer": 1},
        }

    @pytest.mark.requirement("REQ-W13-14", "REQ-W13-19")
    @pytest.mark.parametrize(
        ("hazard", "tool", "keyword", "choices"),
        [
            ("One Saved Message", "Say It Out Loud", "Denial", {"on": "The Walker"}),
            ("The Box in the Garage", "A Long Breath", "Anger", {}),
        ],
    )
    def test_an_obstructed_hazard_gives_a_card_that_strips(self, hazard, tool, keyword, choices):
        assert (card(hazard)["keywords"], gifts(card(hazard)["onCleared"])) == (
            ["Obstructed"],
            {tool},
        )
        game = table(QUESTIONS, [("The Walker", {keyword: 2}), tool], draw=["Explore"])
        assert game.play(tool, **choices).card("The Walker").applied == {}

    @pytest.mark.requirement("REQ-MALL-15", "REQ-W13-14")
    def test_no_reward_is_a_copy_of_one_of_the_malls(self):
        ours, theirs = (
            [each["effect"] for each in cards_of(name).values() if each["kind"] == "player"]
            for name in (QUESTIONS, MALL)
        )
        assert len(ours) >= 4
        assert not [each for each in ours if each in theirs]

    @pytest.mark.requirement("REQ-W13-15")
    def test_at_most_one_card_freezes_or_thaws(self):
        cards = cards_of(QUESTIONS).values()
        assert sum(bool(effects(each, "FreezeCards", "ThawCards")) for each in cards) <= 1

    @pytest.mark.requirement("REQ-W13-17")
    def test_the_second_act_brings_denial_and_a_hazard_that_comes_back(self):
        assert all(applied(name) == {"Denial"} for name in acts(QUESTIONS)[1])
        late = "He's Just Running Late"
        assert late in acts(QUESTIONS)[1]
        game = table(QUESTIONS, [late], draw=["Explore"] * 6, world=["The Long Corridor"] * 2)
        held = game.card(late).id
        assert game.end_turn().hand[:2] == [late, "The Long Corridor"]
        assert game.card(late).id != held
        assert not effects(cards_of(QUESTIONS), "ReturnWorldCards")

    @pytest.mark.requirement("REQ-W13-18")
    def test_the_third_act_brings_anger_destiny_and_a_sweep(self):
        *angry, destiny, _ = acts(QUESTIONS)[2]
        assert (destiny, [applied(name) for name in angry]) == ("Destiny", [{"Anger"}] * 3)
        assert "Why" in gifts([card(name) for name in angry])
        assert effects(card("Why"), "DealProgressAll")

    @pytest.mark.requirement("REQ-W13-20")
    def test_the_first_act_is_the_lightest(self):
        first, second, third = (sum(act.values()) for act in acts(QUESTIONS))
        assert first < min(second, third)

    @pytest.mark.requirement("REQ-W13-22")
    def test_its_hue_grows_more_saturated_with_each_act(self):
        theme = world(QUESTIONS)["theme"]
        assert theme.keys() >= {"intrusionHue", "realityPalette", "frameStyle", "backdrop"}
        first, second, third = (
            rgb_to_hsv(*bytes.fromhex(hue[1:]))[1] for hue in theme["intrusionHue"]
        )
        assert first < 0.2 < second < 0.8 < third

    @pytest.mark.requirement("REQ-W13-24")
    def test_its_help_gives_the_rules_and_not_the_metaphor(self):
        assert world(QUESTIONS)["display"].keys() >= {"name", "story"}
        said = repr(world(QUESTIONS)["help"]["notes"]).lower()
        assert all(word in said for word in ("denial", "anger", "destiny"))
        assert not any(word in said for word in ("grie", "mourn", "stage", "death"))

    @pytest.mark.requirement("REQ-W13-30")
    def test_its_notice_names_the_subject_and_where_to_find_help(self):
        notice = shipped().record("notice", "support")
        assert QUESTIONS in notice["worlds"]
        assert all(word in notice["body"] for word in ("grief", "death", "parent"))
        sites = [each["url"].removeprefix("https://") for each in notice["links"]]
        assert sites == ["findahelpline.com", "988lifeline.org", "988.ca"]
        assert "emergency" in notice["footer"]


@pytest.mark.requirement("NFR-2", "NFR-5")
def test_each_level_is_won_by_a_replay_unless_it_is_meant_to_be_unsolvable(tmp_path):
    levels = shipped().records("level")
    names = [name for name in levels if not levels[name]["unavailable"]]
    assert levels.keys() - names == {"the-sealed-chamber"}
    catalogue = Catalogue(shipped())
    subjects = [catalogue.subjects(f"level:{name}")[0] for name in names]
    settled = list(prove(Workers(catalogue, 1), subjects, 300_000, tmp_path))
    assert {each.verdict for each in settled} == {"proved"}
    won = {each.witness["record"] for each in settled if each.witness}
    assert won == {f"level:{name}" for name in names if name != "the-moat"}
