"""The solver, against plain enumeration and through `prove`."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewright.packs.dungeon.solving.shapes import shapes
from lorewright.packs.dungeon.solving.solver import Solver
from random_levels import enumerate_plainly, random_level

chances = st.randoms(use_true_random=True)


def test_every_shape_is_listed_once():
    assert [len(set(map(frozenset, shapes(n)))) for n in range(2, 8)] == [2, 6, 19, 63, 216, 760]
    assert len(shapes(7)) == 760


def agrees(chance, size, orientations):
    record = random_level(chance, size, most_spells=1)
    verdict = Solver(record, 30_000).solve()
    plain = enumerate_plainly(record, 30_000, orientations)
    if plain is not None and verdict.is_complete:
        assert bool(verdict.solution) == plain
    assert verdict.is_complete or plain is None


@settings(max_examples=25)
@given(chances)
def test_three_rooms_agree_with_plain_enumeration_at_every_orientation(chance):
    agrees(chance, 3, (0, 90, 180, 270))


@settings(max_examples=6)
@given(chances)
def test_four_rooms_agree_with_plain_enumeration(chance):
    agrees(chance, 4, (0,))


def test_one_long_plan_does_not_overrun_the_budget():
    record = random_level(Random(0), 3)
    record["worlds"][0]["rooms"][2:] = [{"type": "E", "args": ["poison"]}] * 3
    record["worlds"][0]["heroes"] = [{"type": "Elf", "args": [3, []]}]
    verdict = Solver({"worlds": record["worlds"][:1]}, 2_000).solve()
    assert (verdict.is_complete, verdict.states < 2_100) == (False, True)


def test_the_same_budget_gives_the_same_account():
    record = random_level(Random("6/1"), 6)
    assert Solver(record, 500).solve()[1:] == Solver(record, 500).solve()[1:]


@pytest.fixture
def prove(folder):
    folder.write("lorewright.yaml", "version: 1\npacks: [dungeon]\n")

    def run(*lines, options=()):
        folder.write("levels/a.yaml", "\n".join(["id: a", *lines]) + "\n")
        done = folder.run("prove", "--format", "json", *options)
        report = json.loads(done.stdout)
        return done.returncode, report.get("claims", report), report.get("unavailable")

    return run


ROOMS = "rooms: A, Z, D(2), D(1)"
MIRROR = "mirrors: [{name: M', rooms: 'A, Z, 2*D(1)', heroes: Warrior(3)%s}]"
CASES = {
    "a walk": ("proved", "actions", ROOMS, "heroes: Warrior(3)"),
    "too much HP": ("refuted", "at most 3 HP", ROOMS, "heroes: Warrior(4)"),
    "a teleport": ("proved", "", ROOMS, "heroes: Warrior(6)", "spells: Teleport(3)"),
    "a distance": (
        "refuted",
        "none of its",
        ROOMS,
        "heroes: Warrior(3)",
        "constraints: ['dist(A, Z) = 2']",
    ),
    "a mirror": ("refuted", "of M'", ROOMS, "heroes: Warrior(3)", MIRROR % ""),
    "a mirror's spell": ("proved", "", ROOMS, "heroes: Warrior(3)", MIRROR % ", spells: Attack(1)"),
    "a pick": ("proved", "", "rooms: A, Z, choix(1, {D(1), D(3)})", "heroes: Warrior(3)"),
    "every pick": (
        "refuted",
        "any pick",
        "rooms: A, Z, choix(1, {D(1), D(2)})",
        "heroes: Warrior(3)",
    ),
    "a number": ("proved", "", "rooms: A, Z, D(choix(1, N))", "heroes: Warrior(7)"),
    "an endless set": ("unknown", "endless", "rooms: A, Z, O(choix(1, N))", "heroes: Warrior(7)"),
    "no gold": (
        "refuted",
        "too little",
        ROOMS,
        "heroes: Warrior(3)",
        "constraints: [Every hero dies holding gold]",
    ),
    "tenths": ("proved", "", "rooms: A, Z, D(0.7), D(0.2), D(0.1)", "heroes: Warrior(1)"),
    "fifths": ("proved", "", "rooms: A, Z, 5*D(0.2)", "heroes: Warrior(1)"),
    "meant to be": ("proved", "at most", ROOMS, "heroes: Warrior(4)", "unsolvable: true"),
    "not as meant": ("refuted", "actions", ROOMS, "heroes: Warrior(3)", "unsolvable: true"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_level_gets_its_verdict(prove, name):
    verdict, phrase, *lines = CASES[name]
    status, (claim,), _ = prove(*lines)
    assert (claim["verdict"], status) == (verdict, int(verdict == "refuted"))
    assert phrase in claim["reason"]


def test_a_witness_replays_to_a_win_and_each_bonus_is_a_claim(prove, folder):
    bonuses = "bonuses: ['dist(A, Z) = 1', 'dist(A, Z) = 2']"
    _, claims, _ = prove("rooms: A, Z, D(3)", "heroes: Warrior(3)", bonuses)
    assert [each["verdict"] for each in claims] == ["proved", "refuted", "proved"]
    assert folder.run("replay", claims[0]["witnessFile"]).stdout.endswith("The game is won.\n")


def test_a_small_budget_says_unknown_and_how_far_it_got(prove):
    lines = "rooms: A, Z, D(1), E(ice), E(fire)", "heroes: Warrior(8)"
    status, (claim,), _ = prove(*lines, options=("--budget", "2000", "--strict"))
    assert (status, claim["verdict"]) == (1, "unknown")
    assert "of 63 shapes" in claim["reason"]


def test_a_spare_spell_and_a_wrong_solution_are_warned_of(prove):
    lines = ROOMS, "heroes: Warrior(3)", "spells: Attack(1)", "solution: {layout: ['A Z D:0 D:1']}"
    status, (claim,), _ = prove(*lines)
    assert (status, claim["verdict"]) == (0, "proved")
    assert (
        claim["warning"]
        == "its own solution scores `loss`; it can be won with a spell left unused: Attack(1)"
    )
    assert prove(*lines, options=["--strict"])[0] == 1


def test_the_authors_solution_is_tried_first(prove):
    solution = "solution: {layout: ['Z D:1 D:0 A'], orientation: 90}"
    _, (claim,), _ = prove(ROOMS, "heroes: Warrior(3)", solution, options=("--budget", "1"))
    assert claim["witness"]["actions"][0] == {"kind": "Orient", "degrees": 90}


def test_an_unavailable_level_is_listed_and_makes_no_claim(prove):
    status, claims, (listed,) = prove(
        "rooms: A, Z, C(1)", "heroes: Warrior(3)", options=["--strict"]
    )
    assert (status, claims, listed["id"]) == (0, [], "a")
    assert "C" in listed["reason"]


def test_endless_damage_gives_a_witness_that_is_json_and_replays(prove, folder):
    _, (claim,), _ = prove("rooms: A, Z, D(inf)", "heroes: Warrior(3)")
    replayed = folder.run("replay", claim["witnessFile"])
    assert (replayed.returncode, "loses inf HP" in replayed.stdout) == (0, True)
