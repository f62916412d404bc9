"""Each of the Dive's faults, planted in the repository's content, gives exactly one diagnostic."""

import re

import pytest

from lorewright.packs.dive import PACK
from support import REPOSITORY, Folder

PACKS = ["dive"]
TUNING, STATS, CARDS, CATEGORIES, PADS, BIOMES, MODEL = (
    f"content/dive/{name}.yaml"
    for name in ("tuning", "stats", "cards", "categories", "pads", "biomes", "model")
)
BOSS = "Briar King, pads: [near, far, reserve]"
OWN = "camera.zoom: {type: number, value: 1, min: 1, max: 4, mode: live, blurb: Zoom.%s}\n"
FIRST = "dive.enabled:"
BLUEPRINT = "loot.blueprintValue:\n  type: integer\n  value: 25\n  min: 0\n  max: 1000\n  mode: live\n  blurb: What a blueprint counts for in the value of a haul.\n"

# fmt: off
FAULTS = [
    ("unread-stat", "`Wide Magnet` changes `magnetMul`", (STATS, "magnetMul: {base: 1, readByHost: true,", "magnetMul: {base: 1,"), (CARDS, "stat: magnetMul", "stat: »magnetMul")),
    ("unread-stat", "did you mean `critHeal`", (CARDS, "stat: critHeal", "stat: »critHeel")),
    ("unread-stat", "declare it", (CARDS, "stat: crit,", "stat: »luck,"), (CARDS, "stat: dashCdMul", "stat: luck")),
    ("contested-stat", "`maxhp`", (STATS, "whole: true, readByHost: true", "readByEngineAs: maxHealth, whole: true"), (STATS, "crit: {base: 0, readByEngineAs: ", "crit: {base: 9, readByEngineAs: »")),
    ("idle-effect", "always 0", (CARDS, "AddStat, stat: crit, amount: 25", "MultiplyStat, stat: crit, factor: »1.25")),
    ("idle-effect", "rounded away", (CARDS, "amount: 25", "amount: »0.25")),
    ("idle-effect", "since the stat is whole", (CARDS, "AddStat, stat: safeSlots, amount: 1", "MultiplyStat, stat: safeSlots, factor: »1.2")),
    ("idle-effect", "at its least", (STATS, "safeSlots: {base: 1", "safeSlots: {base: 0"), (CARDS, "amount: 1}", "amount: »-1}")),
    ("idle-effect", "adds 0", (CARDS, "amount: 25", "amount: »0")),
    ("idle-effect", "by 1", (CARDS, "factor: 1.4", "factor: »1")),
    ("ruinous-card", "from 100 to 0", (CARDS, "maxhp, factor: 1.2", "maxhp, factor: »0")),
    ("ruinous-card", "from 100 to -20", (CARDS, "{kind: Heal}", "{kind: Heal}, {kind: AddStat, stat: maxhp, amount: -60}, {kind: AddStat, stat: maxhp, amount: »-60}")),
    ("ruinous-card", "after 1 descent", (CARDS, "amount: 0.10", "amount: »-3")),
    ("ruinous-card", "after 4 descents", (CARDS, "amount: 0.10", "amount: »-0.5")),
    ("unread-tunable", "`camera.zoom`", (TUNING, FIRST, "»" + OWN % "" + FIRST)),
    ("bad-tunable", "a number from 0 to 2, not `2.5`", (TUNING, "value: 0.25", "value: »2.5")),
    ("bad-tunable", "a whole number", (TUNING, "value: 3", "value: »2.5")),
    ("bad-tunable", "true or false", (TUNING, "value: true", "value: »1")),
    ("bad-tunable", "a number from 0 to 1", (TUNING, "max: 1\n", "max: »100\n")),
    ("bad-tunable", "write `integer`", (TUNING, "type: integer", "type: »number")),
    ("incomplete-dive", "did you mean `map.roundTime`", (TUNING, "map.roundTime:", "»map.roundtime:")),
    ("incomplete-dive", "`loot.blueprintValue`", (TUNING, BLUEPRINT, ""), (TUNING, FIRST, "»" + FIRST)),
    ("incomplete-dive", "full health", (STATS, "maxhp: {base: 100, readByEngineAs: maxHealth", "»maxhp: {base: 100")),
    ("empty-category", "`luck`", (CATEGORIES, "greed:", "»luck: {name: Luck}\ngreed:")),
    ("empty-category", "`luck`", (CATEGORIES, "body:", "»luck: {name: Luck}\nbody:")),
    ("missing-heal", "`body`", (CARDS, "{kind: Heal}", "{kind: AddStat, stat: maxhp, amount: 5}"), (TUNING, "value: 0.40", "value: »0.40")),
    ("missing-heal", "`body`", (CARDS, "category: body", "category: edge"), (TUNING, "value: 0.40", "value: »0.40")),
    ("no-way-to-bank", "floor 5 of `thornwood` has no way to bank, as it has no pad", (BIOMES, BOSS, "Briar King, pads: »[]")),
    ("no-way-to-bank", "once its pads have shut", (BIOMES, "Tollman, pads: [far, reserve]", "Tollman, pads: »[near, far]")),
    ("no-way-to-bank", "14 floors", (PADS, "reserve: true", "»closesAt: 1")),

    ("schema", "`blurb`", (TUNING, FIRST, "camera.zoom: »{type: boolean, value: true, mode: live}\n" + FIRST)),
    ("schema", "did you mean `re-roll`", (TUNING, "mode: re-roll", "mode: »reroll")),
    ("schema", "no range", (TUNING, "dive.depthBonusPerFloor:", "»dive.depthBonusPerFloor:"), (TUNING, "  max: 2\n", "")),
    ("schema", "more than `max`", (TUNING, "min: 30", "min: »3000")),
    ("schema", "at least 1", (STATS, "base: 100", "base: »0")),
    ("schema", "does not say when", (PADS, "near: {name: The near pad, closesAt: 0.5,", "»near: {name: The near pad,")),
    ("schema", "never shuts", (PADS, "reserve: true", "reserve: true, »closesAt: 1")),
    ("schema", "did you mean `Heal`", (CARDS, "kind: Heal", "kind: »Hael")),
    ("schema", "more than `max`", (MODEL, "gold: {min: 4,", "gold: {min: »40,")),
    ("schema", "did you mean `chance`", (MODEL, "chance: 0.6", "»chanse: 0.6")),
    ("schema", "`potionHeals`", (MODEL, "potionHeals: 25\n", ""), (MODEL, "id: the-dive", "»id: the-dive")),
    ("schema", "built in", (MODEL, "bold:", "»random:")),
    ("unknown-reference", "did you mean `reserve`", (BIOMES, BOSS, "Briar King, pads: [»reserv]")),
    ("unknown-reference", "did you mean `body`", (CARDS, "category: body", "category: »bdoy")),
    ("unknown-reference", "did you mean `crit`", (MODEL, "  crit:", "  »crti:")),
]
LOOK_ALIKES = [
    [(CARDS, "stat: magnetMul", "stat: crit")],
    [(CARDS, "maxhp, factor: 1.2", "maxhp, factor: 0.01"), (CARDS, "amount: 0.10", "amount: -0.49"), (CARDS, "factor: 0.8", "factor: 0")],
    [(TUNING, FIRST, OWN % ", readByHost: true" + FIRST)],
    [(STATS, "crit:", "unused: {base: 1}\ncrit:")],
    [(CARDS, "category: body", "category: edge"), (TUNING, "value: 0.40", "value: 0")],
    [(BIOMES, "[near, far, reserve], clock: false", "[near], clock: false")],
    [(BIOMES, "guardian: the " + BOSS, "pads: []")],
    [(TUNING, "type: number\n  value: 180", "type: integer\n  value: 180.0")],
]
# fmt: on


@pytest.mark.requirement("DIVE-14", "DIVE-16", "DIVE-17")
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]}: {fault[1]}")
def test_a_planted_fault_gives_exactly_its_diagnostic(content, fault):
    rule, phrase, *edits = fault
    for edit in edits:
        content.edit(*edit)
    content.expect_one(rule, phrase)


@pytest.mark.parametrize("edits", LOOK_ALIKES)
def test_what_only_looks_like_a_fault_passes(content, edits):
    for edit in edits:
        content.edit(*edit)
    assert content.rules() == []


def test_every_rule_has_a_planted_fault():
    assert {rule.name for rule in PACK.rules} <= {fault[0] for fault in FAULTS}


@pytest.mark.parametrize("file", [TUNING, STATS, CARDS, CATEGORIES, PADS, BIOMES])
def test_a_file_that_does_not_parse_is_the_only_fault(content, file):
    assert content.append(file, "oops: [\n").rules() == ["yaml-syntax"]


def test_a_project_that_has_no_dive_yet_passes(units):
    units.append("lorewright.yaml", "packs: [dive]\n").write("units/a.yaml", "name: A")
    assert units.rules() == []


@pytest.mark.requirement("DIVE-16", "CF-103")
def test_the_plan_as_written_has_exactly_five_unread_stats():
    found = Folder(REPOSITORY / "tests/fixtures/dive-plan").check()
    assert [(each.rule, re.findall("`(.*?)`", each.message)[1]) for each in found] == [
        ("unread-stat", stat)
        for stat in ("critHeal", "dashCdMul", "atkSpeedMul", "safeSlots", "magnetMul")
    ]
