import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewright.api import Source, builtin_schemas
from lorewright.packs.dialogue.cut_off import cut_off
from lorewright.packs.dialogue.importing.drafts import Draft, StoryMap, plain
from lorewright.packs.dialogue.importing.yarn import read
from lorewright.packs.dialogue.importing.yarn.syntax import written
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.schema.checking import _installed_schema
from lorewright_engine.dialogue import StoryGame
from support import Folder

FILE = "content/dialogues/story.yarn"
MAP = "content/story-map.yaml"
PROJECT = "version: 1\npacks: [dialogue]\ncontent: content\n"
SCHEMA = _installed_schema(builtin_schemas("dialogue") / "dialogue.schema.json")
UNSUPPORTED = "unsupported-construct"


@pytest.fixture
def story(folder):
    return folder.write("lorewright.yaml", PROJECT)


def node(body, title="Start", headers=""):
    return f"title: {title}\n{headers}---\n{body}\n===\n"


def reading(files, **story_map):
    files = {"story.yarn": files} if isinstance(files, str) else files
    sources = [Source(name, Path(name), text=text) for name, text in files.items()]
    result = read(sources, StoryMap(**story_map))
    assert all(SCHEMA.accepts(plain(each)) for each in result.dialogues)
    return result


def dialogues(files, **story_map):
    result = reading(files, **story_map)
    assert not [fault.message for fault in result.faults if not fault.mild]
    return {each["id"]: brief(each) for each in result.dialogues}


def script(body, more="", **story_map):
    return dialogues(node(body) + more, **story_map)["Start"]["script"]


def brief(value):
    """Each condition and effect as a few words: `+k`, `-k`, `k?`, `!k?`, `~unsupported`."""
    if isinstance(value, list):
        return [brief(each) for each in value]
    if not isinstance(value, dict):
        return value
    forms = {"SetFlag": "+{}", "ClearFlag": "-{}", "FlagSet": "{}?", "FlagNotSet": "!{}?"}
    if (kind := value.get("kind")) in forms:
        return forms[kind].format(value["id"])
    if kind == "Unsupported":
        return "!" * value.get("negated", False) + "~" + value["text"]
    if kind:
        return tuple(value.values())
    return {name: brief(child) for name, child in value.items()}


def drafts(value):
    if isinstance(value, Draft):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from drafts(child)


def trace(game, pick, most=200):
    """What the game is told. Every question is answered with yes."""
    state, events = game.start()
    while len(events) < most * 6 and (actions := list(game.legal_actions(state))):
        index = pick(len(actions)) if actions[0]["kind"] == "Choose" else 0
        events += game.step(state, actions[index])
    told = {
        "Line": lambda event: event["text"],
        "HostCommand": lambda event: event["command"],
        "ChoicesOffered": lambda event: [each["label"] for each in event["choices"]],
        "Stuck": lambda event: "stuck",
    }
    return [told[event["kind"]](event) for event in events if event["kind"] in told][:most]


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("Wren: Mind the step.", {"Wren": "Mind the step."}),
        ("  Old Wren :Well: no.  ", {"Old Wren": "Well: no."}),
        ("Zoë: Ça va ?", {"Zoë": "Ça va ?"}),
        ("next: Me.", {"speaker": "next", "text": "Me."}),
        ("???: Boo.", {"speaker": "???", "text": "Boo."}),
        ("It rains.", {"text": "It rains."}),
        ("Wren:", {"text": "Wren:"}),
        (": so", {"text": ": so"}),
        (r"Note\: wet paint", {"text": "Note: wet paint"}),
        (r"\#1 \<\<a\>\> \{b\} \/\/ \\ \[c\] \n", {"text": r"#1 <<a>> {b} // \ \[c\] \n"}),
        (r"\-> 1 < 2 / 3 > 0", {"text": r"\-> 1 < 2 / 3 > 0"}),
        ("Wren: [wave size=2]Hi[/wave]", {"Wren": "[wave size=2]Hi[/wave]"}),
        ('[at time="9:30"/] Late.', {"text": '[at time="9:30"/] Late.'}),
        ("[nomarkup][[a|b]][/nomarkup]", {"text": "[nomarkup][[a|b]][/nomarkup]"}),
        ("---", {"text": "---"}),
        ("Hi. // not #a <<tag>>", {"text": "Hi."}),
        (
            "Hi. #line:a1 #sad#slow // so",
            {"text": "Hi.", "lineId": "line:a1", "extra": {"tags": ["sad", "slow"]}},
        ),
        (
            r"{$n} of {$n}, \{x\} {f(1)}",
            {"text": r"{$n} of {$n}, \{x\} {f(1)}", "effects": ["~{$n} {f(1)}"]},
        ),
        ('{f("a:}#")}', {"text": '{f("a:}#")}', "effects": ['~{f("a:}#")}']}),
        ("{$who}: Hi.", {"speaker": "{$who}", "text": "Hi.", "effects": ["~{$who}"]}),
        ("Hi. <<if $k>> #a", {"text": "Hi.", "extra": {"tags": ["a"]}, "conditions": ["k?"]}),
        (
            "Hi. <<once>>",
            {"text": "Hi.", "conditions": ["!once:Start:hi?"], "effects": ["+once:Start:hi"]},
        ),
        (
            "Zoe\u0308 <<once>>",
            {
                "text": "Zoe\u0308",
                "conditions": ["!once:Start:zoë?"],
                "effects": ["+once:Start:zoë"],
            },
        ),
        ("// nothing", {"next": None}),
        ("<<declare $k = false as bool>>", {"next": None}),
        ("<<stop>>", {"next": None}),
        ("<<return>>", {"next": None}),
        ("<< jump  Start >>", {"jump": "Start"}),
        ('<<jump {"Start"}>>', {"jump": "Start"}),
        ("<<if($k)>><<jump Start>><<endif>>", {"conditions": ["k?"], "jump": "Start"}),
        ("<<jump {$to}>>", {"effects": ["~<<jump {$to}>>"], "next": None}),
        ("<<call ring(2)>>", {"effects": ["~<<call ring(2)>>"]}),
        ("<<wait {$n}>>", {"effects": ["~<<wait {$n}>>"]}),
        ("<<wait 2>> #a", {"extra": {"tags": ["a"]}, "effects": [("HostCommand", "wait", [2])]}),
    ],
)
def test_one_line(line, step):
    assert script(line) == [step]


@pytest.mark.parametrize(
    ("command", "made"),
    [
        ("fade", ("fade",)),
        ('say "a >> b" -0.5 007 1.50 true', ("say", ["a >> b", -0.5, "007", "1.50", True])),
        ('buy 5" nails', ("buy", [5, '" nails'])),
        ("open http://x #1", ("open", ["http://x", "#1"])),
        ("set_mood glum", ("set_mood", ["glum"])),
        ("jump-scare", ("jump-scare",)),
        ("iffy", ("iffy",)),
        ("stop music", ("stop", ["music"])),
        ("once more", ("once", ["more"])),
        ("case closed", ("case", ["closed"])),
    ],
)
def test_commands_go_to_the_game(command, made):
    assert script(f"<<{command}>>") == [{"effects": [("HostCommand", *made)]}]


def test_only_what_the_player_cannot_see_is_folded_into_a_line():
    body = "A.\n<<set $k to true>>\n<<fade>>\n<<set $k = false>>\n{$k}\n<<set $k to true>>"
    assert script(body + "\n-> Go\n  <<bell>>\n  <<jump Start>>") == [
        {"text": "A.", "effects": ["+k"]},
        {"effects": [("HostCommand", "fade"), "-k"]},
        {"text": "{$k}", "effects": ["~{$k}"]},
        {
            "effects": ["+k"],
            "choices": [{"label": "Go", "effects": [("HostCommand", "bell")], "jump": "Start"}],
        },
    ]


@pytest.mark.parametrize(
    ("body", "groups"),
    [
        ("-> a\n-> b", ["ab"]),
        ("-> a\n\n-> b", ["a", "b"]),
        ("-> a\n    x\n\n-> b", ["a", "b"]),
        ("-> a\n    x\n    \n-> b", ["ab"]),
        ("-> a\n    x\n\n    y\n-> b", ["ab"]),
        ("-> a\n// so\n-> b", ["ab"]),
        ("    -> a\n-> b", ["ab"]),
        ("-> a\n    -> b\n-> c", ["ac"]),
        ("    -> a\n\t-> b", ["a"]),
        ("-> a\nx\n-> b", ["a", "b"]),
    ],
)
def test_where_a_group_of_options_ends(body, groups):
    assert ["".join(c["label"] for c in step["choices"]) for step in script(body)] == groups


def test_options_that_may_all_be_hidden_go_on_below():
    assert script("-> Tom: a <<if $k>> #line:1\n-> b <<once if $j>>\n  B.") == [
        {
            "choices": [
                {"label": "Tom: a", "lineId": "line:1", "conditions": ["k?"]},
                {
                    "label": "b",
                    "conditions": ["!once:Start:b?", "j?"],
                    "effects": ["+once:Start:b"],
                    "then": [{"text": "B."}],
                },
            ],
            "otherwise": [],
        }
    ]


def test_copies_of_an_option_share_a_body_and_a_line_id():
    first, second, _ = script("-> Ask <<if $a or $b>>\n  It's late.\n-> Leave")[0]["choices"]
    assert first.pop("lineId") == second.pop("lineId")
    assert first == {
        "label": "Ask",
        "conditions": ["a?"],
        "then": [{"id": "its-late", "text": "It's late."}],
    }
    assert second == {"label": "Ask", "conditions": ["!a?", "b?"], "next": "its-late"}


@pytest.mark.parametrize(
    ("test", "cases"),
    [
        ("$a and not $b", [["a?", "!b?"]]),
        ("!$a && !($b)", [["!a?", "!b?"]]),
        ("$a is true", [["a?"]]),
        ("false eq $a", [["!a?"]]),
        ("$a neq false", [["a?"]]),
        ("$a or $b and $c", [["a?", "c?"], ["!a?", "b?", "c?"]]),
        ("$a xor $b", [["a?", "!b?"], ["!a?", "b?"]]),
        ("$größe and true", [["größe?"]]),
        ("true", [[]]),
        ("false", [["~false"]]),
        ("$a and false", [["~$a and false"]]),
        ("$a and $n > 1", [["a?", "~$n > 1"]]),
        ("($n > 1) and not (dice(2) == 1)", [["~($n > 1) and not (dice(2) == 1)"]]),
        ("$n > 1 or $a", [["~$n > 1"], ["!~$n > 1", "a?"]]),
        ("$x == $y", [["~$x == $y"]]),
        ('$name == "a >> b"', [['~$name == "a >> b"']]),
        ("$day == .Monday", [["~$day == .Monday"]]),
        ('visited("Start")', [["visited:Start?"]]),
        ('visited_count("Start") == 0', [["!visited:Start?"]]),
        ('visited_count("Start") > 1', [['~visited_count("Start") > 1']]),
        ("visited($where)", [["~visited($where)"]]),
        ("$coins gte 5", [[("GoldAtLeast", 5)]]),
        ("4.5 < $coins", [[("GoldAtLeast", 5)]]),
        ("not ($coins <= 4)", [[("GoldAtLeast", 5)]]),
        ("$coins >= 0", [[]]),
        ("$coins < 5", [["~$coins < 5"]]),
        ("not ($coins >= 5)", [["!~$coins >= 5"]]),
        ("$coins == 5", [["~$coins == 5"]]),
        ("$coins >= 5 or $a", [["a?"], ["!a?", ("GoldAtLeast", 5)]]),
        ('has("rope", 2)', [[("HasItem", "rope", 2)]]),
        ('has("rope") == true', [[("HasItem", "rope")]]),
        ("has($thing)", [["~has($thing)"]]),
        ('has("rope", 1.5)', [['~has("rope", 1.5)']]),
        ('not owns("monk")', [[("RosterLacks", "monk")]]),
        ("other()", [["~other()"]]),
    ],
)
def test_conditions(test, cases):
    functions = {"has": "HasItem", "owns": "RosterHas"}
    choices = script(f"-> Go <<if {test}>>", gold="coins", functions=functions)[0]["choices"]
    assert [choice.get("conditions", []) for choice in choices] == cases


def test_too_little_gold_is_the_other_branch_of_enough():
    assert script("<<if $g < 5>>\nPoor.\n<<else>>\nRich.\n<<endif>>", gold="g")[0]["branches"] == [
        {"conditions": [("GoldAtLeast", 5)], "then": [{"text": "Rich."}]},
        {"then": [{"text": "Poor."}]},
    ]


@pytest.mark.parametrize(
    ("assignment", "effect"),
    [
        ("$g += 5", ("GrantGold", 5)),
        ("$g to $g - 5", ("GrantGold", -5)),
        ("$g = -5 + $g", ("GrantGold", -5)),
        ("$g = 5 - $g", "~<<set $g = 5 - $g>>"),
        ("$g to 5", "~<<set $g to 5>>"),
        ("$g += 0.5", "~<<set $g += 0.5>>"),
        ("$g *= 2", "~<<set $g *= 2>>"),
        ("$other += 5", "~<<set $other += 5>>"),
    ],
)
def test_gold(assignment, effect):
    assert script(f"<<set {assignment}>>", gold="g") == [{"effects": [effect]}]


def test_a_flag_that_is_set_from_another_becomes_branches():
    assert script("<<set $a to not $b>>")[0]["branches"] == [
        {"conditions": ["!b?"], "then": [{"effects": ["+a"]}]},
        {"then": [{"effects": ["-a"]}]},
    ]


def test_one_assignment_that_cannot_be_carried_over_spoils_all_that_depend_on_it():
    body = "<<set $a to true>>\n<<set $b to $a>>\nHi. <<if $b>>"
    assert script(body, node("<<set $a to dice(2) == 1>>", "Other")) == [
        {"effects": ["~<<set $a to true>>", "~<<set $b to $a>>"]},
        {"text": "Hi.", "conditions": ["~$b"]},
    ]


def test_a_variable_that_starts_true_is_inverted():
    text = node("Hi. <<if $lit>>\n<<set $lit to false>>") + node("<<declare $lit = true>>", "Setup")
    assert dialogues(text)["Start"]["script"] == [
        {"text": "Hi.", "conditions": ["!not:lit?"]},
        {"effects": ["+not:lit"]},
    ]
    assert "`$lit` starts true" in reading(text).notes[0]


@pytest.mark.parametrize(
    ("use", "flags"),
    [
        ("{$k} {$name}", ["k"]),
        ("<<show {$k}>>", ["k"]),
        ("<<show $k>>", ["k"]),
        ("<<declare $smart = not $k>>", ["k"]),
        ("{$k} <<if $k>>", None),
        ("Hi.", None),
    ],
)
def test_a_flag_that_only_the_game_reads(use, flags):
    assert dialogues(node(f"<<set $k to true>>\n{use}"))["Start"].get("readByGame") == flags


def test_a_visit_is_noted_on_each_way_out_and_only_if_it_is_tested():
    text = node("-> a\n  <<jump Other>>\n-> b\n  <<stop>>\n-> c")
    found = dialogues(text + node('Hi. <<if visited("Start")>>', "Other"))
    assert found["Start"]["script"] == [
        {
            "choices": [
                {"label": "a", "effects": ["+visited:Start"], "jump": "Other"},
                {"label": "b", "effects": ["+visited:Start"], "next": None},
                {"label": "c"},
            ]
        },
        {"effects": ["+visited:Start"]},
    ]
    assert found["Other"]["script"] == [{"text": "Hi.", "conditions": ["visited:Start?"]}]
    assert script('{visited("Start")}') == [
        {"text": '{visited("Start")}', "effects": ['~{visited("Start")}']}
    ]


def test_a_detour_is_copied_in_with_its_line_ids():
    aside = node("Wren: One.\n<<if $k>>\n<<return>>\n<<endif>>\nTwo. #line:2\n<<return>>", "Aside")
    found = dialogues(node("<<detour Aside>>\nBack.") + aside)
    first = found["Aside"]["script"][0]
    assert first["lineId"].startswith("Aside.")
    assert found["Start"]["speakers"] == [{"id": "Wren", "name": "Wren", "portrait": None}]
    assert found["Start"]["script"] == [
        first,
        {"branches": [{"conditions": ["k?"], "next": "back"}]},
        {"text": "Two.", "lineId": "line:2"},
        {"id": "back", "text": "Back."},
    ]


@pytest.mark.parametrize("target", ["Start", "{$where}"])
def test_a_detour_that_is_not_copied_in_hides_no_change_to_a_flag(target):
    found = dialogues(node(f"<<set $k to true>>\n-> Again\n  <<detour {target}>>\n-> On\nBye."))
    assert found["Start"]["setByGame"] == ["k"]
    assert f"~<<detour {target}>>" in json.dumps(found)
    assert found["Start"]["script"][-1]["text"] == "Bye."


def test_a_line_group_asks_about_each_line_and_always_plays_one():
    assert script("=> A. #x\n  More.\n=> B. <<if $k>>")[0]["branches"] == [
        {"conditions": ["k?", "~the game picks line 2 of 2 (B.)"], "then": [{"text": "B."}]},
        {
            "conditions": ["~the game picks line 1 of 2 (A.)"],
            "then": [{"id": "a", "text": "A.", "extra": {"tags": ["x"]}}, {"text": "More."}],
        },
        {"next": "a"},
    ]


def test_a_node_group_is_one_dialogue_even_across_files():
    files = {
        "a.yarn": node("A.", "Chat", "when: once\nwhen: $k // so\n"),
        "b.yarn": node("B.", "Chat", "when: not $k\n"),
    }
    (chat,) = dialogues(files).values()
    assert chat["script"][0]["branches"] == [
        {
            "conditions": ["!once:Chat:a?", "k?", "~the game picks node 1 of 2 (A.)"],
            "then": [{"text": "A.", "effects": ["+once:Chat:a"]}],
        },
        {"conditions": ["!k?", "~the game picks node 2 of 2 (B.)"], "then": [{"text": "B."}]},
    ]


def test_several_when_headers_make_no_case_that_contradicts_itself():
    found = dialogues(node("A.", headers="when: $a or $b\nwhen: not $a\n"))
    assert found["Start"]["script"] == [{"text": "A.", "conditions": ["!a?", "b?"]}]


def test_headers_tags_and_notes_are_kept():
    body = "/// Is it\n/// open?\n<<declare $a = false>>\n<<declare $b = false>> /// Lit?"
    text = "#draft\n" + node(body, "Start // first", "tags: inn  night\nempty:\ncolor: red\n")
    assert dialogues(text)["Start"] == {
        "id": "Start",
        "origin": {"format": "yarn", "file": "story.yarn"},
        "extra": {
            "tags": ["inn", "night"],
            "headers": {"color": "red"},
            "fileTags": ["draft"],
            "variables": {"a": "Is it open?", "b": "Lit?"},
        },
        "script": [{"next": None}],
    }


def test_a_shadow_has_the_id_of_its_line():
    assert [step["lineId"] for step in script("Hi. #shadow:a\nHi. #line:a")] == ["line:a"] * 2


def test_a_jump_means_the_nearest_node_of_that_title():
    jump = node("<<jump End>>")
    files = {
        "one/end.yarn": node("1", "End"),
        "two/deep/end.yarn": node("2", "End"),
        "two/own.yarn": node("<<jump End>>", "Own") + node("3", "End"),
        "two/deep/er/a.yarn": jump,
        "two/b.yarn": jump,
        "one/b.yarn": jump,
    }
    found = dialogues(files)
    assert {name: each["script"][0].get("jump") for name, each in found.items()} == {
        **dict.fromkeys(["End", "End-end", "End-own"]),
        "Own": "End-own",
        "Start": "End-end",
        "Start-b": "End-own",
        "Start-b-2": "End",
    }
    assert found["End-own"]["origin"]["title"] == "End"
    assert len(reading(files).notes) == 4


def test_the_story_map():
    text = node("Wren: a <<if $in>>\nMe: b\nMonk: c\n<<set $out to true>>")
    found = dialogues(
        text + node("", "Camp") + node("", "Inner"),
        entries=["Start"],
        triggers={"Camp": {"kind": "Talk", "id": "party"}},
        speakers={"Wren": {"portrait": "wren"}, "Me": {"class": "$lead"}, "Monk": {"class": "m"}},
        set_by_game=["in"],
        read_by_game=["out"],
    )
    assert [each.get("trigger") for each in found.values()] == [None, ("Talk", "party"), ("Jump",)]
    assert [each.get("setByGame") for each in found.values()] == [["in"], None, None]
    assert found["Start"]["readByGame"] == ["out"]
    assert found["Start"]["speakers"] == [
        {"id": "Wren", "name": "Wren", "portrait": "wren"},
        {"id": "Me", "class": "$lead"},
        {"id": "Monk", "name": "Monk", "class": "m"},
    ]


@pytest.mark.parametrize(
    ("field", "meant"),
    [
        ("entries: [Start, »Strat]", "Start"),
        ("triggers: {Strat: »{kind: Jump}}", "Start"),
        ("speakers: {Wern: »{name: W}}", "Wren"),
        ("setByGame: [»$opne]", "open"),
        ("gold: »opne", "open"),
        ("functions: {hsa: »HasItem}", "has"),
    ],
)
def test_a_name_that_only_the_story_map_has(story, field, meant):
    story.write(FILE, node('Wren: {$open} {has("x")}'))
    found = story.write(MAP, f"version: 1\n{field}\n").check()
    (fault,) = [each for each in found if each.rule == "unknown-reference"]
    assert (fault.location.file, fault.location.line, fault.location.column) == story.marks[0]
    assert (fault.severity, fault.hint) == ("warning", f"did you mean `{meant}`?")


@pytest.mark.parametrize(
    ("body", "rule", "phrase"),
    [
        ("Hi.\n<<jump »Strat>>", "dangling-node", "did you mean `Start`?"),
        ("-> a\n  <<jump »Nowhere>>\n-> b", "dangling-node", "Nowhere"),
        ("<<stop>>\nWren: »Lost.\nAlso.", "unreachable-node", "Lost."),
        ("-> a\n  <<stop>>\n\n-> »b", "unreachable-node", "nothing leads"),
        ("A. #line:1\nB. »#line:1", "duplicate-line-id", "#shadow:1"),
        ("A. #line:1\nA. »#line:1", "duplicate-line-id", "#shadow:1"),
        ("A. #line:1\nB. »#shadow:1", "duplicate-line-id", "different"),
        ("A. #line:hello\nA. »#shadow:helo", "unknown-reference", "did you mean `hello`?"),
        ("Wren: I have »{$n}.", UNSUPPORTED, "filled in"),
        ("<<if »dice(6) > 3>>\nA.\n<<endif>>", UNSUPPORTED, "random"),
        ("<<if »false>>\nA.\n<<endif>>", UNSUPPORTED, "never holds"),
        ("<<if »true>>\nA.\n<<else>>\nB.\n<<endif>>", UNSUPPORTED, "always holds"),
        ('A. <<if »visited("Strat")>>', UNSUPPORTED, "did you mean `Start`?"),
        ('»<<declare $name = "Wren">>', UNSUPPORTED, "holds text"),
        ("»<<declare $n = -1>>", UNSUPPORTED, "number"),
        ("»<<declare $rich = $n > 5>>", UNSUPPORTED, "smart variable"),
        ("»<<enum Day>>\n  <<case One = 1>>\n<<endenum>>", UNSUPPORTED, "enum"),
        ("»<<jump {$next}>>", UNSUPPORTED, "worked out"),
        ("Hi.\n»[[Again|Start]] #line:1", UNSUPPORTED, "Yarn 1"),
        ("Hi. »[[Start]]", UNSUPPORTED, "Yarn 1"),
        ("»<<if true>>\n  A.", "story-syntax", "never closed"),
        ("»<<once>>\n  <<stop>>\nA.", "story-syntax", "<<endonce>>"),
        ("-> a\n  »<<once>>\n  A.\n<<endonce>>", "story-syntax", "same option"),
        ("A.\n»<<endif>>", "story-syntax", "has no `<<if>>`"),
        ("»<<else>>\nA.\n<<endif>>", "story-syntax", "has no `<<if>>`"),
        ("»<<endenum>>", "story-syntax", "has no `<<enum>>`"),
        ("<<if true>>\nA.\n»<<end if>>", "story-syntax", "one word"),
        ("»<<wait 2>", "story-syntax", "never closed"),
        ("»<<>>", "story-syntax", "empty"),
        ("A »{b.", "story-syntax", "never closed"),
        ("We are »#1 and #2 here. #line:a", "story-syntax", "\\#"),
        ("»# Act one", "story-syntax", "comment"),
        ("»#lonely", "story-syntax", "tags come after"),
        ("A. »<<wait 1>> B.", "story-syntax", "line of its own"),
        ("-> a »<<stop>>\n-> b", "story-syntax", "line of its own"),
        ("»->\n-> b", "story-syntax", "no text"),
    ],
)
def test_one_diagnostic_at_its_place(story, body, rule, phrase):
    story.write(FILE, node(body)).expect_one(rule, phrase)


@pytest.mark.parametrize(
    ("body", "phrase"),
    [
        ("A. <<if $a »= 1>>", "`==`"),
        ("A. <<if »met>>", "`$met`"),
        ("A. <<if $a == »True>>", "lower case"),
        ("A. <<if $a == »'x'>>", "double quotes"),
        ("A. <<if »($a>>", "never closed"),
        ("A. <<if $a and»>>", "missing"),
        ("A. <<if f(1 »2)>>", "`)`"),
        ("A {$a »$b}.", "operator"),
        ("<<set »met to true>>", "starts with `$`"),
        ("<<set »$met true>>", "`to`"),
        ("<<declare »$n += 1>>", "`=`"),
        ("»<<jump>>", "names no node"),
        ("<<jump »$next>>", "braces"),
        ("<<say »{$a>>", "never closed"),
        ("<<once>>\n<<else>>\n»<<else>>\n<<else>>A.\n<<endonce>>", "after the block's"),
    ],
)
def test_what_cannot_be_read_is_a_fault_and_is_kept_as_unknown(story, body, phrase):
    found = story.write(FILE, node(body)).check()
    fault = next(each for each in found if each.rule == "story-syntax")
    assert (FILE, fault.location.line, fault.location.column) == story.marks[0]
    assert phrase in f"{fault.message} / {fault.hint}"
    assert not fault.fault.fatal
    assert {each.rule for each in found} <= {"story-syntax", UNSUPPORTED}
    assert "it could not be read" in json.dumps(reading(story.read(FILE)).dialogues)


@pytest.mark.parametrize(
    ("text", "phrase", "kept"),
    [
        ("title: »A\nWren: Hi.\n===\n", "no `---`", ["A"]),
        ("title: »A\n---\nHi.\n", "never closed", ["A"]),
        ("title: »A\n---\nWren: Hi.\n\ntitle: B\ntags: x\n---\n===", "never closed", ["A", "B"]),
        ("title: A\n---\n===\n»===\n", "ends no node", ["A"]),
        ("»tags: x\n---\nHi.\n===\n", "no title", None),
        ("»Title: A\n---\nHi.\n===\n", "lower case", None),
        ("»title:\n---\nHi.\n===\n", "blank", None),
        ("title: A\n---\n===\n»Left over.\nAnd more.\n", "in no node", None),
        ("title: A\n»Too soon.\n---\n===\n", "expected a header", None),
        ("title: A\ntitle: »B\n---\n===\n", "already has a title", None),
    ],
)
def test_a_broken_node_is_fatal_only_if_something_goes_unread(story, text, phrase, kept):
    found = story.write(FILE, text).expect_one("story-syntax", phrase)
    assert found.fault.fatal == (kept is None)
    if kept:
        assert [each["id"] for each in reading(story.read(FILE)).dialogues] == kept


def test_a_title_that_is_used_twice(story):
    story.write(FILE, node("A.") + node("B.", "»Start"))
    story.write("content/dialogues/tale.yarn", node("C.", "»Start"))
    found = story.expect("duplicate-id", "duplicate-id")
    assert [each.severity for each in found] == ["error", "warning"]


def test_a_detour_to_nowhere_dangles_and_what_follows_is_kept(story):
    story.write(FILE, node("»<<detour »Asid>>\nBack.") + node("Hi.", "Aside"))
    assert "`Aside`" in story.expect(UNSUPPORTED, "dangling-node")[1].hint


def test_a_fault_in_a_detour_is_reported_once(story):
    aside = node("-> a\n  <<jump »Nowhere>>\n-> b\n<<return>>\n»Dead.", "Aside")
    story.write(FILE, node("<<detour Aside>>\n<<detour Aside>>") + aside)
    story.expect("dangling-node", "unreachable-node")


def test_a_node_that_is_only_detoured_to_is_no_fault(story):
    story.write(FILE, node("<<detour Aside>>\nBack.") + node("Hi.\n-> a\n-> b", "Aside"))
    assert story.write(MAP, "version: 1\nentries: [Start]\n").rules() == []


def test_gold_is_unknown_once_it_has_been_set_outright(story):
    body = "<<if $g < 5>>\n»<<set $g to 10>>\n-> Buy <<if $g >= 10>>\n-> Go\n<<endif>>"
    story.write(MAP, "version: 1\ngold: g\n").write(FILE, node(body)).expect(UNSUPPORTED)


def test_each_part_knows_its_own_text():
    body = "Wren: Hi. #line:1\n-> Go <<if $a and not $b>>\n  <<set $a to true>>\n  <<jump Start>>"
    (dialogue,) = reading(node(body)).dialogues
    found = [
        (written(each.place), {path[0]: written(place) for path, place in each.places.items()})
        for each in drafts(dialogue)
    ]
    assert found == [
        ("Start", {}),
        ("Wren", {}),
        ("Wren: Hi.", {"Wren": "Hi.", "lineId": "#line:1", "choices": "Go", "otherwise": "Go"}),
        ("Go", {"jump": "Start"}),
        ("$a", {}),
        ("$b", {}),
        ("<<set $a to true>>", {}),
    ]


TALE = (
    node(
        """\
<<declare $lit = true>>
Wren: Who's there? #line:who
-> A friend. <<if $lit or visited("Cellar")>>
    <<detour Cellar>>
    -> Again. <<once>>
        <<jump Start>>

    -> Enough, {$name}.
-> Nobody.
    <<set $lit to not $lit>>
<<if $lit>> // so
    => Wren: Hm.
    => Wren: Ha.
<<elseif $n >= 2>>
    <<shake "the door" 0.5>>
<<else>>
    null: true
<<endif>>""",
        headers="tags: inn\n",
    )
    + node("<<once>>\n    It is damp.\n    <<return>>\n<<endonce>>\nStill damp.", "Cellar")
    + node("<<enum E>>\n<<case A>>\n<<endenum>>", "Chat", "when: always\n")
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n"),
        ("    ", "\t"),
        ("    ", " "),
        ("===\ntitle", "===title"),
        ("===\ntitle", "===\n\ufefftitle"),
    ],
)
def test_how_a_file_was_saved_makes_no_difference(old, new):
    assert dialogues(TALE.replace(old, new)) == dialogues(TALE)


def both_ways(folder, files):
    """The dialogues as they are read in place, and as they are imported."""
    folder.write("lorewright.yaml", PROJECT)
    folder.write_all({f"content/dialogues/{name}": text for name, text in files.items()})
    imported = folder.root.parent / "imported"
    done = folder.run("import", "yarn", "content/dialogues", "--into", imported)
    assert done.returncode == 0, done.stdout + done.stderr
    runs = [run_project(root) for root in (folder.root, imported)]
    for run in runs:
        assert [d.message for d in run.report.diagnostics if d.severity == "error"] == []
    bundles = [compiled(run) for run in runs]
    in_place, written_out = (json.dumps(each.kinds["dialogue"], sort_keys=True) for each in bundles)
    assert in_place.replace("content/dialogues/", "") == written_out
    return bundles[1]


def test_an_import_gives_what_is_read_in_place(folder):
    game = StoryGame(both_ways(folder, {"tale.yarn": TALE}), "Start")
    assert trace(game, lambda count: 0)[:4] == [
        "Who's there?",
        ["A friend.", "Nobody."],
        "It is damp.",
        ["Again."],
    ]


def nested(depth):
    down = [f"{' ' * n}-> in {n}" for n in range(depth)]
    return node("\n".join([*down, *(f"{' ' * n}out {n}" for n in reversed(range(depth + 1)))]))


def test_the_deepest_nesting_imports_and_plays(folder):
    game = StoryGame(both_ways(folder, {"deep.yarn": nested(90)}), "Start")
    assert trace(game, lambda count: 0)[90:] == [f"out {n}" for n in range(90, -1, -1)]


@pytest.mark.parametrize(
    "text",
    [
        nested(91),
        node("<<if $a>>\n" * 5_000),
        node(f"A. <<if {'(' * 900}$a{')' * 900}>>"),
        node(f"A. <<if {'not ' * 900}$a>>"),
        node(f"A. <<if $a{' xor $a' * 900}>>"),
        node(f"A. <<if $a{' or $a' * 50_000}>>"),
    ],
    ids=range(6),
)
def test_limits(text):
    assert [(fault.rule, fault.fatal) for fault in reading(text).faults] == [("limit", True)]


LARGE = {
    "braces": lambda: node("{" * 100_000),
    "hashes": lambda: node("a #b " * 30_000),
    "brackets": lambda: node("[[a " * 50_000),
    "quotes": lambda: node('<<a ">>" ' * 10_000),
    "unclosed": lambda: node("a <<" * 50_000),
    "conditions": lambda: node("a <<if $a>> " * 10_000),
    "spaces": lambda: node(f"<<declare $a = 1{' ' * 100_000}x>>\n[[{' ' * 100_000}"),
    "dividers": lambda: node("a: b\n---\n" * 10_000),
    "xor": lambda: node(f"A. <<if $a{' xor $a' * 45}>>"),
    "and": lambda: node(f"A. <<if {' and '.join(f'$a{n}' for n in range(900))}>>"),
    "options": lambda: node("-> a <<once>>\n" * 5_000),
    "titles": lambda: node("<<jump Start>>") * 5_000,
    "chain": lambda: (
        node("\n".join(f"<<set $a{n} to $a{n + 1}>>" for n in range(5_000)))
        + node("<<set $a5000 to dice(2) == 1>>", "Last")
    ),
    "doubling": lambda: "".join(node(f"<<detour N{n + 1}>>\n" * 2, f"N{n}") for n in range(200)),
}


@pytest.mark.parametrize("name", LARGE)
def test_large_input_is_read(name):
    source = Source("a.yarn", Path("a.yarn"), text=LARGE[name]())
    assert read([source], StoryMap()).dialogues


SCRAPS = [*re.findall(r"<<|>>|\w+|\s+|.", TALE), "\\", "[[", "|", "]]", "\ufeff", "\x1c", "-1", "."]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS))))
def test_a_damaged_story_still_gives_dialogues_that_fit_the_schema(edits):
    text = TALE
    for where, length, scrap in edits:
        start = int(where * len(text))
        text = text[:start] + scrap + text[start + length :]
    result = reading(text, gold="n")
    places = [each.place for each in (*result.faults, *drafts(result.dialogues))]
    assert all(0 <= place.span[0] <= len(text) for place in places)
    assert len({each["id"] for each in result.dialogues}) == len(result.dialogues)


class LeaveError(Exception):
    """A `return`, `stop` or `jump`, and the node to go on at."""


class RandomStory:
    """A story as Yarn text, and as generators that do what Yarn Spinner would do with it."""

    TITLES = ("N0", "N1", "N2", "N3")

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.count = 0
        self.nodes, self.returning = {}, set()
        for number, title in reversed(list(enumerate(self.TITLES))):
            self.nodes[title] = self.body(number, 0)
        self.text = node("<<declare $c = true>>", "Setup") + "".join(
            node("\n".join([title, *lines]), title) for title, (lines, _, _) in self.nodes.items()
        )

    def play(self, pick):
        self.true, self.pick, title = {"$c"}, pick, "N0"
        while title:
            try:
                yield from self.visit(title)
                return
            except LeaveError as leave:
                title = leave.args[1]

    def visit(self, title):
        yield title
        try:
            yield from self.nodes[title][1]()
        except LeaveError as leave:
            if leave.args[0] != "return":
                raise
        finally:
            self.true.add(f'visited("{title}")')

    def test(self, depth=0):
        if depth == 2 or self.dice.random() < 0.6:
            name = self.dice.choice(["$a", "$b", "$c", 'visited("N1")', 'visited("N3")'])
            wanted = self.dice.random() < 0.5
            return "not " * (not wanted) + name, lambda: (name in self.true) == wanted
        (left, a), (right, b) = self.test(depth + 1), self.test(2)
        sign = self.dice.choice(["and", "or", "xor", "=="])
        sums = {"and": (2,), "or": (1, 2), "xor": (1,), "==": (0, 2)}[sign]
        return f"({left} {sign} {right})", lambda: a() + b() in sums

    def guard(self):
        """Its text, whether it holds, and a name to make true once it has been passed."""
        self.count += 1
        name, (text, holds) = f"once{self.count}", self.test()
        return self.dice.choice(
            [
                (f"<<if {text}>>", holds, name),
                ("<<once>>", lambda: name not in self.true, name),
                (f"<<once if {text}>>", lambda: name not in self.true and holds(), name),
            ]
        )

    def body(self, number, depth):
        """Its lines, how to run it, and whether anything gets past it."""
        parts = []
        for _ in range(self.dice.randint(0, 3) + 2 * (depth == 0)):
            if not parts or parts[-1][2]:
                parts.append(self.statement(number, depth))

        def run():
            for _, part, _ in parts:
                yield from part()

        return [line for part in parts for line in part[0]], run, not parts or parts[-1][2]

    def statement(self, number, depth):
        self.count += 1
        word, later = f"w{self.count}", self.TITLES[number + 1 :]
        kinds = ["line", "command", "set", *["detour"] * bool(later), *["leave"] * bool(depth)]
        kind = self.dice.choice(kinds + ["options", "block"] * (depth < 4))
        if kind in ("options", "block"):
            return self.fork(kind, number, depth, word)
        if kind == "detour":
            target = self.dice.choice(later)
            comes_back = self.nodes[target][2] or target in self.returning
            return [f"<<detour {target}>>"], lambda: self.visit(target), comes_back
        name, (test, holds) = self.dice.choice(["$a", "$b", "$c"]), self.test(1)
        if self.dice.random() < 0.5:
            test, holds = self.dice.choice([("true", lambda: True), ("false", lambda: False)])
        guard, passes, spent = self.dice.choice([self.guard(), ("", lambda: True, "")])
        verb = self.dice.choice(["stop", "return", "jump"])
        target = self.dice.choice(self.TITLES) if verb == "jump" else ""
        if (kind, verb) == ("leave", "return"):
            self.returning.add(self.TITLES[number])

        def run():
            if kind == "leave":
                raise LeaveError(verb, target)
            if kind == "set":
                (self.true.add if holds() else self.true.discard)(name)
            elif kind == "command":
                yield word
            elif passes():
                self.true.add(spent)
                yield word

        texts = {
            "line": f"{word} {guard}",
            "command": f"<<{word}>>",
            "set": f"<<set {name} to {test}>>",
            "leave": f"<<{verb} {target}>>",
        }
        return [texts[kind]], run, kind != "leave"

    def fork(self, kind, number, depth, word):
        guards = [self.guard(), self.dice.choice([self.guard(), ("", lambda: True, "")])]
        heads = [f"-> {word}.{n} {guard[0]}" for n, guard in enumerate(guards)]
        end = ""
        if kind == "block":
            is_once, (test, holds) = "once" in guards[0][0], self.test()
            has_else = is_once or not guards[1][0]
            guards[1] = ("", lambda: True, "") if has_else else (test, holds, "")
            heads = [guards[0][0], "<<else>>" if has_else else f"<<elseif {test}>>"]
            end = "<<endonce>>" if is_once else "<<endif>>"
        bodies = [self.body(number, depth + 1) for _ in guards]

        def run():
            open_ = [n for n, guard in enumerate(guards) if guard[1]()]
            if open_ and kind == "options":
                yield [f"{word}.{n}" for n in open_]
                open_ = [open_[self.pick(len(open_))]]
            for n in open_[:1]:
                self.true.add(guards[n][2])
                yield from bodies[n][1]()

        lines = []
        for head, body in zip(heads, bodies, strict=True):
            lines += [head, *(f"  {line}" for line in body[0])]
        return [*lines, end], run, bool(guards[1][0]) or any(body[2] for body in bodies)


@pytest.mark.parametrize("seed", range(30))
def test_random_stories_play_as_yarn_would_play_them(story, seed, monkeypatch):
    # Deep bodies are moved, so the depth at which that happens is varied.
    monkeypatch.setattr("lorewright.packs.dialogue.importing.yarn.layout._DEEPEST_KEPT", seed % 4)
    # Such stories are full of true faults, and it would take long to find them.
    monkeypatch.setattr(
        "lorewright.pipeline.run.check", lambda c, found, _: (found, c.project.rules)
    )
    made = RandomStory(seed)
    run = run_project(story.write(FILE, made.text).root)
    assert not run.report.diagnostics
    assert not any(cut_off(each) for each in run.content.records("dialogue"))
    game = StoryGame(compiled(run), "N0")
    for player in range(8):
        told = made.play(random.Random(player).randrange)
        expected = [each for _, each in zip(range(60), told, strict=False)]
        told.close()
        assert trace(game, random.Random(player).randrange, 60) == expected


def test_the_samples_import_without_errors_and_play(samples, tmp_path):
    top = samples / "yarn"
    files = sorted(top.rglob("*.yarn"))
    sets = [files, *([f for f in files if f.parent == d] for d in top.iterdir() if d.is_dir())]
    for index, chosen in enumerate(sets + [[each] for each in files]):
        folder = Folder(tmp_path / str(index) / "project")
        bundle = both_ways(folder, {f.relative_to(top).as_posix(): f.read_bytes() for f in chosen})
        for name in bundle.kinds["dialogue"]:
            assert "stuck" not in trace(StoryGame(bundle, name), random.Random(0).randrange)


def test_no_line_of_the_samples_is_lost(samples):
    for path in (samples / "yarn").rglob("*.yarn"):
        text = path.read_text(encoding="utf-8-sig")
        kept = json.dumps(reading(text).dialogues, ensure_ascii=False)
        bodies = "".join(re.findall(r"^---$(.*?)^===", text, re.MULTILINE | re.DOTALL))
        lines = (re.split("//|<<|#", line)[0] for line in bodies.splitlines())
        said = [line.split(":", 1)[-1].strip().removeprefix("-> ") for line in lines]
        assert [s for s in said if json.dumps(s, ensure_ascii=False)[1:-1] not in kept] == []
