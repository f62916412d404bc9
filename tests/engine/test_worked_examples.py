import pytest

from card_tables import STOCKED, Table, apply, do, gate, hazard, hit, player, scaled, strip


def test_partial_then_clear():
    table = Table(["Zombie", "Explore", "Baseball Bat"])
    table.play("Explore", on="Zombie")
    assert (table.progress_on("Zombie"), table.hp) == (1, 8)
    table.play("Baseball Bat", on="Zombie")
    assert table.seen("ProgressDealt", "total") == [5]
    assert (table.hand, table.hp, table.energy) == ([], 8, 1)
    assert table.discard == ["Baseball Bat", "Explore"]


def test_transform():
    table = Table(["Corpse", "Med Kit"], world=["Rubble", "Screams"], draw=["Sprint"] * 4, energy=1)
    table.end_turn()
    assert table.hand == ["Zombie", "Rubble", *["Sprint"] * 4]
    assert (table.world, table.discard, table.energy) == (["Screams"], ["Med Kit"], 2)


def test_reset_and_act_change():
    table = Table(
        ["Find Shotgun", "Barricade"],
        energy=1,
        world=["Rubble"],
        acts=[["Zombie"] * 3],
        draw=["Explore"] * 5,
    )
    table.play("Barricade", on="Find Shotgun", returnIds=[])
    assert table.progress_on("Find Shotgun") == 1
    table.end_turn()
    assert table.hand == ["Find Shotgun", "Rubble", "Zombie", *["Explore"] * 3]
    assert (table.progress, table.act_index, table.energy) == ({}, 1, 1)


def test_reshuffle():
    table = Table(
        world=["Rubble"], acts=[["Zombie"] * 3], draw=["Explore"] * 2, discard=["Panic"] * 3
    )
    table.end_turn()
    assert table.hand == ["Rubble", "Zombie", "Explore", "Explore", "Panic", "Panic"]
    assert (table.draw, table.discard) == (["Panic"], [])


def test_flood():
    table = Table(["Find Shotgun"] * 5, world=["Rubble"], draw=["Explore"] * 5).end_turn()
    assert table.hand == [*["Find Shotgun"] * 5, "Rubble"]
    assert (table.status, table.hp) == ("lost", 10)


def test_death_stops_hooks():
    table = Table(["Rubble", "Zombie", "Explore"], world=["Screams"], hp=1).end_turn()
    assert (table.status, table.hp, table.energy) == ("lost", 0, 0)
    assert (table.hand, table.world) == (["Rubble", "Zombie", "Explore"], ["Screams"])


def test_brace():
    table = Table(
        ["Gripping Talon", "Steady"], energy=1, world=["Find Fire Axe"] * 2, draw=["Explore"] * 4
    )
    table.play("Steady").discard_hazard("Gripping Talon").end_turn()
    assert table.hand == [*["Find Fire Axe"] * 2, *["Explore"] * 3]
    assert (table.brace, table.discard) == (0, ["Steady"])


def test_bloom():
    table = Table(["Something in the Atrium", "Burst Planter", "Bloom", "Spore"])
    table.play("Bloom", on="Something in the Atrium")
    assert table.seen("ProgressDealt", "amount") == [3]
    assert (table.hand, table.hp) == (["Burst Planter", "Spore"], 10)


@pytest.mark.parametrize(
    ("effect", "hp"), [(scaled("DamageScaled", 0, 1, "Spore"), 8), (do("None"), 10)]
)
def test_spore(effect, hp):
    spore = player(effect, cost=1, keywords=["Spore"], exhaust=True)
    table = Table(["Burst Planter", "Spore", "Spore"], {"Spore": spore}, energy=1).play("Spore")
    assert (table.energy, table.discard, table.hp) == (0, [], hp)
    table.refuses(table.playing("Spore"))


def test_sweep():
    table = Table(["Zombie", "Rubble", "Shelf Sweep"], energy=2).play("Shelf Sweep")
    assert (table.hand, table.progress_on("Zombie"), table.hp) == (["Zombie"], 2, 8)
    assert table.seen("HazardCleared", "card") == ["Rubble"]


def test_targets():
    table = Table(["Zombie", "Sprint"], energy=1)
    table.refuses(table.playing("Sprint", on="Zombie", choice=1))
    table.play("Sprint", choice=0)


def test_exit():
    table = Table(["The Walker"]).discard_hazard("The Walker")
    assert (table.hand, table.world) == ([], ["Door"])
    table = Table(["Door", "Explore", "Explore"])
    table.refuses(table.discarding("Door")).play("Explore", on="Door")
    assert (table.progress_on("Door"), table.status) == (2, "playing")
    table.play("Explore", on="Door")
    assert (table.seen("ProgressDealt", "total"), table.status) == ([4], "won")


@pytest.mark.parametrize("guard", [0, 3])
def test_stacked_taxes(guard):
    cards = {
        "Destiny": hazard(6, ["Denial:2"]),
        "A": hazard(4),
        "B": hazard(2),
        "Admit": player(strip("Denial")),
        "Calm": player(strip("Anger")),
    }
    table = Table(["Destiny", ("A", {"Anger": 2}), "B", "Admit", "Calm"], cards, guard=guard)
    assert table.costs() == [9, 5, 3]
    assert table.play("Admit").costs() == [9, 5, 3]
    assert table.play("Calm").costs() == [8, 4, 2]


def test_decay_and_recheck():
    cards = {
        "C": hazard(4, onDraw=apply("Denial", 2)),
        "Four": player(hit(4)),
        "Admit": player(strip("Denial")),
    }

    def drawn():
        draw = ["Four", "Admit", *STOCKED["draw"]]
        return Table([], cards, world=["C", *STOCKED["world"]], draw=draw).end_turn()

    table = drawn()
    assert [table.costs()[0], table.end_turn().costs()[0], table.end_turn().costs()[0]] == [6, 5, 4]
    table = drawn().play("Four", on="C")
    assert table.progress_on("C") == 4
    assert table.play("Admit").seen("HazardCleared", "card") == ["C"]
    assert "C" not in table.hand


def test_gate():
    cards = {"D": hazard(onEndOfTurn=gate("Denial", 2, do("Damage", 3)))}
    table = Table([("D", {"Denial": 2})], cards, **STOCKED).end_turn()
    assert (table.hp, table.card("D").value("Denial")) == (7, 1)
    assert table.end_turn().hp == 7
    table = Table([("D", {"Denial": 2})], cards, guard=1, **STOCKED).end_turn()
    assert (table.hp, table.guard) == (10, 0)
