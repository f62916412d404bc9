"""Conditions, flags, jumps, includes and the story map."""

import pytest

from twee_stories import (
    HARLOWE,
    STORY,
    SUGARCUBE,
    UNSUPPORTED,
    brief,
    choices,
    dialogue,
    errors,
    go,
    reading,
    records,
    start_steps,
    twee,
)

# Conditions, flags and jumps


@pytest.mark.parametrize(
    ("format", "test", "cases"),
    [
        *(
            (each, test, cases)
            for each in (HARLOWE, SUGARCUBE)
            for test, cases in [
                ("$k", [["k"]]),
                ("not $k", [["!k"]]),
                ("$k is true", [["k"]]),
                ("$k is false", [["!k"]]),
                ("$k and not ($j)", [["k", "!j"]]),
                ("$k or $j", [["k"], ["!k", "j"]]),
                ("not ($k or $j)", [["!k", "!j"]]),
                ("$k and $n > 2", [["k", "?$n > 2"]]),
                ("$n > 2 or $n is 0", [["?$n > 2 or $n is 0"]]),
                ("not $k > 2", [["?not $k > 2"]]),
                ("_t", [["?_t"]]),
            ]
        ),
        (HARLOWE, "$k is not true", [["!k"]]),
        (HARLOWE, "$k and $j or $i", [["?$k and $j or $i"]]),
        (HARLOWE, '$k and $s is "a" and "b"', [['?$k and $s is "a" and "b"']]),
        (HARLOWE, "$k and $a's 1st is 2", [["k", "?$a's 1st is 2"]]),
        (HARLOWE, '(visited: "B")', [["visited:B"]]),
        (HARLOWE, 'not ((history:) contains "B")', [["!visited:B"]]),
        (HARLOWE, '(history:) contains "Start"', [['?(history:) contains "Start"']]),
        (SUGARCUBE, "!$k && $j !== false", [["!k", "j"]]),
        (SUGARCUBE, "$k and $j or $i", [["k", "j"], ["!k", "i"], ["k", "!j", "i"]]),
        (SUGARCUBE, "$k or $j ? 0 : 1", [["?$k or $j ? 0 : 1"]]),
        (SUGARCUBE, "$k.length", [["?$k.length"]]),
        (SUGARCUBE, 'hasVisited("B")', [["visited:B"]]),
        (SUGARCUBE, 'visited("B") is 0', [["!visited:B"]]),
        (SUGARCUBE, 'visited("B") gte 1', [["visited:B"]]),
        (SUGARCUBE, 'visited("B") gt 1', [['?visited("B") gt 1']]),
        (SUGARCUBE, 'visited("B") is true', [['?visited("B") is true']]),
        (SUGARCUBE, 'visited("Gone")', [['?visited("Gone")']]),
    ],
)
def test_conditions(format, test, cases):
    text = f"(if: {test})[[[A]]]" if format == HARLOWE else f"<<if {test}>>[[A]]<</if>>"
    assert choices(format, text) == [go("A", "A", *case) for case in cases]


def test_a_visit_is_set_on_entering():
    script = dialogue(SUGARCUBE, "<<if visited('B')>>[[A]]<</if>>")["script"]
    assert brief(script[-1]["effects"]) == ["+visited:B"]


@pytest.mark.parametrize(
    "text",
    [
        "(if: $k)[[[A]]](else-if: $j)[[[B]]](else:)[[[Start]]]",
        "(unless: not $k) [ [[A]] ]\n(elseif: $j)[[B]]\n(else:)(link-goto: 'Start')",
        "$k[ [[A]] ]\n...\n(else-if: $j)[[[B]]]\n...\n(else:)[=\n[[Start]]",
        "<<if $k>>[[A]]<<elseif $j>>[[B]]<<else>>[[Start]]<</if>>",
    ],
)
def test_else_arms_exclude_the_arms_before(text):
    last = start_steps(SUGARCUBE if "<<" in text else HARLOWE, text)[-1]
    wanted = [go("A", "A", "k"), go("B", "B", "!k", "j"), go("Start", "Start", "!k", "!j")]
    assert last["choices"] == wanted


def test_an_else_that_is_parted_from_a_changed_test_is_unsupported():
    text = "(if: $k)[(set: $k to false)] and (else:)[[[A]]]"
    assert choices(HARLOWE, text) == [go("A", "A", "?(else:)")]


def test_copies_of_a_choice_share_a_line_id():
    first, second = dialogue(HARLOWE, "(if: $k or $j)[[[A]]]")["script"][0]["choices"]
    assert first["lineId"] == second["lineId"]


def test_a_variable_that_changes_later_does_not_change_a_link():
    assert start_steps(SUGARCUBE, "<<if not $k>>[[A]]<</if>><<set $k to true>>") == [
        {"effects": ["-shown:Start:1"]},
        {"conditions": ["!k"], "effects": ["+shown:Start:1"]},
        {"effects": ["+k"], "choices": [go("A", "A", "shown:Start:1")]},
    ]


def test_text_assignments_and_jumps_become_branches():
    text = "Hm. (if: $k)[Yes.(set: $j to true)](else:)[(goto: 'A')] So."
    arms = [{"conditions": ["k"], "then": [{"text": "Yes.", "effects": ["+j"]}]}, {"next": "A"}]
    assert start_steps(HARLOWE, text) == [
        {"text": "Hm.", "branches": arms},
        {"text": "So.", "next": None},
    ]


def test_sugarcube_runs_on_after_a_jump_and_harlowe_does_not():
    sugarcube = start_steps(SUGARCUBE, "<<if $k>><<goto 'A'>><</if>><<set $j to true>>")
    harlowe = start_steps(HARLOWE, "(if: $k)[(goto: 'A')](set: $j to true)")
    assert sugarcube[1] == {"conditions": ["k"], "effects": ["+j"], "next": "A"}
    assert harlowe[1] == {"conditions": ["k"], "next": "A"}


def test_a_jump_that_another_may_overrule_is_reported():
    steps = start_steps(SUGARCUBE, "<<if $k>><<goto 'A'>><</if>><<goto 'B'>>")
    assert steps[1]["effects"] == ["?<<goto 'A'>> > B"]


def test_too_many_changes_after_a_jump_are_no_flags():
    sets = "".join(f"<<set $v{n} to true>>" for n in range(30))
    steps = start_steps(SUGARCUBE, f"<<if $k>><<goto 'A'>><</if>>{sets}")
    assert steps[-1]["effects"] == [f"?<<set $v{n} to true>>" for n in range(30)]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        (SUGARCUBE, "[[go|A][$k to true; $j = false]]"),
        (SUGARCUBE, '<<link "go" "A">><<set $k to true, $j to false>><</link>>'),
        (SUGARCUBE, '<<link "go">><<goto "A">><<run $k = true>><<set $j to false>><</link>>'),
        (HARLOWE, '(link: "go")[(set: $k to true, $j to false)(goto: "A")]'),
        (HARLOWE, '(link-reveal-goto: "go", "A")[(put: true into $k)(set: $j to false)]'),
    ],
)
def test_links_with_effects(format, text):
    assert choices(format, text) == [go("go", "A", effects=["+k", "-j"])]


@pytest.mark.parametrize(
    ("text", "other", "ends"),
    [
        ("<<if $k>>[[A]]<</if>>", "", False),
        ("<<if $k>>Go [[A]].<<else>>[[B]]<</if>>", "", False),
        ("<<if $k>>[[A]]<<else>>You lose.<</if>>", "", True),
        ("<<if $k>>[[A]]<</if>><<if not $k>>You lose.<</if>>", "", True),
        ("<<if $k>>[[A]]<</if>><<exits>>", "", True),
        ("<<if $k>>[[A]]<</if>>", ":: PassageFooter\n[[B]]", True),
    ],
)
def test_a_passage_whose_links_are_all_hidden(text, other, ends):
    assert ("otherwise" in start_steps(SUGARCUBE, text, other)[-1]) == ends


@pytest.mark.parametrize(
    ("format", "other"),
    [
        (SUGARCUBE, ":: B\n<<set $k to 1>>"),
        (SUGARCUBE, ":: B\n<<set $k++>>"),
        (SUGARCUBE, ":: B\n<<set $j = $k = false>>"),
        (SUGARCUBE, ":: B\n<<set [$k, $j] = [1, 2]>>"),
        (SUGARCUBE, ":: B\n<<unset $k>>"),
        (SUGARCUBE, ":: B\n<<checkbox '$k' false true>>"),
        (SUGARCUBE, ":: B\n<<toggle k>>"),
        (SUGARCUBE, ":: B\n<<link 'x'>><<set $k to false>><</link>>"),
        (SUGARCUBE, ":: B\n<<if ($k = false)>>x<</if>>"),
        (SUGARCUBE, ":: B\n<<print '<<set $k to false>>'>>"),
        (SUGARCUBE, ":: B\n<<print '<<set $' + _name + ' to false>>'>>"),
        (SUGARCUBE, ":: B\n<<run State.variables.k = false>>"),
        (SUGARCUBE, ":: B\n<<set $k to false>>\n:: C\n<<popup 'B'>>"),
        (SUGARCUBE, ":: B\n<<set $k to false>>\n:: C\n<<include $where>>"),
        (SUGARCUBE, ":: PassageReady\n<<include 'B'>>\n:: B\n<<set $k to false>>"),
        (SUGARCUBE, ":: StoryInit\n<<if random(1)>><<set $k to true>><</if>>"),
        (SUGARCUBE, ":: W [widget]\n<<widget w>><<set $k to false>><</widget>>"),
        (SUGARCUBE, ":: S [script]\nvariables().k = false;"),
        (HARLOWE, ":: B\n(checkbox: 2bind $k, 'x')"),
        (HARLOWE, ":: B\n(move: $k into $j)"),
        (HARLOWE, ":: B\n(click: ?a)[(set: $k to false)]"),
        (HARLOWE, ":: B\n(set: $m to (macro: [(set: $k to false)]))"),
        (HARLOWE, ":: H [header]\n(set: $k to false)"),
    ],
)
def test_one_assignment_that_cannot_be_carried_over_makes_no_flag(format, other):
    texts = {HARLOWE: "(if: $k)[[[A]]]", SUGARCUBE: "<<if $k>>[[A]]<</if>>"}
    assert choices(format, texts[format], other) == [go("A", "A", "?$k")]


def test_the_reason_says_where_a_variable_stopped_being_a_flag(project):
    text = ":: Start\n<<if »$k>>Yes.<</if>>[[A]]\n:: A\n»<<set $k to 2>>"
    first, _ = project.write(STORY, text).expect(UNSUPPORTED, UNSUPPORTED)
    assert "`$k` cannot be a flag" in first.message
    assert "story.twee:4" in first.message


@pytest.mark.parametrize(
    ("format", "start", "init"),
    [
        (SUGARCUBE, "<<if $k>>[[A]]<</if>>[[B][$k = false]]", ":: StoryInit\n<<set $k = true>>"),
        (SUGARCUBE, "<<if $k>>[[A]]<</if>>[[B][$k = false]]", ":: I [init]\n<<set $k = true>>"),
        (
            HARLOWE,
            "(if: $k)[[[A]]](link: 'B')[(set: $k to false)(goto: 'B')]",
            ":: I [startup]\n{(display: 'J')}\n:: J\n(set: $k to true)",
        ),
    ],
)
def test_a_flag_that_starts_true_is_inverted(format, start, init):
    made = reading({"a.tw": twee(format, start, init)})
    script = brief(made.dialogues[0]["script"])
    assert script[0]["choices"] == [go("A", "A", "!not-k"), go("B", "B", effects=["+not-k"])]
    assert [step["id"] for step in script] == ["Start", "A", "B"]
    assert "`not-k`" in made.notes[0]


@pytest.mark.parametrize(("init", "condition"), [("", "?$k is false"), ("$k to false", "!k")])
def test_a_variable_with_no_value_is_not_false(init, condition):
    text = "<<if $k is false>>[[A]]<</if>>[[B][$k to true]]"
    found = choices(SUGARCUBE, text, f":: StoryInit\n<<set {init}>>")
    assert found[0] == go("A", "A", condition)


def test_a_flag_that_only_text_reads_is_read_by_the_game(project):
    project.write(STORY, ":: Start\n(set: $k to true)It is »$k.").expect(UNSUPPORTED)
    assert records(project.root)[0]["readByGame"] == ["k"]


def test_styling_stays_in_the_text_and_is_reported_once_a_passage(project):
    text = ":: Start\n»<b>Hi</b> (text-colour: red)[there]\n[[A]]\n:: A\n»|x>[y] <i>z</i>"
    project.write(STORY, text).expect(UNSUPPORTED, UNSUPPORTED)
    texts = [node["text"] for node in records(project.root)[0]["nodes"]]
    assert texts == ["<b>Hi</b> (text-colour: red)[there]", "|x>[y] <i>z</i>"]


def test_a_waiver_is_a_comment(project):
    waiver = f"<!-- lorewright: allow {UNSUPPORTED} -- the game draws it -->"
    assert project.write(STORY, f":: Start\n{waiver}\n<b>Hi</b>").rules() == []


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("(set: $k to true)", "+k"),
        ("<<set $k to true>>", "+k"),
        ("<% s.k = 1 %>", "?<% s.k = 1 %>"),
    ],
)
def test_the_format_is_told_from_the_macros(text, effect):
    (step,) = reading({"a.tw": f":: Start\n{text}"}).dialogues[0]["script"]
    assert brief(step["effects"]) == [effect]


# Includes


def test_an_included_passage_is_copied_with_its_line_id():
    made = dialogue(HARLOWE, "Hi. (display: 'A')\n[[A]]", ":: A\nRain.\n[[B]]")
    _, copy, original, _ = made["script"]
    assert copy["lineId"] == original["lineId"] == "story.A"
    assert copy["choices"][0]["lineId"] == original["choices"][0]["lineId"]


def test_a_passage_that_is_only_included_is_not_unreachable(project):
    project.write(STORY, ":: Start\n<<include [[In]]>>\n:: In\nRain.\n:: »Out\nSun.")
    project.expect("unreachable-node")


def test_a_copy_that_can_never_show_is_no_error_if_another_can(project):
    start = "<<if $k>><<include 'In'>><</if>>[[A]] [[B]] [[Start][$k to true]]"
    others = ":: A\n<<include 'In'>>[[Start]]", ":: In\n<<if not $k>>Dry.\n[[B]]<</if>>"
    assert errors(project.write(STORY, twee(SUGARCUBE, start, *others))) == []


def test_passages_that_include_one_another(project):
    text = ":: Start\nHi.\n:: »One\n1 (display: 'Two')\n:: Two\n2 »(display: 'One')"
    _, loop = project.write(STORY, text).expect("unreachable-node", UNSUPPORTED)
    assert "inside itself" in loop.message


def test_includes_that_multiply_are_cut_short():
    others = [f":: P{n}\nx (display: 'P{n + 1}')(display: 'P{n + 1}')" for n in range(18)]
    made = dialogue(HARLOWE, "(display: 'P0')", *others, ":: P18\ny")
    assert "too much to copy" in str(made)
    assert len(made["script"]) < 20_000


def test_what_a_story_copies_is_in_proportion_to_its_length():
    others = [f":: P{n}\nx (display: 'P{n + 1}')(display: 'P{n + 1}')" for n in range(60)]
    links = " ".join(f"[[P{n}]]" for n in range(60))
    made = dialogue(HARLOWE, links, *others, ":: P60\ny")
    assert "too much to copy" in str(made)
    assert len(str(made)) < 1_000_000


def test_a_long_header_may_be_included_in_every_passage():
    header = ":: Header\n" + "word " * 400
    others = [f":: P{n}\n(display: 'Header') The way goes on. [[P{n + 1}]]" for n in range(200)]
    made = dialogue(HARLOWE, "[[P0]]", *others, ":: P200\nEnd.", header)
    assert "too much to copy" not in str(made)


# The story map


def test_gold_and_functions_come_from_the_map():
    text = (
        "<<if $coins gte 5>>[[buy|A][$coins -= 5]]<</if>>\n"
        "<<if $coins lt 2>>[[beg|A][$coins to $coins + 1]]<<else>>[[nod|A]]<</if>>\n"
        "<<if setup.has('rope', 2)>>[[B]]<</if>>"
    )
    init = ":: StoryInit\n<<set $coins to 9>>"
    assert choices(SUGARCUBE, text, init, gold="coins", functions={"has": "HasItem"}) == [
        go("buy", "A", "GoldAtLeast 5", effects=["GrantGold -5"]),
        go("beg", "A", "?$coins lt 2", effects=["GrantGold 1"]),
        go("nod", "A", "GoldAtLeast 2"),
        go("B", "B", "HasItem rope 2"),
    ]
    assert choices(SUGARCUBE, text, init)[0]["conditions"] == ["?$coins gte 5"]
    doubled = choices(SUGARCUBE, text, ":: B\n<<set $coins *= 2>>", gold="coins")
    assert doubled[0]["conditions"] == ["?$coins gte 5"]


def test_entries_triggers_and_flags_come_from_the_map():
    trigger = {"kind": "Talk", "id": "party"}
    made = dialogue(
        HARLOWE,
        "(if: $k)[(set: $j to true)]",
        entries=["B", "A"],
        triggers={"B": trigger},
        set_by_game=["k"],
        read_by_game=["j"],
    )
    fields = [made[name] for name in ("start", "entries", "trigger", "setByGame", "readByGame")]
    assert fields == ["B", ["A"], trigger, ["k"], ["j"]]


def test_names_that_the_story_lacks(project):
    project.write(STORY, ":: Start\n(if: $door)[Open.]")
    story_map = "version: 1\nentries: [Start, »Strat]\nsetByGame: [door, »$dorr]\n"
    found = project.write("content/story-map.yaml", story_map).expect(*["unknown-reference"] * 2)
    assert [each.hint for each in found] == ["did you mean `Start`?", "did you mean `door`?"]
