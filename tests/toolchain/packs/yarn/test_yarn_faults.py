"""Diagnostics, and their places."""

import json

import pytest

from lorewright.packs.dialogue.importing.yarn.syntax import written
from yarn_stories import FILE, MAP, drafts, node, reading

UNSUPPORTED = "unsupported-construct"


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
