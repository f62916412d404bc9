"""Each fault of a dialogue and its near misses, from files to diagnostics to the real engine."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from lorewright.packs.dialogue.kinds import KINDS
from lorewright.pipeline.run import run_project
from lorewright_engine import Bundle
from lorewright_engine.dialogue import RULES_VERSION, StoryGame
from stories import dialogue, node, way

WORLD = {
    "campaign": {"id": "tale", "start": {"party": ["scout"]}, "portraits": ["ferrier", "scout"]},
    "themes": [
        {"id": "marsh", "stages": [{"id": "m1"}, {"id": "m2"}]},
        {"id": "hills", "stages": [{"id": "h1"}]},
        {"id": "peak", "stages": [{"id": "p1"}]},
    ],
    "classes": [
        {"id": "scout", "role": "Ranged"},
        {"id": "monk", "role": "Healer"},
        {"id": "thief", "role": "Striker"},
        {"id": "knight", "role": "Tank"},
        {"id": "slime", "hero": False},
    ],
    "roles": [{"id": name} for name in ("Healer", "Tank", "Striker", "Ranged")],
    "items": [{"id": "pie"}, {"id": "herb"}],
    "npcs": [{"id": "merchant"}, {"id": "smith"}],
    "recipes": [{"id": "tonic", "inputs": {"herb": 2}}],
}


def write(folder, dialogues, settings=None, **files):
    """A file for each dialogue, in order. A kind that is given as None is left out."""
    folder.write("lorewright.yaml", "version: 1\npacks: [dialogue]\ncontent: content\n")
    files = WORLD | {"campaign": WORLD["campaign"] | (settings or {})} | files
    files |= {f"dialogues/{index:03}": each for index, each in enumerate(dialogues)}
    for name, value in files.items():
        if value is not None:
            text = value if isinstance(value, str) else json.dumps(value, indent=1)
            folder.write(f"content/{name}.json", text)
    return folder


def check(folder, *expected):
    """Exactly these, as `rule severity record path`, each shown by its witness if one can be."""
    run = run_project(folder.root)
    found = run.report.diagnostics
    assert list(map(summary, found)) == list(expected), [each.message for each in found]
    for each in found:
        if each.rule in SHOWS:
            assert each.fault.witnessed, f"{each.rule} has no witness"
            SHOWS[each.rule](*replay(run.content, each.fault.witnessed.witness), each)
    return found


def summary(found):
    record = (found.record or "-").split(":")[-1]
    return f"{found.rule} {found.severity} {record} {'.'.join(map(str, found.path))}".strip()


def replay(content, witness):
    kinds = {
        kind.name: {
            r.id: kind.finish(r) if kind.finish else r.value for r in content.records(kind.name)
        }
        for kind in KINDS
    }
    game = StoryGame(Bundle(Path(), {"dialogue": RULES_VERSION}, kinds, {}))
    state, events = game.start()
    for action in witness["actions"]:
        events += game.step(state, action)
    assert events == witness["events"]
    return game, state, events


def futures(game, state, most=60):
    """The nearest states that the player can go on to, this one first."""
    states = [state]
    for each in states:
        yield each
        for action in game.legal_actions(each) if len(states) < most else ():
            game.step(after := deepcopy(each), action)
            after.transcript = []
            states += [] if after in states else [after]


def written_at(game, found, depth=None):
    value = game.story.dialogues[found.record.split(":")[-1]]
    for step in found.path[:depth]:
        value = value[step]
    return value


def is_stuck(game, state, events, found):
    assert game.outcome(state) == "stuck"
    assert state.conversation.node == written_at(game, found, 2)["id"]


def is_trapped(game, state, events, found):
    assert all(each.conversation for each in futures(game, state))


def defeats_a_bot(game, state, events, found):
    if state.conversation:
        events = events + game.step(state, {"kind": "Skip"})
    assert "GaveUp" in [each["kind"] for each in events]


def gains_again(game, state, events, found):
    effect = written_at(game, found)
    kind = {"GrantGold": "GoldChanged", "GrantItem": "ItemGranted", "JoinHero": "HeroJoined"}
    gains = [e for e in events if e["kind"] == kind[effect["kind"]] and e.get("by", 1) > 0]
    assert len(gains) >= 2


def pays_short(game, state, events, found):
    asked = written_at(game, found)["amount"]
    assert any(e["asked"] == asked != e["by"] for e in events if e["kind"] == "GoldChanged")


def loses_the_merchant(game, state, events, found):
    assert all("npc:merchant" not in each.save.flags for each in futures(game, state))


SHOWS = {
    "soft-lock": is_stuck,
    "endless-loop": is_trapped,
    "unattended-loop": defeats_a_bot,
    "farmable-loop": gains_again,
    "farmable-talk": gains_again,
    "unchecked-payment": pays_short,
    "missable-npc": loses_the_merchant,
}


def table(rows):
    """Each row is its dialogues, and then the diagnostics that they must give."""
    cases = [
        ([x for x in row if isinstance(x, dict)], [x for x in row if isinstance(x, str)])
        for row in rows.values()
    ]
    return pytest.mark.parametrize(("dialogues", "expected"), cases, ids=list(rows))


def beat(*nodes, **fields):
    return dialogue("A", *nodes, **fields)


def menu(*choices, do="", name="A", **fields):
    return dialogue(name, node("a", *choices, do=do), **fields)


def says(name, do="", **fields):
    return menu(name=name, do=do, **fields)


def needs(conditions, name="A", **fields):
    """A choice with conditions, and a way out."""
    return menu(way(when=conditions), way(), name=name, **fields)


def once_only(flag, do="", next="a"):
    return way(next, f"FlagNotSet {flag}", f"SetFlag {flag}, {do}")


END = way()
TALK = {"on": "Talk party"}
CHOICE_0, CHOICE_1 = "A nodes.0.choices.0", "A nodes.0.choices.1"
PAY = "GrantGold -15, GrantItem pie"
JOIN = "JoinNpc merchant"


@pytest.mark.requirement("DLG-13")
@table(
    {
        "a misspelt link hides the node that it cuts off": (
            beat(node("a", next="b"), node("b", next="gaet"), node("gate")),
            "dangling-node error A nodes.1.next",
        ),
        "a misspelt link hides what its node would have set": (
            beat(node("a", next="gaet"), node("gate", do="SetFlag k")),
            says("B", when="FlagSet k"),
            "dangling-node error A nodes.0.next",
        ),
        "a misspelt link does not lose the NPC behind it": (
            beat(node("a", way("gaet"), way(do=JOIN)), node("gate", do=JOIN)),
            "dangling-node error A nodes.0.choices.0.next",
        ),
        "a misspelt exit is no endless loop": (
            beat(node("a", way("gaet"), way("a")), node("gate")),
            f"dangling-node error {CHOICE_0}.next",
        ),
        "a null link ends": (beat(node("a", next=None)),),
        "an unknown start": (beat(start="b"), "dangling-node error A start"),
        "an unknown jump": (beat(node("a", jump="far")), "dangling-node error A nodes.0.jump"),
        "nodes that are cut off together are one fault": (
            beat(node("a"), node("b", next="c"), node("c")),
            "unreachable-node error A nodes.1.id",
        ),
        "faults within a cut off node wait": (
            beat(node("a"), node("b", way("b", "GoldAtLeast 5", PAY))),
            "unreachable-node error A nodes.1.id",
        ),
        "only the start names a node": (beat(node("a"), node("b", next="a"), start="b"),),
    }
)
def test_links_must_lead_somewhere_and_nodes_must_be_led_to(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


CLASH = f"contradictory-conditions error {CHOICE_0}.conditions.1"
NEVER_SHOWN = f"unreachable-choice error {CHOICE_0}.label"


@pytest.mark.requirement("DLG-14")
@table(
    {
        "in the party and not owned": (needs("PartyHas monk, RosterLacks monk"), CLASH),
        "owned and not owned": (needs("RosterLacks monk, RosterHas monk"), CLASH),
        "set and not set": (needs("FlagSet k, FlagNotSet k", do="SetFlag k"), CLASH),
        "joined and not joined": (
            needs("NpcJoined merchant, FlagNotSet npc:merchant", do=JOIN),
            CLASH,
        ),
        "a contradiction on a whole dialogue": (
            beat(when="PartyHas monk, RosterLacks monk"),
            "contradictory-conditions error A conditions.1",
        ),
        "a contradiction hides what lies behind it": (
            menu(way(when="PartyHas monk, RosterLacks monk", do="SetFlag k"), END),
            says("B", when="FlagSet k"),
            CLASH,
        ),
        "a contradiction on the only choice": (
            menu(way(when="PartyHas monk, RosterLacks monk")),
            CLASH,
        ),
        "two sums of gold": (needs("GoldAtLeast 5, GoldAtLeast 9"),),
        "two heroes": (needs("PartyHas monk, RosterLacks thief"),),
        "effects run before choices are filtered": (
            needs("FlagNotSet k", do="SetFlag k"),
            NEVER_SHOWN,
        ),
        "a hero who has just joined": (
            needs("RosterLacks monk", do="RecruitHero monk"),
            NEVER_SHOWN,
        ),
        "a flag that only the choice itself sets": (
            menu(way(when="FlagSet k", do="SetFlag k"), END),
            NEVER_SHOWN,
        ),
        "flags from choices that rule each other out": (
            beat(
                node("a", way("b", do="SetFlag j"), way("b", do="SetFlag k")),
                node("b", way(when="FlagSet j, FlagSet k"), END),
            ),
            "unreachable-choice error A nodes.1.choices.0.label",
        ),
        "the choice sets its own guard": (menu(once_only("k", next=None), END),),
        "shown only on a revisit": (menu(way(when="FlagSet k"), END, way("a", do="SetFlag k")),),
        "an item that no dialogue grants": (needs("HasItem pie 3"),),
        "gold left over after paying": (needs("GoldAtLeast 500", do="GrantGold 5, GrantGold -5"),),
    }
)
def test_a_choice_must_be_able_to_show(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


LOCK = "soft-lock error A nodes.0.id"
TRAP = "endless-loop error A nodes.0.id"
BOT = "unattended-loop warning A nodes.0.id"


@pytest.mark.requirement("DLG-16")
@table(
    {
        "too little gold": (menu(way(when="GoldAtLeast 5")), LOCK),
        "too little even with a gift": (menu(way(when="GoldAtLeast 5"), do="GrantGold 4"), LOCK),
        "the node grants the gold": (menu(way(when="GoldAtLeast 5"), do="GrantGold 5"),),
        "the node grants the item": (menu(way(when="HasItem pie"), do="GrantItem pie"),),
        "the node adds the hero": (menu(way(when="RosterHas monk"), do="RecruitHero monk"),),
        "the dialogue checks the gold": (menu(way(when="GoldAtLeast 5"), when="GoldAtLeast 5"),),
        "owned or not": (menu(way(when="RosterHas monk"), way(when="RosterLacks monk")),),
        "a hero in the reserve": (
            menu(way(when="PartyHas monk"), way(when="RosterLacks monk")),
            LOCK,
        ),
        "a partner is in the party": (menu(way(when="PartyHas monk"), on="Talk monk"),),
        "a hub that runs out of topics": (menu(once_only("j"), once_only("k")), LOCK),
        "a hub with somewhere to go then": (
            beat(node("a", once_only("j"), once_only("k"), otherwise=None)),
        ),
        "no branch holds": (beat(node("a", branches=[way(when="HasItem pie")])), LOCK),
        "a choice shuts the exit": (menu(way("a", do="SetFlag k"), way(when="FlagNotSet k")), TRAP),
        "a plain cycle": (beat(node("a", next="b"), node("b", next="a")), TRAP),
        "a cycle with no lines": (beat(node("a", next="a", silent=True)), TRAP),
        "a cycle in a talk": (beat(node("a", next="a"), **TALK), TRAP),
        "an exit that needs gold": (menu(way(when="GoldAtLeast 5"), way("a")), TRAP),
        "an exit after every topic": (
            menu(once_only("j"), once_only("k"), way(when="FlagSet j, FlagSet k")),
        ),
        "an exit that can be opened again": (
            menu(way(when="FlagNotSet k"), way("a", do="ClearFlag k"), way("a", do="SetFlag k")),
        ),
        "the first choice loops": (menu(way("a"), END), BOT),
        "the first choice loops for the poor": (
            menu(way(when="GoldAtLeast 5"), way("a"), END),
            BOT,
        ),
        "the first choice loops once a topic is spent": (menu(once_only("k"), way("a"), END), BOT),
        "the exit comes first": (menu(END, way("a")),),
        "the first choice hides itself": (menu(once_only("k"), END),),
        "the first choice runs out of gold": (menu(way("a", "GoldAtLeast 15", PAY), END),),
        "a talk is never unattended": (menu(way("a"), END, **TALK),),
    }
)
def test_the_player_must_be_able_to_reach_an_end(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


UNSET = f"unset-flag error {CHOICE_0}.conditions.0.id"


@table(
    {
        "a misspelt flag is one fault": (
            menu(way(when="FlagSet met_oda"), way(do="SetFlag met_odda")),
            UNSET,
        ),
        "read twice and never set": (needs("FlagSet k"), needs("FlagSet k", "B"), UNSET),
        "only tested for being unset": (needs("FlagNotSet k"), UNSET.replace("error", "warning")),
        "cleared but never set": (needs("FlagSet k", do="ClearFlag k"), UNSET),
        "an NPC whom nothing joins": (needs("NpcJoined smith"), UNSET),
        "an unset flag on the only choice": (menu(way(when="FlagSet k")), UNSET),
        "an unset flag on the only exit": (menu(way(when="FlagSet k"), way("a")), UNSET),
        "another dialogue sets it": (says("B", "SetFlag k"), needs("FlagSet k")),
        "the flag of an NPC who joins": (says("B", JOIN), needs("FlagSet npc:merchant")),
        "set and never read": (
            says("A", "SetFlag k"),
            "unread-flag warning A nodes.0.effects.0.id",
        ),
        "read as unset": (needs("FlagNotSet k", "B"), says("A", "SetFlag k")),
        "read by a dialogue": (says("A", "SetFlag k"), says("B", when="FlagSet k")),
        "an NPC need not be read": (says("A", JOIN),),
    }
)
def test_a_flag_must_be_both_set_and_read(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


FARM = f"farmable-loop warning {CHOICE_1}.effects"
REPEAT = "farmable-talk warning A nodes.0.effects.0"
FREE = f"unchecked-payment warning {CHOICE_0}.effects"


@table(
    {
        "gold each lap": (menu(END, way("a", do="GrantGold 5")), f"{FARM}.0"),
        "an item each lap": (menu(END, way("a", do="GrantItem pie")), f"{FARM}.0"),
        "a gift on the hub itself": (
            menu(END, way("a"), do="GrantItem pie"),
            "farmable-loop warning A nodes.0.effects.0",
        ),
        "a guard that a lap clears": (
            menu(END, once_only("k", "GrantGold 5"), way("a", do="ClearFlag k")),
            f"{FARM}.1",
        ),
        "a bet that always wins": (
            menu(END, way("a", "GoldAtLeast 5", "GrantGold -5, GrantGold 10")),
            f"{FARM}.1",
        ),
        "a loop in a talk is one fault": (
            menu(END, way("a", do="GrantGold 5"), **TALK),
            f"{FARM}.0",
        ),
        "a guarded lap": (menu(END, once_only("k", "GrantGold 5")),),
        "a checked purchase": (menu(END, way("a", "GoldAtLeast 15", PAY)),),
        "a purchase with change": (
            menu(END, way("a", "GoldAtLeast 15", "GrantGold -15, GrantGold 5")),
        ),
        "the same hero each lap": (menu(END, way("a", do="RecruitHero monk")),),
        "the same pick each lap": (menu(END, way("a", do="JoinHero role=Healer")),),
        "an item each talk": (says("A", "GrantItem pie", **TALK), REPEAT),
        "gold each talk": (says("A", "GrantGold 5", **TALK), REPEAT),
        "a new hero each talk": (says("A", "JoinHero role=Healer", **TALK), REPEAT),
        "a talk that plays once": (says("A", "GrantItem pie", once=True, **TALK),),
        "a guarded talk": (says("A", "GrantItem pie, SetFlag k", when="FlagNotSet k", **TALK),),
        "a guarded choice in a talk": (menu(once_only("k", "GrantItem pie", None), END, **TALK),),
        "a talk guarded by its hero": (
            says("A", "JoinHero monk", when="RosterLacks monk", **TALK),
        ),
        "a gift that comes with a hero": (
            says("A", "RecruitHero monk, GrantItem pie", when="RosterLacks monk", **TALK),
        ),
        "a shop in a talk": (menu(way(None, "GoldAtLeast 15", PAY), END, **TALK),),
        "the same hero each talk": (says("A", "RecruitHero monk", **TALK),),
        "the same NPC each talk": (says("A", JOIN, **TALK),),
        "no check": (menu(way(do=PAY), END), f"{FREE}.0"),
        "too small a check": (menu(way(when="GoldAtLeast 10", do=PAY), END), f"{FREE}.0"),
        "one check for two payments": (
            menu(way(when="GoldAtLeast 15", do=f"{PAY}, {PAY}"), END),
            f"{FREE}.2",
        ),
        "a path round the check": (
            beat(node("a", way("b", "GoldAtLeast 15"), way("b")), node("b", do=PAY)),
            "unchecked-payment warning A nodes.1.effects.0",
        ),
        "an unchecked shop is one fault": (
            menu(END, way("a", do=PAY)),
            f"unchecked-payment warning {CHOICE_1}.effects.0",
        ),
        "checked on one path and granted on the other": (
            beat(
                node("a", way("b", "GoldAtLeast 15"), way("b", do="GrantGold 15")),
                node("b", do=PAY),
            ),
        ),
        "part checked and part granted": (
            menu(way(when="GoldAtLeast 10", do=f"GrantGold 5, {PAY}"), END),
        ),
        "a check for both payments": (menu(way(when="GoldAtLeast 30", do=f"{PAY}, {PAY}"), END),),
    }
)
def test_rewards_must_be_limited_and_payments_checked(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


CIRCLE = says("A", "SetFlag k", when="FlagSet j"), says("B", "SetFlag j", when="FlagSet k")
LOST = f"missable-npc warning {CHOICE_1}.label"
OFFER = menu(way(do=JOIN), END)


@table(
    {
        "an earlier beat always shuts it": (
            says("A", "SetFlag k"),
            says("B", when="FlagNotSet k"),
            "unreachable-dialogue error B id",
        ),
        "it comes first": (says("B", when="FlagNotSet k"), says("A", "SetFlag k")),
        "a talk opens it again": (
            says("A", "SetFlag k"),
            says("B", when="FlagNotSet k"),
            says("C", "ClearFlag k", **TALK),
        ),
        "after the last stage": (beat(on="StageCleared p1"),),
        "a second talk for one partner": (says("A", on="Talk monk"), says("B", on="Talk monk")),
        "two beats wait for each other": (*CIRCLE, "circular-dialogues error A id"),
        "three beats wait for each other": (
            CIRCLE[0],
            says("B", "SetFlag m", when="FlagSet k"),
            says("C", "SetFlag j", when="FlagSet m"),
            "circular-dialogues error A id",
        ),
        "a circle hides what waits for it": (
            says("C", when="FlagSet k"),
            *CIRCLE,
            "circular-dialogues error A id",
        ),
        "a third dialogue breaks the circle": (*CIRCLE, says("C", "SetFlag j")),
        "a later beat unlocks an earlier": (
            says("A", when="FlagSet j"),
            says("B", "SetFlag j"),
        ),
        "an NPC can be turned away": (OFFER, LOST),
        "an NPC can be turned away twice": (
            OFFER,
            menu(
                way(do=JOIN), END, name="B", on="ThemeStart hills", when="FlagNotSet npc:merchant"
            ),
            "missable-npc warning B nodes.0.choices.1.label",
        ),
        "the talk that offers them again plays once": (
            menu(way(do=JOIN), way(do="SetFlag k")),
            menu(way(do=JOIN), END, name="B", when="FlagSet k", once=True, **TALK),
            "missable-npc warning B nodes.0.choices.1.label",
        ),
        "only their own talk offers them again": (
            OFFER,
            says("B", JOIN, on="Talk npc:merchant"),
            LOST,
        ),
        "every path joins": (beat(node("a", way(do=JOIN), way("b")), node("b", do=JOIN)),),
        "a talk offers them again": (OFFER, menu(way(do=JOIN), END, name="B", **TALK)),
        "a later beat adds them": (OFFER, says("B", JOIN, on="ThemeStart peak")),
    }
)
def test_a_beat_must_be_able_to_play_and_an_npc_to_join(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


def cast(*speakers, do="", **fields):
    lines = node("a", speaker="x", next="b", do=do), node("b", speaker="x")
    return beat(*lines, speakers=[{"id": "x", **each} for each in speakers], **fields)


ODDA = {"name": "Odda", "portrait": "ferrier"}
PORTRAITS = {"portraits": ["ferrier", "scout", "monk", "thief", "knight"]}


@pytest.mark.requirement("DLG-15")
@pytest.mark.parametrize(
    ("speaker", "fields", "field"),
    [
        (ODDA | {"portrait": "ferier"}, {}, "portrait"),
        ({"class": "slime"}, {}, "class"),
        (ODDA, {}, None),
        ({"class": "monk"}, {}, None),
        ({"class": "$lead"}, {}, None),
        ({"class": "$with"}, TALK, None),
        ({"class": "$with"}, {"on": "Talk monk"}, None),
        ({"class": "$recruit"}, {"do": "JoinHero monk"}, None),
    ],
)
def test_a_speaker_must_have_a_portrait(folder, speaker, fields, field):
    expected = [f"missing-portrait error A speakers.0.{field}"] if field else []
    check(write(folder, [cast(speaker, **fields)], PORTRAITS), *expected)


def test_a_stand_in_needs_the_portrait_of_every_hero_whom_it_may_be(folder):
    write(folder, [cast({"class": "$lead"})])
    (found,) = check(folder, "missing-portrait error A speakers.0.class")
    assert "`monk`" in found.message
    check(write(folder, [cast({"class": "$with"}, on="Talk scout")]))


def test_portraits_are_not_checked_without_a_list_of_them(folder):
    write(folder, [cast(ODDA)], {"portraits": []})
    (found,) = check(folder, "missing-portrait warning A speakers.0.portrait")
    assert "not checked" in found.message


TRIGGER, CONDITION, EFFECT = "trigger", "nodes.0.choices.0.conditions.0", "nodes.0.effects.0"
UNKNOWN, NO_HERO = "unknown-reference", "not-a-hero"


@pytest.mark.parametrize(
    ("place", "right", "wrong", "rule", "field"),
    [
        (TRIGGER, "ThemeStart marsh", "ThemeStart Marsh", UNKNOWN, ".id"),
        (TRIGGER, "StageCleared m1", "StageCleared marsh", UNKNOWN, ".id"),
        (TRIGGER, "GearWorn 30 hills", "GearWorn 30 hils", UNKNOWN, ".id"),
        (TRIGGER, "CanBrew hills", "CanBrew hils", UNKNOWN, ".id"),
        (TRIGGER, "Talk monk", "Talk mnok", UNKNOWN, ".id"),
        (TRIGGER, "Talk party", "Talk npc:smiht", UNKNOWN, ".id"),
        (TRIGGER, "Talk monk", "Talk slime", NO_HERO, ".id"),
        (TRIGGER, "GearWorn 1", "GearWorn 0", "schema", ".percent"),
        (TRIGGER, "GearWorn 99", "GearWorn 100", "schema", ".percent"),
        (CONDITION, "HasItem pie", "HasItem pei", UNKNOWN, ".id"),
        (CONDITION, "HasItem pie 0", "NpcJoined smiht", UNKNOWN, ".id"),
        (CONDITION, "PartyHas monk", "PartyHas mnok", UNKNOWN, ".id"),
        (CONDITION, "PartyHas monk", "PartyHas slime", NO_HERO, ".id"),
        (CONDITION, "RosterHas monk", "RosterHas slime", NO_HERO, ".id"),
        (CONDITION, "RosterLacks monk", "RosterLacks slime", NO_HERO, ".id"),
        (CONDITION, "GoldAtLeast 1", "GoldAtLeast 0", "schema", ".amount"),
        (CONDITION, "", "FlagSet id=", "schema", ".id"),
        (EFFECT, "GrantItem pie", "GrantItem pei", UNKNOWN, ".id"),
        (EFFECT, "JoinNpc smith", "JoinNpc smiht", UNKNOWN, ".id"),
        (EFFECT, "JoinHero role=Tank", "JoinHero role=Tnak", UNKNOWN, ".role"),
        (EFFECT, "RecruitHero monk", "RecruitHero mnok", UNKNOWN, ".id"),
        (EFFECT, "RecruitHero monk", "RecruitHero slime", NO_HERO, ".id"),
        (EFFECT, "JoinHero monk", "JoinHero slime", NO_HERO, ".id"),
        (EFFECT, "JoinHero monk role=Tank", "JoinHero", "schema", ""),
        (EFFECT, "GrantGold 1", "GrantGold 0", "schema", ".amount"),
        (EFFECT, "GrantItem pie 0", "GrantItem pie -1", "schema", ".amount"),
        (EFFECT, "", "SetFlag id=", "schema", ".id"),
        (EFFECT, "JoinNpc smith", "SetFlag npc:smith", "schema", ".id"),
        (EFFECT, "JoinNpc smith", "ClearFlag npc:smith", "schema", ".id"),
    ],
)
def test_names_and_amounts_are_checked_on_loading(folder, place, right, wrong, rule, field):
    build = {TRIGGER: lambda on: beat(on=on), CONDITION: needs, EFFECT: lambda do: menu(do=do)}
    check(write(folder, [build[place](right)]))
    check(write(folder, [build[place](wrong)]), f"{rule} error A {place}{field}")


@table(
    {
        "a whole dialogue": (cast(ODDA, backdrop="hills"),),
        "no nodes": (beat() | {"nodes": []}, "schema error A nodes"),
        "an empty node id": (beat(node("")), "schema error A nodes.0.id"),
        "two nodes with one id": (beat(node("a"), node("a")), "duplicate-id error A nodes.1.id"),
        "ids that differ in case": (beat(node("a", next="A"), node("A")),),
        "an empty speaker id": (beat(speakers=[ODDA | {"id": ""}]), "schema error A speakers.0.id"),
        "two speakers with one id": (cast(ODDA, ODDA), "duplicate-id error A speakers.1.id"),
        "an unknown speaker": (
            beat(node("a", speaker="x")),
            "unknown-speaker error A nodes.0.speaker",
        ),
        "an unknown class": (cast({"class": "mnok"}), f"{UNKNOWN} error A speakers.0.class"),
        "an unknown backdrop": (beat(backdrop="hils"), f"{UNKNOWN} error A backdrop"),
        "blank text": (beat(node("a", text=" ")), "schema error A nodes.0.text"),
        "a blank label": (menu(way(label=" ")), f"schema error {CHOICE_0}.label"),
        "a null node": (beat(node("a"), None), "schema error A nodes.1"),
        "a null speaker": (beat(speakers=[None]), "schema error A speakers.0"),
        "a null choice": (beat(node("a") | {"choices": [None]}), f"schema error {CHOICE_0}"),
        "a null effect": (beat(node("a", effects=[None])), f"schema error A {EFFECT}"),
        "a null condition": (beat(conditions=[None]), "schema error A conditions.0"),
        "both a link and choices": (
            beat(node("a", END, next="b"), node("b")),
            "schema error A nodes.0.next",
        ),
        "a name with no portrait": (cast({"name": "Odda"}), "schema error A speakers.0"),
        "a portrait with no name": (cast({"portrait": "ferrier"}), "schema error A speakers.0"),
        "a partner in a beat": (cast({"class": "$with"}), "schema error A speakers.0.class"),
        "a hero in the talk of an NPC": (
            cast({"class": "$with"}, on="Talk npc:smith"),
            "schema error A speakers.0.class",
        ),
        "a newcomer with no JoinHero": (
            cast({"class": "$recruit"}, do="RecruitHero monk"),
            "schema error A speakers.0.class",
        ),
    }
)
def test_the_shape_of_a_dialogue_is_checked_on_loading(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


@pytest.mark.parametrize("change", [{"tier": 2}, {"bottle": False}, None])
def test_a_brewing_beat_needs_a_bottle_of_the_first_tier(folder, change):
    recipes = change and [WORLD["recipes"][0] | change]
    write(folder, [beat(on="CanBrew")], recipes=recipes)
    check(folder, "nothing-to-brew error A trigger.kind")
    check(write(folder, [], {"brewing": "game"}, recipes=recipes))


@pytest.mark.parametrize(
    ("dialogues", "phrases"),
    [
        ([beat(node("a", next="gaet"), node("gate"))], ["`gaet`", "did you mean `gate`"]),
        ([beat(node("a"), node("b", next="c"), node("c"))], ["`b`", "`c`"]),
        (
            [menu(way(when="FlagSet met_oda"), way(do="SetFlag met_odda"))],
            ["`met_oda`", "did you mean `met_odda`"],
        ),
        ([menu(way(when="GoldAtLeast 5"))], ["under 5 gold"]),
        ([menu(END, way("a", do="GrantGold 5"))], ["5 gold", "without limit"]),
        ([menu(way(do=PAY), END)], ["15 gold"]),
        (CIRCLE, ["`A`", "`B`", "`j`", "`k`"]),
        ([cast(ODDA | {"portrait": "ferier"})], ["did you mean `ferrier`"]),
        ([OFFER], ["`merchant`"]),
        ([says("A", JOIN, on="Talk npc:merchant")], ["never offered", "merchant"]),
    ],
)
def test_a_diagnostic_names_what_is_wrong_and_what_was_meant(folder, dialogues, phrases):
    (found,) = write(folder, dialogues).check()
    said = f"{found.message} / {found.hint}"
    assert [each for each in phrases if each not in said] == [], said
