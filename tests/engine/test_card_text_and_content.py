import pytest

from card_positions import HEAL, HURT, changes
from card_tables import (
    EFFECT_FIELDS,
    Table,
    game_of,
    hazard,
    names,
    player,
    shipped,
    steps,
)
from lorewright_engine.cards import CardGame
from lorewright_engine.cards.effects import EFFECTS
from lorewright_engine.cards.text import present_values, rules_text


class TestText:
    def test_the_engine_knows_exactly_the_kinds_of_the_schema(self):
        assert sorted(EFFECTS) == sorted(EFFECT_FIELDS)

    @pytest.mark.parametrize("kind", EFFECT_FIELDS)
    def test_every_kind_reads_as_text(self, kind):
        samples = {
            "steps": [HEAL, HURT],
            "branches": [HEAL, HURT],
            "then": HEAL,
            "bonus": {"tag": "Slow", "amount": 2},
            "per": {"kind": "KeywordInHand", "keyword": "Spore"},
            "keyword": "Denial",
            "template": "Crate" if kind == "AddWorldCardToDeck" else "Idle",
            "setId": "pool",
            "setName": "the shelf",
        }
        fields = EFFECT_FIELDS[kind]
        effect = {name: samples.get(name, f.get("const", 2)) for name, f in fields.items()}
        options = {name: field["enum"] for name, field in fields.items() if "enum" in field}
        effect |= {name: values[0] for name, values in options.items()}
        for change in [{}, *({name: v} for name, values in options.items() for v in values)]:
            if change.get("dest", "").startswith("world"):
                change["template"] = "Crate"
            cards = {"P": player(effect | change), "H": hazard(onDraw=steps(effect | change))}
            world = game_of(cards, pools={"pool": ["Idle"]}, threat="Zombie").world
            for name in cards:
                (line,) = rules_text(world, world.templates[name])
                assert line.rpartition(":")[2].strip()
                assert "{" not in line

    @pytest.mark.requirement("REQ-MALL-6")
    def test_scaled_progress_says_what_it_counts(self):
        world = game_of().world
        expected = "deal 1 progress, +1 per Spore in hand"
        assert rules_text(world, world.templates["Bloom"]) == [expected]


class TestShippedContent:
    def table(self, world_id, hand, **zones):
        return Table(hand, game=CardGame(shipped(), world_id), **zones)

    def cost(self, name):
        return shipped().record("card", name)["cost"]

    def rate(self, name):
        return shipped().record("keyword", name)["tax"]["costPer"]

    def destinys_denial(self):
        written = dict(
            k.partition(":")[::2] for k in shipped().record("card", "Destiny")["keywords"]
        )
        return int(written["Denial"] or 1)

    @pytest.mark.requirement("REQ-MALL-1", "REQ-MALL-6", "REQ-MALL-8")
    def test_a_spore_is_played_to_prune_it(self):
        price = shipped().record("card", "Spore")["energyCost"]
        table = self.table("overgrown-mall", ["Spore", "Explore", "Spore"], energy=price)
        assert changes(table, table.playing("Spore")) == {"hand", "energy"}
        assert (table.hand, table.energy) == (["Explore", "Spore"], 0)
        assert table.seen("CardPlayed", "card") == ["Spore"]
        table.refuses(table.playing("Spore"))
        text = rules_text(table.game.world, table.card("Spore").template)
        assert text == ["play to prune (leaves the run)"]

    @pytest.mark.requirement("REQ-MALL-3", "REQ-MALL-4", "REQ-MALL-15")
    @pytest.mark.parametrize(("spores", "planters"), [(0, 0), (2, 0), (0, 2), (2, 1)])
    def test_bloom_counts_spores_on_player_and_world_cards(self, spores, planters):
        effect = shipped().record("card", "Bloom")["effect"]
        expected = effect["base"] + effect["amount"] * (spores + planters)
        hand = [
            "The Walker",
            "Explore",
            "Bloom",
            *["Spore"] * spores,
            *["Burst Planter"] * planters,
        ]
        table = self.table("overgrown-mall", hand, draw=["Spore"], discard=["Spore"], energy=9)
        assert present_values(table.state, table.card("Bloom")) == [f"{expected} progress"]
        assert table.play("Bloom", on="The Walker").progress_this_turn == expected

    @pytest.mark.requirement("REQ-W13-10", "REQ-W13-28")
    @pytest.mark.parametrize("carrier", ["Explore", "The Walker"])
    def test_anger_taxes_every_hazard_in_hand(self, carrier):
        table = self.table("questions", ["Door", "The Long Corridor", (carrier, {"Anger": 3})])
        assert self.rate("Anger") > 0
        assert table.costs() == [self.cost(n) + self.rate("Anger") for n in names(table.hazards())]

    @pytest.mark.requirement("REQ-W13-10", "REQ-W13-28")
    def test_denial_taxes_only_its_own_card(self):
        table = self.table("questions", [("The Walker", {"Denial": 3}), "Door"])
        assert self.rate("Denial") > 0
        taxed = self.cost("The Walker") + 3 * self.rate("Denial")
        assert table.costs() == [taxed, self.cost("Door")]

    @pytest.mark.requirement("REQ-W13-7", "REQ-W13-12", "REQ-W13-28")
    @pytest.mark.parametrize("count", [0, 1, 3])
    def test_denial_and_anger_stack_on_destiny(self, count):
        table = self.table("questions", ["Destiny", *[("The Walker", {"Anger": 2})] * count])
        taxes = self.destinys_denial() * self.rate("Denial") + count * self.rate("Anger")
        assert table.costs()[0] == self.cost("Destiny") + taxes

    @pytest.mark.requirement("REQ-W13-9", "REQ-W13-28", "CF-015")
    def test_denial_and_anger_decay_but_destiny_keeps_its_own(self):
        hand = [("The Walker", {"Denial": 2, "Anger": 2}), "Destiny"]
        table = self.table("questions", hand, draw=["Explore"] * 9)
        left = [table.end_turn().card("The Walker").applied for _ in range(2)]
        assert left == [{"Denial": 1, "Anger": 1}, {}]
        assert table.card("Destiny").value("Denial") == self.destinys_denial()

    @pytest.mark.requirement("REQ-W13-13")
    def test_clearing_destiny_exiles_and_does_not_win(self):
        amount = shipped().record("card", "Destiny")["onCleared"]["amount"]
        world = ["The Walker", *["The Long Corridor"] * (amount + 1)]
        table = self.table("questions", ["Destiny", "Explore"], world=world)
        table.state.progress = {1: table.costs()[0] - 1}
        table.play("Explore", on="Destiny")
        assert (table.world, table.status) == (["The Walker", "The Long Corridor"], "playing")
