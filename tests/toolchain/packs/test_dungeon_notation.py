"""The notation of levels, from what is written to what the engine loads."""

import json
import unicodedata

import pytest

from lorewright.packs.dungeon.expanding import Reading
from lorewright_engine.dungeon.loading import load_level
from lorewright_engine.dungeon.model import Parameter
from lorewright_engine.dungeon.rooms import ROOMS, RoomType

PROJECT = "version: 1\npacks: [dungeon]\ncontent: content\n"
MIRROR = {"rooms": "A, Z, D(3), D(4)", "heroes": "Warrior(1)"}


def record(**fields):
    reading = Reading({"id": "a", "rooms": "A, Z, D(1), D(2)", "heroes": "Warrior(1)", **fields})
    assert reading.problems == []
    return reading.record


def pieces(section, text, picks=None, **fields):
    written = f"A, Z, {text}" if section == "rooms" else text
    world = load_level(record(**{section: written}, **fields), picks or {}).worlds[0]
    return ", ".join(map(str, getattr(world, section))).removeprefix("A, Z, ")


@pytest.mark.requirement("NFR-9")
@pytest.mark.parametrize(
    ("section", "text", "meaning"),
    [
        ("rooms", "2*D(1)", "D(1), D(1)"),
        ("rooms", "2 D(1)", "D(1), D(1)"),
        ("rooms", "2xD(1)", "D(1), D(1)"),
        ("rooms", "2 x D (1).", "D(1), D(1)"),
        ("rooms", "2\u00a0\u00d7\u202fD(\u22122)", "D(-2), D(-2)"),
        ("rooms", "E(feu), T(2, Glace), O(0)", "E(fire), T(2, ice), O(0)"),
        ("rooms", "P(∞, n ↦ 2n + 1)", "P(inf, i -> 2i+1)"),
        ("rooms", "P(2, x -> 2x), P(1, i -> 3)", "P(2, i -> 2i), P(1, 3)"),
        ("rooms", "P(2, i -> 2(i - 1)), P(2, i -> 4 - i)", "P(2, i -> 2i-2), P(2, i -> -1i+4)"),
        ("heroes", "Elfe(4, [eau, feu]), elf(1, ∅)", "Elf(4, {fire, water}), Elf(1, {})"),
        ("heroes", unicodedata.normalize("NFD", "Mécanicien(2, {D : ∞})"), "Mechanic(2, {D:inf})"),
        ("heroes", "Princesse(3, {D:-2, Z:1})", "Princess(3, {D:-2, Z:1}, 1)"),
        ("spells", "Échange, Move(), Sélection(faux)", "Swap, Move, Selection(false)"),
    ],
)
def test_a_list_means_what_it_says(section, text, meaning):
    assert pieces(section, text) == meaning


@pytest.mark.parametrize(
    ("section", "text", "picks", "meaning"),
    [
        ("rooms", "D(choix(1, \u2115))", [7], "D(7)"),
        ("rooms", "2*choix(1, {D(1), O(2)})", [1], "O(2), O(2)"),
        ("rooms", "choix(2, liste(2*D(1), O(2)))", [0, 1], "D(1), D(1)"),
        ("rooms", "choix(1, {2*D(1), O(2)})", [0], "D(1), D(1)"),
        ("rooms", "choix(2, {D(1), O(2)}, order=true)", [1, 0], "O(2), D(1)"),
        ("rooms", "choix(1, N)*D(1)", [2], "D(1), D(1)"),
        ("heroes", "Elf(1, choix(2, {fire, ice, water}))", [0, 1], "Elf(1, {fire, ice})"),
        ("heroes", "Mechanic(1, choix(1, {{}, {D:1}}))", [1], "Mechanic(1, {D:1})"),
    ],
)
def test_an_inline_pick_is_named_and_filled_in(section, text, picks, meaning):
    assert pieces(section, text, {"pick1": picks}) == meaning


def test_a_variable_is_one_pick_wherever_it_is_used():
    variables = {"trap": "choix(1, {D(λ), O(λ)})", "λ": "choix(1, N)"}
    picks = {"trap": [1], "λ": [2]}
    assert pieces("rooms", "trap, λ*D(λ)", picks, variables=variables) == "O(2), D(2), D(2)"


def test_a_registered_type_needs_nothing_more(monkeypatch):
    monkeypatch.setitem(ROOMS, "Pit", RoomType([Parameter("depth", "count")]))
    assert pieces("rooms", "pit(3)") == "Pit(3)"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("dist(A, Z) ≤ 2", {"kind": "Distance", "op": "<=", "right": None, "offset": 2}),
        ("dist(A,Z) != dist(A, D(1)) - 1.", {"op": "!=", "offset": -1}),
        ("(M\u2019) dist(A, Z) = 1", {"kind": "Distance", "worlds": ["M'"]}),
        ("Some room is at distance 1 from both A and Z", {"kind": "Equidistant", "distance": 1}),
        ("some two D rooms are 2 apart.", {"kind": "DamagePair", "distance": 2}),
        ("(M, M') No hero goes below 0 HP", {"count": 0, "worlds": ["M", "M'"]}),
        ("Exactly one hero goes below 0 HP", {"kind": "BelowZero", "count": 1, "worlds": None}),
        ("Every hero dies holding gold", {"kind": "DiesWithGold", "amount": None}),
        ("Every hero dies holding exactly 2 gold", {"amount": 2}),
        ("Heroes die in reverse order", {"kind": "ReverseDeaths"}),
        ("M' is not solvable", {"kind": "Solvable", "is": False, "worlds": ["M'"]}),
        ("M and M' are solvable", {"is": True, "worlds": ["M", "M'"]}),
        ("dist(A, Z) = 2 or 3", {"kind": "Prose"}),
        ("dist(A, Z) = 2 * dist(A, D(1))", {"kind": "Prose"}),
        ("dist(A, choix(1, {choix(1, {Z})})) = 1", {"kind": "Prose"}),
        ("dist(A, Z) is even", {"kind": "Prose"}),
    ],
)
def test_a_bonus_is_read_and_leaves_the_level_available(text, meaning):
    level = record(bonuses=[text], mirrors=[MIRROR])
    assert level["bonuses"][0].items() >= {"text": text, **meaning}.items()
    assert level["unavailable"] == []


@pytest.mark.requirement("NFR-8")
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rooms": "A, Z, C(any; thing)"}, "room C"),
        ({"rooms": "A, Z, choix(2, {C, D(1)})"}, "room C"),
        ({"heroes": "Gunner(1, 1, 2)"}, "Gunner's duration"),
        ({"unlock": "Pay 3 points"}, "contract gating"),
        ({"spells": "∞*Sleep"}, "endless"),
        ({"rooms": "A, Z, D(x+1)", "variables": {"x": "choix(1, N)"}}, "x+1 is symbolic"),
        ({"rooms": "A, Z, D(x)", "variables": {"x": "the number of deaths"}}, "x is symbolic"),
        ({"rooms": "A, Z, D(choix(2, N))"}, "several values"),
        ({"rooms": "A, Z, P(1, i -> i*i)"}, "not constant or linear"),
        ({"heroes": "Princess(1, {E(fire): 1})"}, "{E(fire): 1}"),
        ({"constraints": ["Win by night"]}, "only prose: Win by night"),
        ({"constraints": ["Heroes die in revrse order"]}, "did you mean"),
        ({"constraints": ["dist(A, D) = 1"]}, "matches 2 rooms"),
    ],
)
def test_what_is_undefined_makes_the_level_unavailable(fields, reason):
    (found,) = record(**fields)["unavailable"]
    assert reason in found


def test_a_level_is_available_while_some_pick_is_defined():
    assert record(rooms="A, Z, choix(1, {C, D(1)})")["unavailable"] == []


def test_a_solution_is_given_in_positions_with_y_upwards():
    solution = {"layout": ["D D:1 .", "A . Z"], "casts": [{"after": 1, "spell": 0, "room": "Z"}]}
    assert record(solution=solution)["solution"] == {
        "picks": {},
        "layout": {"D:0": [0, 1], "D:1": [1, 1], "A:0": [0, 0], "Z:0": [2, 0]},
        "orientation": 0,
        "main": "A:0",
        "casts": [{"after": 1, "spell": 0, "room": "Z:0", "world": "M"}],
    }


@pytest.mark.requirement("NFR-9")
@pytest.mark.parametrize(
    ("fields", "phrase"),
    [
        ({"heroes": "»Warior(1)"}, "did you mean `Warrior`"),
        ({"heroes": "»Guerier(1)"}, "did you mean `Warrior`"),
        ({"heroes": "Gunner(1, 0), Gunner(»0, 1)"}, "above 0"),
        ({"heroes": "Gunner(1, 0), »Warrior(0)"}, "above 0"),
        ({"heroes": "»Elf(1)"}, "needs its elements"),
        ({"heroes": "»Attack(1)"}, "that is a spell"),
        ({"heroes": "Mechanic(1, {D: 1, »D: 2})"}, "twice"),
        ({"rooms": "A, Z, »d(1)"}, "did you mean `D`"),
        ({"rooms": "A, Z, »D(1,5)"}, "takes 1 argument, not 2"),
        ({"rooms": "A, Z, E(»fier)"}, "did you mean `fire`"),
        ({"rooms": "A, Z, »0*D(1)"}, "1 or more"),
        ({"rooms": "A, Z, »D(1)*2"}, "count comes first"),
        ({"rooms": "A »Z"}, "expected a comma"),
        ({"rooms": "A, Z, »D(1"}, "never closed"),
        ({"rooms": "A, Z, D(»x)"}, "declare it"),
        ({"rooms": "A, Z, D(»9999999)"}, "at most"),
        ({"rooms": "A, Z, D(»chiox(1, N))"}, "did you mean `choix`"),
        ({"rooms": "A, Z, »choix(1, N)"}, "picks a number"),
        ({"rooms": "A, Z, »x", "variables": {"x": "choix(1, {Swap})"}}, "options of `x`"),
        ({"variables": {"x": "choix(1, {»x})"}}, "rests on itself"),
        ({"constraints": ["»dist(A) = 1"]}, "two rooms"),
        ({"constraints": ["(»M') Heroes die in reverse order"]}, "no world"),
    ],
)
def test_a_fault_points_at_its_words(folder, fields, phrase):
    level = {"id": "a", "rooms": "A, Z", "heroes": "Warrior(1)", **fields}
    folder.write("lorewright.yaml", PROJECT)
    folder.write("content/levels/a.json", json.dumps(level, ensure_ascii=False))
    folder.expect_one("bad-notation", phrase)


def test_deep_nesting_is_a_fault():
    level = {"id": "a", "rooms": "D(" * 2000 + ")" * 2000, "heroes": "Warrior(1)"}
    assert [each.message for each in Reading(level).problems] == [
        "this is nested more than 16 deep"
    ]
