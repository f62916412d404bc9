"""The compact form, and the ids of lines."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lorewright.packs.dialogue import PACK
from lorewright.project.starting import template_files
from stories import Play, bundle, dialogue, parts

FILE = "content/dialogues/scene.yaml"
HEAD = "id: scene\nspeakers: [{id: me, class: scout}]\n"


@pytest.fixture
def story(folder):
    return folder.write_all(template_files(PACK))


def scripted(*steps):
    made = dialogue("scene", script=list(steps), speakers=[{"id": "me", "class": "scout"}])
    del made["nodes"]
    return bundle(made)


def told(content, *picks, **given):
    play = Play(content, "scene", **given).read_on()
    for index in picks:
        play.do("Choose", index=index)
        play.read_on()
    assert play.game.outcome(play.state) == "ended"
    return "".join(play.of("Line", "text"))


FORKS = [
    "a",
    {
        "id": "hub",
        "me": "b",
        "choices": [
            {"label": "on"},
            {"label": "then", "then": ["c", {"choices": [{"label": "in", "then": ["d"]}]}]},
            {"label": "back", "next": "hub"},
            {"label": "stop", "next": None},
            {"label": "stop later", "then": ["e", {"next": None}]},
        ],
    },
    "z",
]


@pytest.mark.parametrize(
    ("picks", "lines"),
    [([0], "abz"), ([1, 0], "abcdz"), ([2, 0], "abbz"), ([3], "ab"), ([4], "abe")],
)
def test_a_choice_goes_on_below_unless_it_says_otherwise(picks, lines):
    assert told(scripted(*FORKS), *picks) == lines


@pytest.mark.parametrize(("gold", "lines"), [(0, "aoz"), (1, "abpoz"), (2, "abr")])
def test_conditions_branches_and_otherwise_fall_through(gold, lines):
    one, two = parts("GoldAtLeast 1"), parts("GoldAtLeast 2")
    content = scripted(
        "a",
        {"text": "b", "conditions": one},
        {"branches": [{"conditions": two, "next": "rich"}, {"conditions": one, "then": ["p"]}]},
        {"choices": [{"label": "x", "conditions": two}], "otherwise": ["o"]},
        {"text": "z", "next": None},
        {"id": "rich", "text": "r"},
    )
    assert told(content, gold=gold) == lines


def test_a_script_and_its_nodes_give_the_same_bundle(story):
    story.write(FILE, HEAD + "script: " + json.dumps(FORKS))
    assert story.run("build").returncode == 0
    compact = story.snapshot("build")
    nodes = json.loads(compact["bundle/kinds/dialogue.json"])["scene"]["nodes"]
    for part in (part for node in nodes for part in (node, *node.get("choices", ()))):
        for name in [name for name, value in part.items() if name == "lineId" or not value]:
            del part[name]
    story.write(FILE, HEAD + "nodes: " + json.dumps([dict(reversed(n.items())) for n in nodes]))
    assert story.run("build").returncode == 0
    assert story.snapshot("build") == compact


@pytest.mark.parametrize(
    ("script", "rule", "phrase"),
    [
        ("- »mee: Hello.", "unknown-speaker", "did you mean `me`"),
        ("- »The sign says: keep out.", "unknown-speaker", "narration with a colon"),
        ("- {me: Hello., »efects: []}", "schema", "did you mean `effects`"),
        ("- {text: Hello., »nxet: a}", "schema", "did you mean `next`"),
        ("- »Ed: Hello.", "unknown-speaker", "`Ed`"),
        ("- me: »You are #1 in line.", "misread-line", "`#1 in line.`"),
        ("- me: &c »and so on", "misread-line", "`&c`"),
        ("- me: ! »What was that", "misread-line", "`!`"),
        ("- »me:Hello.", "misread-line", "space after the colon"),
        ("- »Rain falls.\n  - Wind blows.", "misread-line", "part of this text"),
        ("- »Rain falls.\n  next:null", "misread-line", "`next:`"),
        ("- choices:\n  - label: Go.\n    »next:", "misread-line", "blank"),
        ("- {me: One., next: »end}", "dangling-node", "write `null`"),
        ("- {me: One., next: »the-gate}", "dangling-node", "use `jump`"),
        ("- {me: One., jump: »z}\n- {id: z, me: Two.}", "dangling-node", "use `next`"),
        ("- me: »42", "schema", "quotes"),
        ("- {text: One., »me: Two.}", "schema", "already has a line"),
        ("- {»lineId: x}", "schema", "no line"),
        ("- {speaker: »you, text: Hello.}", "unknown-speaker", "`you`"),
        ("- One.\n- next: »hubb\n- {id: hub, me: Two.}", "dangling-node", "`hub`"),
        ("- choices: [{label: Go., then: [One., jump: »the-gaet]}]", "dangling-node", "`the-gate`"),
        ("- {id: a, me: One.}\n- {id: »a, me: Two.}", "duplicate-id", "twice"),
        ("- One.\n- next: null\n- me: »Two.\n- Three.", "unreachable-node", "the 1 line after"),
        ("- {me: Hi., conditions: [{kind: HasItem, id: »pei}]}", "unknown-reference", "`pie`"),
        (
            "- choices:\n  - label: Go.\n    then: [effects: [{kind: SetFlag, id: »k}]]",
            "unread-flag",
            "`k`",
        ),
    ],
)
def test_a_fault_is_reported_where_it_was_written(story, script, rule, phrase):
    found = story.write(FILE, f"{HEAD}script:\n{script}\n").expect_one(rule, phrase)
    assert found.path[0] == "script"


def test_comments_anchors_and_wrapped_lines_are_let_be(story):
    script = "- me: &hi Hello.  # warmly\n- text: *hi\n- me: A long\n    line - truly. # !\n"
    assert story.write(FILE, f"{HEAD}script:\n{script}").rules() == []


def test_repeated_words_are_pinned_by_the_fix_and_then_keep_their_ids(story):
    def ids():
        return [
            row.split(",")[0]
            for row in story.run("export", "lines").stdout.split("\n")
            if ",Yes," in row
        ]

    ask = "- me: {}\n  choices:\n    - label: Yes\n"
    story.write(FILE, f"{HEAD}script:\n" + ask.format("One?") + ask.format("Two?"))
    assert story.rules() == ["unstable-line-id"] * 2
    before = ids()
    assert story.run("validate", "--fix", "--strict").returncode == 0
    story.edit(FILE, "script:\n", "script:\n" + ask.format("Zero?"))
    new, *old = ids()
    assert old == before
    assert new not in before


def line_ids(steps):
    nodes = scripted(*steps).record("dialogue", "scene")["nodes"]
    every = [
        part for node in nodes for part in (node, *node.get("choices", ())) if "lineId" in part
    ]
    assert len({part["lineId"] for part in every}) == len(every)
    return {(part.get("text") or part["label"]): part["lineId"] for part in every}


@given(st.permutations(range(5)), st.integers(0, 4), st.integers(0, 5))
def test_a_line_keeps_its_id_when_others_are_moved_edited_or_inserted(order, edited, at):
    def step(number, text):
        return {"me": text, "choices": [{"label": f"answer {number}"}]}

    before = line_ids([step(n, f"line {n}") for n in range(5)])
    steps = [step(n, f"line {n}{'!' * (n == edited)}") for n in order]
    steps.insert(at, "A new line.")
    del before[f"line {edited}"]
    assert before.items() <= line_ids(steps).items()


def test_an_id_or_a_line_id_outlasts_a_change_of_words():
    steps = [{"id": "a", "text": "x"}, {"lineId": "vo-7", "text": "y"}, "same", "same"]
    assert list(line_ids(steps).values()) == ["scene.a", "vo-7", "scene._5ff683e5-2"]
