"""Faults that only the whole campaign shows, and campaigns too big to search naively."""

import pytest

from stories import dialogue, node, recruit, way
from toolchain.packs.test_dialogue_faults import (
    END,
    JOIN,
    LOCK,
    NEVER_SHOWN,
    OFFER,
    PAY,
    TALK,
    TRAP,
    WORLD,
    beat,
    check,
    menu,
    needs,
    once_only,
    says,
    table,
    write,
)

HILLS, PEAK = {"on": "ThemeStart hills"}, {"on": "ThemeStart peak"}
NEVER_OPENS = "unreachable-dialogue error B id"
ASKS = needs("FlagSet k")


def sets(on, **fields):
    return says("S", "SetFlag k", on=on, **fields)


def choices_of(found):
    actions = found.fault.witnessed.witness["actions"]
    return [each["index"] for each in actions if each["kind"] == "Choose"]


def done(found, kind):
    return [each for each in found.fault.witnessed.witness["actions"] if each["kind"] == kind]


@table(
    {
        "a later theme cannot open a choice": (ASKS, sets("ThemeStart hills"), NEVER_SHOWN),
        "whatever the order of the files": (sets("ThemeStart hills"), ASKS, NEVER_SHOWN),
        "nor can a later beat of the same launch": (ASKS, sets("ThemeStart marsh"), NEVER_SHOWN),
        "an earlier theme can": (needs("FlagSet k", **HILLS), sets("ThemeStart marsh")),
        "an earlier theme cannot be skipped": (
            needs("FlagNotSet k", **PEAK),
            sets("ThemeStart hills"),
            NEVER_SHOWN,
        ),
        "a beat that waits plays on a replay": (
            says("B", when="FlagSet k"),
            sets("ThemeStart peak"),
        ),
        "a talk can wait for a later theme": (needs("FlagSet k", **TALK), sets("ThemeStart peak")),
        "a talk can come before the first launch": (ASKS, sets("Talk party")),
        "a talk can be skipped": (menu(way(when="FlagSet k"), **PEAK), sets("Talk party"), LOCK),
        "a beat cannot": (menu(way(when="FlagSet k"), **PEAK), sets("ThemeStart marsh")),
        "a flag that is cleared on the way": (
            sets("ThemeStart marsh"),
            says("C", "ClearFlag k", **HILLS),
            needs("FlagSet k", **PEAK),
            NEVER_SHOWN,
        ),
        "a hero who joined is never lost": (
            says("S", "RecruitHero monk"),
            menu(way(when="RosterHas monk"), **HILLS),
        ),
        "but may be benched": (
            says("S", "RecruitHero monk"),
            menu(way(when="PartyHas monk"), **HILLS),
            LOCK,
        ),
        "a cleared stage comes after its theme starts": (
            sets("StageCleared m1"),
            ASKS,
            NEVER_SHOWN,
        ),
        "and before the next does": (needs("FlagSet k", **HILLS), sets("StageCleared m1")),
        "a replay can put the last stage first": (
            needs("FlagSet k", **HILLS),
            sets("StageCleared m2"),
        ),
        "or it can be left until after": (
            menu(way(when="FlagSet k"), **HILLS),
            sets("StageCleared m2"),
            LOCK,
        ),
        "unless it is written first": (
            sets("StageCleared m2"),
            menu(way(when="FlagSet k"), **HILLS),
        ),
    }
)
def test_themes_and_stages_are_played_in_order(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


@pytest.mark.parametrize("trigger", ["GearWorn 30", "CanBrew"])
@pytest.mark.parametrize(
    ("fallback", "later", "expected"),
    [
        ("", ASKS, []),
        ("peak", ASKS, []),
        ("", menu(way(when="FlagSet k"), **PEAK), [LOCK]),
        ("peak", menu(way(when="FlagSet k"), **HILLS), [LOCK]),
        ("hills", menu(way(when="FlagSet k"), **HILLS), []),
        ("hills", needs("FlagNotSet k", **PEAK), [NEVER_SHOWN]),
    ],
)
def test_wear_and_brewing_may_come_at_any_launch_and_must_by_their_fallback(
    folder, trigger, fallback, later, expected
):
    check(write(folder, [sets(f"{trigger} {fallback}"), later]), *expected)


@table(
    {
        "any theme may come first": (ASKS, sets("ThemeStart hills")),
        "any theme may be skipped": (
            sets("ThemeStart marsh"),
            menu(way(when="FlagSet k"), **HILLS),
            LOCK,
        ),
        "one theme keeps its order": (ASKS, sets("ThemeStart marsh"), NEVER_SHOWN),
        "any stage may be cleared": (sets("StageCleared far"), ASKS),
        "the game opens dialogues in any order": (needs("FlagSet k", on=None), sets(None)),
        "wear needs no theme": (menu(way(when="HasItem pie"), on="GearWorn 30"), LOCK),
        "a talk needs no classes": (menu(way(when="HasItem pie"), **TALK), LOCK),
        "a hero need not be defined": (needs("PartyHas bard", on="Talk monk"),),
    }
)
def test_a_project_of_dialogues_alone_assumes_no_order(folder, dialogues, expected):
    check(write(folder, dialogues, **dict.fromkeys(WORLD)), *expected)


MONK, MERCHANT = {"on": "Talk monk"}, {"on": "Talk npc:merchant"}


@table(
    {
        "a talk that repeats lets the unseen through": (says("A", **MONK), says("B", **TALK)),
        "the first talk shuts the second": (
            says("A", "SetFlag k", **MONK),
            says("B", when="FlagNotSet k", **MONK),
            NEVER_OPENS,
        ),
        "another partner can have the party talk": (
            says("A", "SetFlag k", **MONK),
            says("B", when="FlagNotSet k", **TALK),
        ),
        "their own talk goes before the party talk": (
            says("B", when="FlagNotSet k", **MONK),
            says("A", "SetFlag k", **TALK),
        ),
        "the party talk does not cover an NPC": (
            says("S", JOIN),
            says("A", "SetFlag k", **TALK),
            says("B", when="FlagNotSet k", **MERCHANT),
        ),
        "an NPC who never joins": (says("B", **MERCHANT), NEVER_OPENS),
        "an NPC has joined by their own talk": (
            says("S", JOIN),
            needs("FlagNotSet npc:merchant", **MERCHANT),
            NEVER_SHOWN,
        ),
        "a choice for a second visit": (menu(way(when="FlagSet k"), way(do="SetFlag k"), **MONK),),
        "there is no second visit to a talk that plays once": (
            menu(way(when="FlagSet k"), way(do="SetFlag k"), once=True, **MONK),
            NEVER_SHOWN,
        ),
        "nor to a talk behind one that hogs its partner": (
            says("H", **MONK),
            menu(way(when="FlagSet k"), way(do="SetFlag k"), **MONK),
            NEVER_SHOWN,
        ),
        "so its gift cannot be farmed": (says("H", **MONK), says("A", "GrantItem pie", **MONK)),
        "unless the first talk plays once": (
            says("H", once=True, **MONK),
            says("A", "GrantItem pie", **MONK),
            "farmable-talk warning A nodes.0.effects.0",
        ),
        "and its offer can be lost": (
            says("H", **TALK),
            menu(way(do=JOIN), END, **TALK),
            "missable-npc warning A nodes.0.choices.1.label",
        ),
        "two talks that renew each other": (
            says("A", "GrantItem pie, SetFlag k", when="FlagNotSet k", **MONK),
            says("B", "ClearFlag k", on="Talk thief"),
            "farmable-talk warning A nodes.0.effects.0",
        ),
        "a beat renews a gift only once": (
            says("A", "GrantItem pie, SetFlag k", when="FlagNotSet k", **MONK),
            says("B", "ClearFlag k", **HILLS),
        ),
        "a second visit with nothing left to say": (menu(once_only("k", next=None), **MONK), LOCK),
    }
)
def test_each_partner_offers_one_topic(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


GIFT = says("S", "GrantGold 15")
UNPAID = "unchecked-payment warning A nodes.0.effects.0"


@table(
    {
        "gold is carried to the next beat": (GIFT, says("A", PAY)),
        "an item is too": (says("S", "GrantItem pie"), menu(way(when="HasItem pie"))),
        "but not through camp": (GIFT, says("A", PAY, **HILLS), UNPAID),
        "nor to a talk": (GIFT, says("A", PAY, once=True, **TALK), UNPAID),
        "a beat between may spend it": (GIFT, says("C", "GrantGold -1"), says("A", PAY), UNPAID),
        "a beat that waits may come a launch later": (
            GIFT,
            says("A", PAY, when="HasItem herb"),
            UNPAID,
        ),
        "a gift may be refused": (
            menu(way(do="GrantGold 15"), END, name="S"),
            says("A", PAY),
            UNPAID,
        ),
        "a flag remembers the gift": (
            menu(way(do="GrantGold 15, SetFlag k"), END, name="S"),
            says("A", PAY, when="FlagSet k"),
        ),
    }
)
def test_gold_is_known_only_within_one_launch(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


JUMP = {"on": "Jump"}


@table(
    {
        "a check holds across a jump": (
            menu(way(when="GoldAtLeast 15", jump="B"), END),
            says("B", PAY, **JUMP),
        ),
        "one of two callers does not check": (
            menu(way(when="GoldAtLeast 15", jump="A"), END, name="B"),
            menu(way(jump="A"), name="C"),
            says("A", PAY, **JUMP),
            UNPAID,
        ),
        "nothing jumps to it": (beat(), says("B", **JUMP), NEVER_OPENS),
        "a misspelt jump is one fault": (
            beat(node("a", jump="cellra")),
            says("cellar", "SetFlag k", **JUMP),
            says("C", when="FlagSet k"),
            "dangling-node error A nodes.0.jump",
        ),
        "what nothing jumps to hides what it sets": (
            says("B", "SetFlag k", **JUMP),
            says("C", when="FlagSet k"),
            NEVER_OPENS,
        ),
        "a shut jump is one fault": (
            menu(way(when="FlagNotSet k", jump="B"), END, do="SetFlag k"),
            says("B", **JUMP),
            NEVER_SHOWN,
        ),
        "jumps in a circle": (
            beat(node("a", jump="B")),
            dialogue("B", node("a", jump="A"), **JUMP),
            TRAP,
        ),
        "a talk repeats what it jumps to": (
            beat(node("a", jump="B"), **TALK),
            says("B", "GrantItem pie", **JUMP),
            "farmable-talk warning B nodes.0.effects.0",
        ),
        "a lap through a jump picks a new hero": (
            menu(END, way(jump="B")),
            dialogue("B", node("a", do="JoinHero role=Tank", jump="A"), **JUMP),
            "farmable-loop warning B nodes.0.effects.0",
        ),
    }
)
def test_a_jump_goes_on_with_the_same_save(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


@pytest.mark.parametrize("is_on_campaign", [True, False])
@pytest.mark.parametrize(
    ("listed", "story", "expected"),
    [
        ("setByGame", ASKS, []),
        ("setByGame", beat(when="FlagSet k"), []),
        ("setByGame", menu(way(when="FlagSet k")), [LOCK]),
        ("setByGame", menu(way(when="FlagNotSet k")), [LOCK]),
        ("setByGame", menu(way(when="FlagSet k"), way(when="FlagNotSet k")), []),
        ("setByGame", says("A", "SetFlag k"), ["unread-flag warning A nodes.0.effects.0.id"]),
        ("readByGame", says("A", "SetFlag k"), []),
        ("readByGame", ASKS, ["unset-flag error A nodes.0.choices.0.conditions.0.id"]),
    ],
)
def test_the_game_may_set_or_read_the_flags_that_it_lists(
    folder, is_on_campaign, listed, story, expected
):
    settings = {listed: ["k"]}
    write(folder, [story], settings) if is_on_campaign else write(folder, [story | settings])
    check(folder, *expected)


def stray(*terms, hero="thief", stage="h1", **fields):
    return recruit("R", *terms, stage=stage, dialogue="D", **{"class": hero}, **fields)


def plea(*choices, **fields):
    return menu(*choices, name="D", on=None, **fields)


DECLINE = way(do="DeclineRecruit")
NO_FOES = [{"id": "marsh", "stages": [{"id": "m1", "foes": 0}, {"id": "h1", "foes": 1}]}]
PINCER = "ParticipatedInPincerWith"


@pytest.mark.requirement("REC-10")
@pytest.mark.parametrize(
    ("unit", "files", "path", "reason"),
    [
        (stray("HealedBy", PINCER, "PayGold 900"), {}, None, None),
        (stray("HealedBy monk"), {}, None, None),
        (stray("HealedBy", hero="monk"), {}, "conditions.0", "no other hero can heal"),
        (stray("HealedBy", hero="monk"), {"items": [{"id": "herb", "heals": True}]}, None, None),
        (stray("PayGold 5", "HealedBy knight"), {}, "conditions.1", "`knight` cannot heal"),
        (stray(f"{PINCER} thief"), {}, "conditions.0", "their class"),
        (stray(PINCER, stage="m1"), {"themes": NO_FOES}, "conditions.0", "no foe"),
        (stray(PINCER), {"themes": NO_FOES}, None, None),
        (stray(hero="scout"), {}, "class", "always owns `scout`"),
        (stray("HealedBy scout", hero="scout"), {}, "conditions.0", "can never join"),
    ],
)
def test_the_terms_of_a_recruit_must_be_possible(folder, unit, files, path, reason):
    write(folder, [plea(END, DECLINE)], recruits=[unit], **files)
    for found in check(folder, *[f"unmeetable-recruit error R {path}"] * bool(path)):
        assert reason in found.message


OWNED, REFUSES = "unmeetable-recruit error R class", "unmeetable-recruit error R dialogue"


@pytest.mark.requirement("REC-10")
@table(
    {
        "an earlier beat adds their class": (says("S", "RecruitHero thief"), plea(), OWNED),
        "an earlier beat names their class": (says("S", "JoinHero thief"), plea(), OWNED),
        "the beat of their own launch adds it": (
            says("S", "RecruitHero thief", **HILLS),
            plea(),
            OWNED,
        ),
        "every choice adds it": (
            menu(way(do="RecruitHero thief"), way(do="RecruitHero thief")),
            plea(),
            OWNED,
        ),
        "one choice adds it": (menu(way(do="RecruitHero thief"), END), plea()),
        "a later beat adds it": (says("S", "RecruitHero thief", **PEAK), plea()),
        "a talk adds it": (says("S", "RecruitHero thief", **TALK), plea()),
        "they always decline": (plea(DECLINE, DECLINE), REFUSES),
        "their dialogue never opens": (
            sets("ThemeStart marsh"),
            plea(when="FlagNotSet k"),
            REFUSES,
        ),
        "their dialogue needs them": (plea(when="RosterHas thief"), REFUSES),
        "their stage can be replayed": (sets("ThemeStart peak"), plea(when="FlagSet k")),
        "they accept when asked again": (
            plea(way(when="FlagSet k"), way(do="SetFlag k, DeclineRecruit")),
        ),
        "a shut acceptance is one fault": (
            plea(way(when="FlagNotSet k"), DECLINE, do="SetFlag k"),
            "unreachable-choice error D nodes.0.choices.0.label",
        ),
        "an unset flag is one fault": (
            plea(when="FlagSet k"),
            "unset-flag error D conditions.0.id",
        ),
        "they hide what waits for them": (
            plea(when="FlagNotSet k", do="SetFlag j"),
            sets("ThemeStart marsh"),
            says("B", when="FlagSet j"),
            REFUSES,
        ),
        "their price is a check": (plea(way(when="GoldAtLeast 15")),),
        "they give a gift at each refusal": (
            plea(END, way(do="GrantItem pie, DeclineRecruit")),
            "farmable-talk warning D nodes.0.choices.1.effects.0",
        ),
        "they give a gift on joining": (plea(way(do="GrantItem pie"), DECLINE),),
        "they can strand the player": (
            plea(way(when="HasItem pie")),
            "soft-lock error D nodes.0.id",
        ),
    }
)
def test_the_story_must_let_a_recruit_join(folder, dialogues, expected):
    check(write(folder, dialogues, recruits=[stray("HealedBy", "PayGold 15")]), *expected)


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (stray(stage="h9"), "unknown-reference error R stage"),
        (stray(hero="theif"), "unknown-reference error R class"),
        (stray(hero="slime"), "not-a-hero error R class"),
        (stray("HealedBy mnok"), "unknown-reference error R conditions.0.id"),
        (stray("HealedBy slime"), "not-a-hero error R conditions.0.id"),
        (stray() | {"dialogue": "d"}, "unknown-reference error R dialogue"),
        (stray("PayGold 0"), "schema error R conditions.0.amount"),
    ],
)
def test_a_wrong_name_in_a_recruit_is_one_fault(folder, unit, expected):
    check(write(folder, [plea()], recruits=[unit]), expected)


@table(
    {
        "a beat that never plays hides all that waits for it": (
            sets("ThemeStart marsh"),
            says("B", f"SetFlag j, {JOIN}", when="FlagNotSet k"),
            says("C", "SetFlag m", when="FlagSet j"),
            needs("FlagSet m", **PEAK),
            says("T", **MERCHANT),
            NEVER_OPENS,
        ),
        "an unset flag hides its beat and the next": (
            says("B", "SetFlag j", when="FlagSet k"),
            says("C", when="FlagSet j"),
            "unset-flag error B conditions.0.id",
        ),
        "a soft lock hides no later fault": (
            menu(way(when="GoldAtLeast 5")),
            says("B", PAY, **HILLS),
            LOCK,
            "unchecked-payment warning B nodes.0.effects.0",
        ),
        "a trap does not make later themes unreachable": (
            beat(node("a", next="a")),
            says("B", JOIN, **HILLS),
            TRAP,
        ),
        "a soft lock does not lose a later NPC": (
            menu(way(when="GoldAtLeast 5")),
            says("B", JOIN, **HILLS),
            LOCK,
        ),
        "a cut off node hides what it sets": (
            beat(node("a"), node("b", do="SetFlag k")),
            menu(way(when="FlagSet k"), name="B", **HILLS),
            "unreachable-node error A nodes.1.id",
        ),
        "a misspelt theme hides its order": (
            sets("ThemeStart mrash"),
            menu(way(when="FlagSet k"), **HILLS),
            "unknown-reference error S trigger.id",
        ),
        "a misspelt partner hides what the talk would offer": (
            OFFER,
            says("B", JOIN, on="Talk npc:smiht"),
            says("C", "JoinNpc smith"),
            "unknown-reference error B trigger.id",
        ),
        "a misspelt NPC hides their talk": (
            says("A", "JoinNpc merchnat"),
            says("B", **MERCHANT),
            needs("NpcJoined merchant", "C", **HILLS),
            "unknown-reference error A nodes.0.effects.0.id",
        ),
        "a misspelt gift hides the lock that it would prevent": (
            menu(way(when="HasItem pie"), do="GrantItem pei"),
            "unknown-reference error A nodes.0.effects.0.id",
        ),
        "a misspelt guard hides the farm": (
            menu(END, way("a", "FlagNotSet tiped", "GrantGold 5, SetFlag tipped")),
            "unset-flag warning A nodes.0.choices.1.conditions.0.id",
        ),
        "an NPC who never joins is one fault": (
            needs("NpcJoined merchant"),
            says("B", **MERCHANT),
            "unset-flag error A nodes.0.choices.0.conditions.0.id",
        ),
    }
)
def test_a_cause_is_reported_without_its_consequences(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


def unparsable(folder):
    folder.edit("content/dialogues/000.json", '"id": "S",', '"id": "S"')
    return "json-syntax"


def misshapen(folder):
    folder.edit("content/dialogues/000.json", '"once": false', '"once": 3')
    return "schema"


@pytest.mark.parametrize("spoil", [unparsable, misshapen])
@pytest.mark.parametrize(
    ("first", "others"),
    [
        (sets("ThemeStart marsh"), [ASKS]),
        (sets("ThemeStart marsh"), [menu(way(when="FlagSet k"))]),
        (sets("ThemeStart marsh"), [ASKS, says("C", "SetFlag k", **PEAK)]),
        (says("S", when="FlagSet k"), [says("A", "SetFlag k")]),
        (says("S", JOIN, **TALK), [OFFER]),
        (says("S", JOIN), [says("B", **MERCHANT)]),
        (menu(way(jump="B"), name="S"), [says("B", **JUMP)]),
        (says("S", **JUMP), [menu(way(jump="S"))]),
        (GIFT, [says("A", PAY)]),
        (says("S", "RecruitHero monk"), [menu(way(when="RosterHas monk"))]),
    ],
    ids=["read", "lock", "order", "set", "offer", "talk", "caller", "callee", "gold", "hero"],
)
def test_a_broken_dialogue_brings_no_faults_on_the_others(folder, spoil, first, others):
    check(write(folder, [first, *others]))
    rule = spoil(folder)
    assert folder.rules() == [rule]


@pytest.mark.parametrize("spoil", [unparsable, misshapen])
def test_a_broken_dialogue_does_not_hide_an_unrelated_fault(folder, spoil):
    rule = spoil(write(folder, [says("S"), beat(node("a", next="a"))]))
    assert folder.rules() == [rule, "endless-loop"]


@pytest.mark.parametrize("kind", WORLD)
@pytest.mark.parametrize(("text", "rule"), [("[{", "json-syntax"), ('{"id": []}', "schema")])
def test_a_broken_file_round_the_dialogues_brings_no_faults_on_them(folder, kind, text, rule):
    story = says("A", f"{JOIN}, GrantItem pie, JoinHero monk role=Tank", on="CanBrew hills")
    write(folder, [story, needs("FlagSet k", "B"), plea()], {"setByGame": ["k"]})
    folder.edit("content/dialogues/001.json", '"once"', '"setByGame": ["k"], "once"')
    folder.write(f"content/{kind}.json", text)
    assert {(d.rule, d.location.file) for d in folder.check()} == {(rule, f"content/{kind}.json")}


DEAD_END = node("z", way(when="HasItem pie"))


def test_a_witness_takes_the_shortest_way_and_not_the_first(folder):
    nodes = node("a", way("b"), END, way("z")), node("b", way("c")), node("c", way("z"))
    (found,) = check(write(folder, [beat(DEAD_END, *nodes, start="a")]), LOCK)
    assert choices_of(found) == [2]


def test_a_witness_makes_the_early_choice_that_a_late_fault_needs(folder):
    dialogues = [
        menu(END, way(do="SetFlag k"), name="S"),
        menu(END, END, name="T", **TALK),
        menu(way(when="FlagNotSet k"), **PEAK),
    ]
    (found,) = check(write(folder, dialogues), LOCK)
    assert choices_of(found) == [1]
    assert [each["stage"] for each in done(found, "Launch")] == ["m1", "m2", "h1", "p1"]
    assert done(found, "Talk") == done(found, "Report") == []


def test_a_witness_of_a_trap_springs_it_at_once_and_goes_one_lap(folder):
    story = menu(way(when="FlagNotSet k"), way("a"), way("a", do="SetFlag k"))
    (found,) = check(write(folder, [story]), TRAP)
    assert choices_of(found) == [2, 0]


def test_a_witness_spends_the_gold_that_the_campaign_starts_with(folder):
    settings = {"start": {"gold": 100, "party": ["scout"]}}
    (found,) = check(write(folder, [menu(way(when="GoldAtLeast 5"))], settings), LOCK)
    assert [each["gold"] < 5 for each in done(found, "Report")] == [True]


def test_the_command_replays_the_witness_of_a_diagnostic(folder):
    write(folder, [menu(END, way(do="SetFlag k"), name="S"), menu(way(when="FlagNotSet k"))])
    (found,) = check(folder, LOCK)
    place = f"{found.location.file}:{found.location.line}"
    validated, replayed = folder.run("validate"), folder.run("replay", place)
    assert (validated.returncode, replayed.returncode) == (1, 0)
    assert place in validated.stdout
    assert "a1" in replayed.stdout
    assert "stuck" in replayed.stdout.lower()


def forks(count, last):
    """Binary choices in a row, each with a flag that a later talk reads."""
    names = [*(f"n{n}" for n in range(count)), last]
    return [
        node(names[n], way(names[n + 1], do=f"SetFlag f{n}"), way(names[n + 1]))
        for n in range(count)
    ]


def gossip(count):
    return menu(*(way(when=f"FlagSet f{n}") for n in range(count)), END, name="G", **TALK)


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        (node("z"), []),
        (DEAD_END, [LOCK]),
        (node("z", next="z"), [TRAP]),
        (node("z", way(when="FlagNotSet f0"), way(when="FlagSet f39")), [LOCK]),
        (node("z", way(when="FlagNotSet f0"), END, do="SetFlag f0"), [NEVER_SHOWN]),
        (node("z", do=PAY), [UNPAID]),
        (node("z", way("z"), END), ["unattended-loop warning A nodes.0.id"]),
        (node("z", way(do=JOIN), END), ["missable-npc warning A nodes.0.choices.1.label"]),
    ],
    ids=["clean", "lock", "trap", "flags", "shut", "payment", "bot", "npc"],
)
def test_forty_choices_that_do_not_matter_do_not_stop_the_search(folder, last, expected):
    write(folder, [beat(last, *forks(40, "z"), start="n0"), gossip(40)])
    for found in check(folder, *expected):
        assert found.rule not in ("soft-lock", "endless-loop") or len(choices_of(found)) == 40


def all_of(count):
    return ", ".join(f"FlagSet f{n}" for n in range(count))


def hub(*others, behind=None):
    topics = [once_only(f"f{n}") for n in range(30)]
    return beat(node("a", *topics, way("z", all_of(30)), *others), behind or node("z"))


@table(
    {
        "clean": (hub(),),
        "with a reward for each topic": (
            menu(*(once_only(f"f{n}", "GrantGold 5") for n in range(30)), way(when=all_of(30))),
        ),
        "with topics that can be heard again": (
            menu(*(way("a", do=f"SetFlag f{n}") for n in range(30)), way(when=all_of(30)), **TALK),
        ),
        "with a topic that can be forgotten": (hub(way("a", do="ClearFlag f7")),),
        "with a way into a trap": (
            beat(*hub(way("pit", "FlagSet f3"))["nodes"], node("pit", next="pit")),
            "endless-loop error A nodes.2.id",
        ),
        "with a choice that shuts the exit": (
            menu(
                *(once_only(f"f{n}") for n in range(30)),
                way(when=f"{all_of(30)}, FlagNotSet rude"),
                way("a", do="SetFlag rude"),
            ),
            TRAP,
        ),
        "with a lock behind it": (hub(behind=DEAD_END), "soft-lock error A nodes.1.id"),
        "with a shut choice behind it": (
            hub(behind=node("z", way(when="FlagNotSet f12"), END)),
            "unreachable-choice error A nodes.1.choices.0.label",
        ),
        "with a payment in a later theme": (
            hub(),
            says("B", PAY, **PEAK),
            "unchecked-payment warning B nodes.0.effects.0",
        ),
    }
)
def test_a_hub_whose_exit_needs_thirty_topics_is_decided(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)


def chain(**fields):
    """Written backwards, so that each link is unlocked by one below it."""
    return [
        says(f"L{n}", f"SetFlag f{n}", when=f"FlagSet f{n - 1}" * bool(n), **fields)
        for n in reversed(range(100))
    ]


def talks(**fields):
    heroes = ["scout", "monk", "thief", "knight", "party"]
    return [
        menu(way(do=f"SetFlag f{n}"), END, name=f"T{n}", on=f"Talk {heroes[n % 5]}", **fields)
        for n in range(30)
    ]


@table(
    {
        "a chain of beats": (*chain(), needs("FlagSet f99", **HILLS)),
        "a chain of beats to a lock": (*chain(), menu(way(when="FlagNotSet f99"), **HILLS), LOCK),
        "a chain of talks to a lock": (
            *chain(once=True, **TALK),
            menu(way(when="FlagNotSet f99"), way(when="HasItem pie"), **HILLS),
            LOCK,
        ),
        "a chain that is shut at its start": (
            sets("ThemeStart marsh"),
            says("B", "SetFlag f0", when="FlagNotSet k"),
            *chain()[:-1],
            needs("FlagSet f99", **HILLS),
            NEVER_OPENS,
        ),
        "a chain that is a circle": (
            says("A", "SetFlag f0", when="FlagSet f99"),
            *chain()[:-1],
            "circular-dialogues error A id",
        ),
        "talks that repeat": (*talks(), needs(all_of(30), **PEAK)),
        "talks that play once": (*talks(once=True), needs(all_of(30), **PEAK)),
        "talks that all lead to a lock": (
            *talks(once=True),
            menu(way(when="HasItem pie"), when=all_of(30), **PEAK),
            LOCK,
        ),
        "talks beside a choice that is shut": (
            *talks(),
            needs(f"{all_of(30)}, FlagSet k"),
            sets("ThemeStart hills"),
            NEVER_SHOWN,
        ),
        "talks beside an NPC who can be lost": (
            *talks(once=True),
            needs(all_of(30), "B", **PEAK),
            OFFER,
            "missable-npc warning A nodes.0.choices.1.label",
        ),
        "talks before one that offers an NPC again": (
            *talks(once=True),
            needs(all_of(30), "B", **PEAK),
            OFFER,
            menu(way(do=JOIN), END, name="C", **TALK),
        ),
        "talks before one that can be farmed": (
            *talks(once=True),
            needs(all_of(30), "B", **PEAK),
            says("A", "GrantItem pie", **TALK),
            "farmable-talk warning A nodes.0.effects.0",
        ),
    }
)
def test_a_hundred_links_or_thirty_independent_talks_are_decided(folder, dialogues, expected):
    check(write(folder, dialogues), *expected)
