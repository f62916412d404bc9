"""What lines, options, conditions, jumps and the story map become."""

import json

import pytest

from yarn_stories import FILE, MAP, dialogues, node, reading


def script(body, more="", **story_map):
    return dialogues(node(body) + more, **story_map)["Start"]["script"]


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
