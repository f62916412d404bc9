"""`unique`, `exclusive`, `acyclic`, `reachable` and `compare`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lorewright import graphs
from support import REPOSITORY

MANUAL = (REPOSITORY / "docs/own-rules.md").read_text(encoding="utf-8")
*EXAMPLES, RESTATED = re.findall(r"^```yaml\nrules:\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)[
    2:
]
KINDS = """\
version: 1
kinds:
  unit: {files: units.yaml, id: id, refs: {$.drops: item}}
  item: {files: items.yaml, id: id}
  tech: {files: techs.yaml, id: id, refs: {$.requires: tech}}
  room: {files: rooms.yaml, id: id, refs: {$.exits: room, $.view: room}}
rules:
"""
GAME = {
    "units.yaml": """\
- {id: rat, name: Big Rat, faction: wild, hotkey: r, hp: 2, maxHp: 2, drops: [bone]}
- {id: imp, name: Imp, faction: hell, hotkey: r, hp: 3, drops: [bone, horn, horn]}
- {id: bat, name: Bat, faction: wild, hotkey: b, hp: 1, maxHp: 4.5, drops: []}
""",
    "items.yaml": "- {id: bone}\n- {id: horn, relic: true}\n",
    "techs.yaml": """\
- {id: fire, era: 1, requires: []}
- {id: pots, era: 2, requires: [fire]}
- {id: iron, era: 3, requires: [fire, pots]}
""",
    "rooms.yaml": """\
- {id: cell, exits: [pit]}
- {id: gate, exits: [hall], view: cell}
- {id: hall, exits: [gate, cell]}
- {id: pit, exits: [cell]}
""",
}


@pytest.fixture
def game(folder):
    return folder.write_all({**GAME, "lorewright.yaml": KINDS + "".join(EXAMPLES)})


@pytest.mark.parametrize(
    ("rule", "file", "old", "new", "phrase"),
    [
        ("shared-name", "units", "name: Bat", "name: »big  RAT", "`big  RAT` is used twice"),
        ("hotkey-clash", "units", "hotkey: b", "hotkey: »r", "`wild` with `r`"),
        ("shared-relic", "units", "drops: []", "drops: [»horn]", "`horn` belongs to `imp`"),
        ("tech-loop", "techs", "era: 1, requires: []", "requires: [»fire]", "`fire` -> `fire`"),
        ("lost-room", "rooms", "- {id: pit", "- {id: »loft}\n- {id: pit", "to `loft`"),
        ("overhealed", "units", "hp: 1,", "hp: »5,", "`5` must be at most `4.5`"),
        ("overhealed", "units", "hp: 1,", "hp: »lots,", "cannot be compared"),
        ("overhealed", "units", "hp: 1,", "hp: »true,", "cannot be compared"),
        ("early-tech", "techs", "era: 3", "era: »2", "must be more than `2`"),
    ],
)
def test_the_manuals_rules_pass_and_fail(game, rule, file, old, new, phrase):
    game.expect()
    game.edit(f"{file}.yaml", old, new).expect_one(rule, phrase)


def test_a_cycle_is_one_diagnostic_that_shows_its_links(game):
    game.edit("techs.yaml", "era: 1, requires: []", "requires: [iron]")
    found = game.edit("techs.yaml", "[fire, pots]", "[»fire, pots]").expect_one(
        "tech-loop", "`fire` -> `iron` -> `fire`"
    )
    assert found.related[0][0].line == 1


def test_only_the_first_of_the_lost_is_reported(game):
    game.edit("rooms.yaml", "[gate, cell]", "[gate]").edit("rooms.yaml", "id: cell", "id: »cell")
    assert game.expect_one("lost-room", "1 other").severity == "warning"
    game.edit("lorewright.yaml", ", through: $.exits", "")
    assert game.rules() == []


def test_nothing_is_lost_behind_a_broken_reference(game):
    game.edit("rooms.yaml", "[gate, cell]", "[gate, »cel]").expect("unknown-reference")


def test_a_misspelt_root_is_an_error(game):
    game.edit("lorewright.yaml", "[gate]", "[»gaet]").expect_one("unknown-reference", "`gate`")


def test_a_misspelt_selector_is_warned_of(game):
    found = game.edit("lorewright.yaml", "$.maxHp", "»$.maxHP").expect_one("overhealed", "`maxHp`")
    assert found.severity == "warning"


LOCAL = "{$..goto: {local: '$.steps[*].name'}}"


@pytest.mark.parametrize(
    ("form", "refs", "records"),
    [
        ("select: $.n, unique: true", "{}", "[{id: a, n: 1}, {id: b, n: »'1'}, {id: c, n: true}]"),
        (
            "select: $.n, unique: true",
            "{}",
            "[{id: a, n: [x, null, '']}, {id: b, n: [null, '', »x]}]",
        ),
        (
            "select: $.n, unique: true",
            "{}",
            "[{id: a, n: {x: 1, y: 2}}, {id: b, n: »{y: 2, x: 1.0}}]",
        ),
        ("select: $.n, unique: {within: record}", "{}", "[{id: a, n: [x]}, {id: b, n: [x, »x]}]"),
        (
            "select: [follow: unit, $.*.n], unique: true",
            "{$.to: unit}",
            "[{id: a, to: c, n: 1}, {id: b, to: [c, d]}, {id: c, n: 1}, {id: d, n: »1}]",
        ),
        ("select: $.n, exclusive: true", "{}", "[{id: a, n: [x, x]}, {id: b, n: [y, »x]}]"),
        (
            "when: $.boss, select: {reach: unit}, exclusive: true",
            "{$.to: unit}",
            "[{id: a, boss: 1, to: x}, {id: b, boss: 1, to: »x}, {id: x, to: y}, {id: y}]",
        ),
        (
            "select: $.n, exclusive: {claims: $.own}",
            "{}",
            "[{id: a, n: [y, »x]}, {id: b, own: [x], n: [x, y]}]",
        ),
        ("select: $.to, acyclic: true", "{}", "[{id: 1, to: 2}, {id: 2, to: »1}, {id: 3, to: 2}]"),
        ("acyclic: true", "{$.to: {to: unit, keys: true}}", "[{id: a, to: {»a: 1}}]"),
        (
            "acyclic: true",
            LOCAL,
            "[{id: a, steps: [{name: x, goto: y}, {name: y, if: {goto: »x}}, {name: z, goto: x}]}]",
        ),
        (
            "select: '$.steps[*]', reachable: {from: '$.steps[0]'}",
            LOCAL,
            "[{id: a, steps: [{name: x, goto: z}, »{name: y, goto: y}, {name: z}]}]",
        ),
        (
            "select: '$.steps[*]', reachable: {from: $.goto}",
            LOCAL,
            "[{id: a, goto: y, steps: [»{name: x, goto: y}, {name: y}]}]",
        ),
        (
            "reachable: {from: [find: {start: true}]}",
            "{$.to: unit}",
            "[{id: a}, {id: b, start: true, to: a}, {id: c}, {id: »d, to: c}]",
        ),
        (
            "reachable: {from: 'unit:a', through: {usedBy: {unit: $.to}}}",
            "{$.to: unit, $.by: unit}",
            "[{id: a}, {id: b, to: a}, {id: c, to: b}, {id: »d, by: a}]",
        ),
        (
            "compare: {field: $.a, equals: $.b}",
            "{}",
            "[{id: x, a: 1, b: 1.0}, {id: y, a: »[1], b: [2]}]",
        ),
        ("compare: {field: $.a, differsFrom: $.id}", "{}", "[{id: x, a: [y, »x]}]"),
        (
            "compare: {field: $.a, among: $.b}",
            "{}",
            "[{id: x, a: [1, »3], b: [1, 2]}, {id: y, a: 3}]",
        ),
        ("compare: {field: $.a, among: $.b}", "{}", "[{id: x, a: »1, b: []}]"),
        (
            "select: $.spans, compare: {field: $.a, below: $.b}",
            "{}",
            "[{id: x, spans: [{a: 2024-01-09, b: 2024-01-10}, {a: »2, b: 2}]}]",
        ),
        (
            "compare: {field: $.a, atLeast: $.b}",
            "{}",
            "[{id: x, a: 1, b: 1}, {id: y, a: »0, b: 1}]",
        ),
        ("select: {usedBy: unit}, count: {min: 1}", "{$.to: unit}", "[{id: a}, {id: »b, to: a}]"),
    ],
)
def test_each_form_reports_one_fault_among_look_alikes(units, form, refs, records):
    rule = f"rules: {{mine: {{kind: unit, message: m, {form}}}}}"
    units.append("lorewright.yaml", f"    id: id\n    refs: {refs}\n{rule}")
    units.write("units/a.yaml", records).expect("mine")


@pytest.mark.parametrize(
    ("form", "phrase"),
    [
        ("select: [all: unit, $.*.n], »exclusive: true", "several owners"),
        ("kind: unit, »exclusive: true", "what is exclusive"),
        ("kind: unit, »unique: true", "what is unique"),
        ("kind: unit, unique: {by: »name}", "did you mean `$.name`"),
        ("kind: unit, reachable: {from: [»a, $.b]}", "mixes"),
        ("select: {all: unit}, reachable: {from: »$.b}", "no record to start from"),
        ("kind: unit, compare: »{field: $.a}", "`atMost`"),
        ("kind: unit, compare: {field: $.a, »atmost: $.b}", "did you mean `atMost`"),
        ("kind: unit, acyclic: true, »at: $.a", "only with `count`"),
        ("kind: unit, select: {usedBy: {»uint: $.a}}, count: 0", "did you mean `unit`"),
    ],
)
def test_a_rule_that_could_never_work_is_refused(units, form, phrase):
    units.append("lorewright.yaml", f"rules: {{mine: {{message: m, {form}}}}}")
    units.write("units/a.yaml", "a: 1").expect_one("project-file", phrase)


@pytest.mark.parametrize(
    "form",
    ["kind: any, select: $.n", "kind: [item, unit], select: $.n", "select: [all: any, $.*.n]"],
)
def test_a_rule_may_span_kinds_that_share_ids(folder, form):
    kinds = "kinds: {any: {files: a.yaml, id: id, kindFrom: is}}"
    rule = f"rules: {{mine: {{message: m, unique: true, {form}}}}}"
    folder.write("lorewright.yaml", f"version: 1\n{kinds}\n{rule}")
    folder.write("a.yaml", "[{is: item, id: a, n: 1}, {is: unit, id: a, n: »1}]").expect("mine")


@given(st.lists(st.sets(st.integers(0, 6), max_size=3), max_size=7))
def test_the_graph_walks_agree_with_a_plain_closure(rows):
    graph = {node: row & set(range(len(rows))) for node, row in enumerate(rows)}
    leads = {node: set(row) for node, row in graph.items()}
    for _ in graph:
        leads = {node: row.union(*(leads[each] for each in row)) for node, row in leads.items()}
    knots = {min(b for b in leads[a] if a in leads[b]) for a in graph if a in leads[a]}
    cycles = list(graphs.cycles(graph))
    assert sorted(cycle[0] for cycle in cycles) == sorted(knots)
    assert all(b in graph[a] for c in cycles for a, b in zip(c, c[1:] + c[:1], strict=True))
    groups = list(graphs.groups_by_head(graph))
    assert sorted(node for group in groups for node in group) == list(graph)
    assert all(set(rest) <= leads[head] for head, *rest in groups)
    assert not any(a[0] in leads[b[0]] for a in groups for b in groups if a is not b)


MALL, MALL_CARDS = (f"content/worlds/overgrown-mall/{name}.yaml" for name in ("world", "cards"))
OTHER, OTHER_CARDS = (f"content/worlds/questions/{name}.yaml" for name in ("world", "cards"))
SHARED = "content/shared/cards.yaml"
WALKER = "        - {templateId: The Walker, count: 1}\n"
FIRST_ACT = "The planters\n      cards:\n"
BITE = "onDiscarded: {kind: Damage, amount: 4}"
HEAL = "{kind: Heal, amount: 1}"
SCALED = "{kind: DealProgressScaled, base: 1, amount: 1, per: {kind: KeywordInHand, keyword: Slow}}"
ADDS = "onDiscarded: {kind: AddWorldCardToDeck, template: %s}"
UNUSED = f"cards:\n  Unused: {{kind: player, effect: {SCALED}}}\n"
# How many of the three rules' diagnostics there are, and the edits. Each run is slow, so most
# rows plant a fault for each rule.
PLANTED = [
    (0,),
    (
        0,
        (MALL, "The Walker", "The Wlaker"),
        (OTHER, WALKER, WALKER + "    - cards: [{templateId: Destiny}]\n"),
        (MALL_CARDS, BITE, BITE + "\n    extra: {template: The Walker}"),
        (MALL_CARDS, "{kind: DealProgress, base: 1, bonus: {tag: Creature, amount: 3}}", SCALED),
    ),
    (
        5,
        (MALL_CARDS, "    onDraw: {kind: None}\n", ""),
        (MALL, WALKER, WALKER.replace("1", "2")),
        (OTHER, WALKER, ""),
        (OTHER, "verb: compound", "verb: Prune  & Profit"),
        (OTHER_CARDS, HEAL, f"{{kind: Modal, branches: [{{kind: None}}, {SCALED}]}}"),
    ),
    (
        4,
        (SHARED, "    onDraw: {kind: None}\n", ""),
        (SHARED, "    onPartialClear: {kind: None}\n", ""),
        (MALL, WALKER, WALKER + "        - {templateId: Pollen Haze}\n"),
        (MALL, "threat: Something in the Atrium", "threat: The Walker"),
        (OTHER, "verb: compound", "verb: compound\n  exclusive: [DealProgressScaled]"),
    ),
    (
        3,
        (MALL, WALKER, ""),
        (MALL, FIRST_ACT, FIRST_ACT + WALKER),
        (OTHER_CARDS, "cards:\n", UNUSED),
        (OTHER_CARDS, "onDiscarded: {kind: Damage, amount: 5}", ADDS % "Pollen Haze"),
    ),
    (
        5,
        (MALL, WALKER, WALKER * 2),
        (MALL, FIRST_ACT, FIRST_ACT + WALKER),
        (MALL_CARDS, BITE, ADDS % "The Walker"),
        (OTHER, "\nrules:", f"\nonEndOfTurnPassive: {SCALED}\nrules:"),
        (SHARED, "{kind: Heal, amount: 2}", SCALED),
    ),
]


@pytest.mark.parametrize("planted", PLANTED, ids=range(len(PLANTED)))
def test_the_restated_card_rules_equal_the_packs(folder, planted):
    amount, *edits = planted
    folder.copy_content(["cards"]).append("lorewright.yaml", RESTATED)
    for edit in edits:
        folder.edit(*edit)
    found = [(each.rule, each.severity, each.record, each.location) for each in folder.check()]
    names = ("five-hooks", "one-walker", "exclusive-verb")
    packs = {(f"my-{rule}", *rest) for rule, *rest in found if rule in names}
    assert {each for each in found if each[0].startswith("my-")} == packs
    assert len(packs) == amount


def own_rule(folder, rule, file, text):
    kind = f"unit: {{files: {file}, id: id}}"
    project = f"version: 1\nkinds: {{{kind}}}\nrules:\n  own: {{kind: unit, message: m, {rule}}}"
    return folder.write_all({"lorewright.yaml": project, file: text})


@pytest.mark.parametrize(
    ("rule", "text", "phrase"),
    [
        ("compare: {field: $.a, atMost: $.b}", "x,»100,90\ny,9,10\nz,TBD,TBD", "at most `90`"),
        ("compare: {field: $.a, atMost: $.b}", "x,9,10\nz,»TBD,10", "cannot be compared"),
        ("compare: {field: $.a, below: 4}", "x,3,\ny,»4,", "less than `4`"),
        ("compare: {field: $.a, among: {value: [p, q]}}", "x,p,\ny,»r,", "`p` or `q`"),
        ("compare: {field: $.a, equals: true}", "x,true,\ny,»false,", "the same as"),
        ("select: $.a, total: {max: 500}", "x,100,\ny,»TBD,", "not a number"),
    ],
)
def test_numbers_in_a_column_of_text_and_constants(folder, rule, text, phrase):
    own_rule(folder, rule, "a.csv", f"id,a,b\n{text}").expect_one("own", phrase)


def test_a_column_of_text_keeps_its_decimal_commas(folder):
    text = "id;a;b\nx;9,5;10,5\ny;»1.200;900\nz;TBD;TBD"
    own_rule(folder, "compare: {field: $.a, atMost: $.b}", "a.csv", text).expect_one("own")


@pytest.mark.parametrize(
    ("rule", "reported", "phrase"),
    [
        ("when: »\"$[?@.rank == 'boss']\", count: 0", "own", "write `$.rank`"),
        ("select: »\"$[?@.rank != 'boss']\", count: {max: 9}", "own", "write `$.rank`"),
        ("when: »\"$[?$.rnak == 'boss']\", count: 0", "own", "did you mean `rank`"),
        ("select: [find: {»rnak: boss}], schema: {required: [x]}", "own", "did you mean `rank`"),
        ("select: »$.rnak, schema: {const: x}", "own", "did you mean `rank`"),
        ("select: »$.hits.power, total: {max: 1}", "own", "`$.hits[*].power`"),
        ("compare: {field: $.rank, equals: »boss}", "project-file", '`{value: "boss"}`'),
        ("compare: {field: $.rank, atMost: »'4'}", "project-file", "without quotes"),
    ],
)
def test_a_rule_that_would_check_nothing_says_so(folder, rule, reported, phrase):
    own_rule(folder, rule, "a.yaml", "- {id: a, rank: boss, hits: [{power: 2}]}")
    folder.expect_one(reported, phrase)


@pytest.mark.parametrize(
    ("rule", "faults"),
    [
        ("when: \"$[?$.rank == 'boss']\", schema: {required: [attacks]}", 1),
        ("when: \"$[?$.rank == 'a.rnak']\", count: 0", 0),
        ('select: "$[?@.power > 5]", count: 0', 0),
        ("select: $.rnak, count: 0", 0),
        ("select: [find: {later: 1}], count: 0", 0),
    ],
)
def test_honest_rules_get_no_warning(folder, rule, faults):
    own_rule(folder, rule, "a.yaml", "- {id: a, rank: boss, hit: {power: 2}}\n- {id: b, rank: imp}")
    assert [each.severity for each in folder.check()] == ["error"] * faults
