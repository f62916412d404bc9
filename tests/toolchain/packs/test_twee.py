import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewright.content import Content
from lorewright.packs.dialogue.importing.drafts import StoryMap, plain
from lorewright.packs.dialogue.importing.twee import read
from lorewright.pipeline.discover import discover
from lorewright.pipeline.expand import expand
from lorewright.pipeline.read import read as read_files
from lorewright.pipeline.shape import shape
from lorewright.project.loading import load_project
from lorewright.reading.source import Source
from support import Folder

PROJECT = "version: 1\ncontent: content\npacks: [dialogue]\n"
STORY = "content/dialogues/story.twee"
UNSUPPORTED = "unsupported-construct"
HARLOWE, SUGARCUBE = "Harlowe", "SugarCube"


def reading(files, **story_map):
    sources = [Source(name, Path("/tales", name), "twee", text) for name, text in files.items()]
    return read(sources, StoryMap(**story_map))


def twee(format, start, *others):
    """A story whose `Start` may link to `A` and `B`, unless they are among the others."""
    text = "\n".join([f":: Start\n{start}", *others])
    text += "".join(f"\n:: {name}\n{name}." for name in "AB" if f":: {name}\n" not in text)
    return f'{text}\n:: StoryData\n{{"format": "{format}"}}\n'


def dialogue(format, start, *others, **story_map):
    made = reading({"story.twee": twee(format, start, *others)}, **story_map)
    assert [fault.message for fault in made.faults] == []
    return plain(made.dialogues[0])


def brief(value):
    """Conditions and effects in a few characters: `k`, `!k`, `+k`, `-k` and `?unsupported`."""
    if isinstance(value, list):
        return [brief(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "Unsupported":
        ways = [*value.get("links", ()), *filter(None, [value.get("leads")])]
        return f"{'!' * value.get('negated', False)}?{value['text']}" + "".join(
            f" > {way}" for way in ways
        )
    if "kind" in value:
        signs = {"FlagSet": "", "FlagNotSet": "!", "SetFlag": "+", "ClearFlag": "-"}
        rest = " ".join(str(each) for name, each in value.items() if name != "kind")
        return signs.get(value["kind"], f"{value['kind']} ") + rest
    return {name: brief(each) for name, each in value.items() if name != "lineId"}


def start_steps(format, start, *others, **story_map):
    script = brief(dialogue(format, start, *others, **story_map)["script"])
    steps = script[: next(n for n, step in enumerate(script) if n and "id" in step)]
    del steps[0]["id"]
    return steps


def choices(*arguments, **story_map):
    return start_steps(*arguments, **story_map)[-1].get("choices")


def go(label, target, *conditions, effects=()):
    lists = {"conditions": list(conditions), "effects": list(effects)}
    return {"label": label, **{name: each for name, each in lists.items() if each}, "next": target}


@pytest.fixture
def project(folder):
    return folder.write("lorewright.yaml", PROJECT)


def errors(project):
    found = project.check()
    return [(d.rule, d.location.line) for d in found if d.severity == "error"]


def records(root):
    """The dialogues as nodes, which must fit the schema. No rule runs, so it is quick."""
    project = load_project(root)
    content, discovery = Content(project), discover(project)
    expand(content, discovery, read_files(project, discovery))
    assert [fault.message for fault in shape(content)] == []
    return [record.value for record in content.shelves["dialogue"].records]


# Passages and stories


def test_a_story_becomes_one_dialogue():
    text = (
        ':: StoryTitle\nThe Old Mill!\n\n:: StoryData\n{"start": "Door", "ifid": "X"}\n\n'
        ':: Door [dark wet] {"position": "1,2"}\nA door. Go [[in->Loft]]?\n\n* [[Loft]]\n\n'
        ":: Loft\n\n:: Look [stylesheet]\nb { color: red }\n"
    )
    assert plain(reading({"mill.twee": text}).dialogues) == [
        {
            "id": "the-old-mill",
            "title": "The Old Mill!",
            "origin": {"format": "twee", "file": "mill.twee"},
            "once": True,
            "start": "Door",
            "script": [
                {
                    "id": "Door",
                    "text": "A door. Go in?",
                    "choices": [go("in", "Loft"), go("Loft", "Loft")],
                    "extra": {"tags": ["dark", "wet"], "position": "1,2"},
                },
                {"id": "Loft", "next": None},
            ],
            "extra": {
                "storyData": {"start": "Door", "ifid": "X"},
                "passages": [{"name": "Look", "tags": ["stylesheet"], "text": "b { color: red }"}],
            },
        }
    ]


@pytest.mark.parametrize(
    ("header", "name", "extra"),
    [
        ("::Tight", "Tight", None),
        (r":: A \[1\] \{x\} \\ [t\]g]", "A [1] {x} \\", {"tags": ["t]g"]}),
        (':: Room[a]{"size":"1,1"}', "Room", {"tags": ["a"], "size": "1,1"}),
        (":: Room [] <10,20>", "Room", {"position": "10,20"}),
        (":: _step1", "passage_step1", {"name": "_step1"}),
    ],
)
def test_headers(header, name, extra):
    made = reading({"a.tw": f"{header}\nText."})
    (step,) = made.dialogues[0]["script"]
    assert (step["id"], step.get("extra"), made.faults) == (name, extra, [])


def test_a_link_follows_a_renamed_passage():
    assert choices(HARLOWE, "[[_x]]", ":: _x\nX.") == [go("_x", "passage_x")]


@pytest.mark.parametrize(
    ("text", "phrase", "severity"),
    [
        (':: Start »{"size": }\nHi.', "JSON in this header", "warning"),
        (':: Start »{"size": NaN}\nHi.', "cannot be kept", "warning"),
        (':: Start »{"a":' + "[" * 5000 + "]" * 5000 + "}\nHi.", "JSON", "warning"),
        (":: Start\nHi.\n:: »StoryData\n{start: 1}", "`StoryData`", "warning"),
        (":: Start »[a b\nHi.", "no closing `]`", "error"),
        (":: Start [a] »b\nHi.", "`b` has no place", "error"),
        ("»::\nHi.", "no name", "error"),
        ("<!-- fine -->\n»Notes.\n:: Start\nHi.", "before the first passage", "warning"),
        ("»Only [[prose]].", "no passage", "error"),
        (":: »StoryTitle\nNothing", "no passage to play", "warning"),
        (":: Start\nHi.\n:: S [stylesheet]\n»::selection {\n}", "line of CSS", "warning"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_files(project, text, phrase, severity):
    assert project.write(STORY, text).expect_one("story-syntax", phrase).severity == severity


@pytest.mark.parametrize(
    ("format", "text", "phrase"),
    [
        (SUGARCUBE, "»<<if $k>>[[A]]", "`<<if>>` is never closed"),
        (SUGARCUBE, '<<if $k>>»<<link "a" "A">><</if>><</link>>', "`<<link>>` is never closed"),
        (SUGARCUBE, "»<<if $k> [[A]]<</if>>", "`<<if` is never closed"),
        (SUGARCUBE, "[[A]]»<</if>>", "no `<<if>>` for this to close"),
        (SUGARCUBE, "»<<else>>[[A]]", "not directly inside"),
        (HARLOWE, "(if: $k)»[ [[A]]", "hook is never closed"),
        (HARLOWE, "»(if: $k[ [[A]] ]", "`(if:` is never closed"),
    ],
)
def test_broken_macros(project, format, text, phrase):
    assign = "<<set $k to true>>" if format == SUGARCUBE else "(set: $k to true)"
    reader = "<<if $k>>Yes.<</if>>" if format == SUGARCUBE else "(if: $k)[Yes.]"
    project.write(STORY, twee(format, f"{assign}[[B]]\n{text}", f":: B\n{reader}"))
    project.expect_one("story-syntax", phrase)


def test_an_else_must_come_last():
    text = twee(SUGARCUBE, "<<if $k>>a<<else>>b<<elseif $j>>c<</if>>")
    (fault,) = reading({"a.tw": text}).faults
    assert text[slice(*fault.place.span)] == "<<else>>"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        (HARLOWE, "An aside (note: it's open, and a [bracket, :-} and 1 < 2."),
        (HARLOWE, "It costs $5 (or: less"),
        (SUGARCUBE, "<<Bonjour, dit-elle. 1 << 2 /* and [[ open"),
        (SUGARCUBE, "//*Stars*// at https://a.example/%20/*/x"),
    ],
)
def test_prose_that_looks_like_code_is_kept(format, text):
    assert start_steps(format, text) == [{"text": text, "next": None}]


def test_a_duplicate_passage_is_one_warning_and_links_lead_to_the_last(project):
    project.write(STORY, ":: Start\n[[Hall]]\n:: Hall\nOld.\n:: »Hall\nNew.")
    assert project.expect_one("duplicate-id", "`Hall` is defined twice").severity == "warning"
    texts = {node["id"]: node.get("text") for node in records(project.root)[0]["nodes"]}
    assert texts == {"Start": None, "Hall (2)": "Old.", "Hall": "New."}


def test_a_start_that_names_nothing_is_the_only_fault(project):
    project.write(STORY, ':: StoryData\n{"start": "»Prologue"}\n:: One\n[[Two]]\n:: Two\nEnd.')
    project.expect_one("dangling-node", "`Prologue`")


def test_fragments_open_wherever_nothing_leads_in():
    text = ":: Tail\n.\n:: Loop\n[[Back]]\n:: Back\n[[Loop]] [[Tail]]\n:: Lone\n[[Lone]]"
    made = reading({"bits.tw": text})
    (only,) = made.dialogues
    assert (only["start"], only["entries"], "once" in only) == ("Loop", ["Lone"], False)
    assert "`Loop` and `Lone`" in made.notes[0]


DATA = ":: StoryData\n{}\n"


@pytest.mark.parametrize(
    ("files", "stories"),
    [
        (
            {"a/data.tw": DATA, "b/title.tw": ":: StoryTitle\nOne", "c.tw": ":: Start"},
            {"one": ["Start"]},
        ),
        (
            {"a/meta/d.tw": DATA, "a/src/x.tw": ":: X", "b/d.tw": DATA + ":: Y", "c/z.tw": ":: Z"},
            {"a": ["X"], "d": ["Y"], "z": ["Z"]},
        ),
        (
            {"a.tw": DATA + ":: A", "b.tw": DATA + ":: B\n[[More]]", "more.tw": ":: More"},
            {"a": ["A"], "tales": ["B", "More"]},
        ),
        ({"a/s.tw": ":: Start", "b/s.tw": ":: Start"}, {"s": ["Start"], "s-2": ["Start"]}),
    ],
)
def test_files_are_grouped_into_stories(files, stories):
    made = reading(files)
    assert {d["id"]: [step["id"] for step in d["script"]] for d in made.dialogues} == stories
    assert made.faults == []


def test_stories_keep_their_flags_apart():
    text = ":: Start\n<<set $k to true>>"
    made = reading({"a.tw": DATA + text, "b.tw": DATA + text})
    assert [brief(d["script"][0]["effects"]) for d in made.dialogues] == [["+a/k"], ["+b/k"]]


def test_faults_point_into_each_file_of_a_story(project):
    project.write("content/dialogues/a.tw", ":: Start\n[[Yard]]\n[[Go->»Cellar]]")
    project.write("content/dialogues/b.twee", ":: Yard\n(goto: '»Moon')\n:: »Attic\nDust.")
    project.expect("dangling-node", "dangling-node", "unreachable-node")


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_change_nothing(ending):
    text = twee(SUGARCUBE, "One \\\ntwo.\n\n<<if $n > 1>>\n[[A]]\n<</if>>", ":: S [script]\na\nb")
    assert reading({"a.tw": text.replace("\n", ending)}) == reading({"a.tw": text})


# Links


@pytest.mark.parametrize(
    ("format", "text", "label"),
    [
        *((each, "[[A]]", "A") for each in (HARLOWE, SUGARCUBE, "Chapbook", "Snowman", "Paloma")),
        *(
            (each, link, "go on")
            for each in (HARLOWE, SUGARCUBE, "Chapbook")
            for link in ("[[go on->A]]", "[[A<-go on]]", "[[go on|A]]", "[[ go on -> A ]]")
        ),
        (HARLOWE, "[[a->b->A]]", "a->b"),
        (HARLOWE, "[[A<-b<-c]]", "b<-c"),
        (HARLOWE, "[[->A]]", "A"),
        (HARLOWE, "[[//A//]]", "//A//"),
        (HARLOWE, '(link-goto: "it\'s (so)", "A")', "it's (so)"),
        (HARLOWE, "(Link_GoTo: 'A')", "A"),
        (HARLOWE, '(link: "go")[(go-to: "A")]', "go"),
        (HARLOWE, '(link-reveal-goto: "go", "A")[]', "go"),
        (HARLOWE, "{\n[ [[A]] ]\n}", "A"),
        (SUGARCUBE, '[["a|b (+1)"|A]]', "a|b (+1)"),
        (SUGARCUBE, '[[go|"A"]]', "go"),
        (SUGARCUBE, "[[[1] go|A]]", "[1] go"),
        (SUGARCUBE, '<<link "a >> b" "A">><</link>>', "a >> b"),
        (SUGARCUBE, "<<button [[go->A]]>><</button>>", "go"),
        (SUGARCUBE, "<<link go A>><<endlink>>", "go"),
        (SUGARCUBE, '<<link " ">>\n<<goto [[A]]>>\n<</link>>', "(no label)"),
        (SUGARCUBE, "<<return [[go|A]]>>", "go"),
        (SUGARCUBE, "> [[A]]<br>", "A"),
    ],
)
def test_links(format, text, label):
    assert start_steps(format, text) == [{"choices": [go(label, "A")]}]


def test_sugarcube_splits_a_link_at_its_first_separator():
    assert choices(SUGARCUBE, "[[a|b->A]]") == [go("a", "b->A")]


@pytest.mark.parametrize(
    ("format", "text", "shown"),
    [
        (HARLOWE, "a<!-- [[X]] -->", "a"),
        (HARLOWE, "``[[X]] ` (goto: 'X')``", "[[X]] ` (goto: 'X')"),
        (HARLOWE, "{a\n  b}\\\nc<br>d", "a bc\nd"),
        (SUGARCUBE, "a/* [[X]] *//% [[X]] %/<!-- [[X]] -->", "a"),
        (SUGARCUBE, '"""[[X]]""" {{{[[X]]}}} <nowiki>$x</nowiki> $$5', "[[X]] [[X]] $x $5"),
        (SUGARCUBE, "<<nobr>>a\nb<</nobr>>\n\\:: c", "a b\n:: c"),
        ("Snowman", "a/* [[X]] */\n// [[X]]", "a"),
        ("Chapbook", "a\n[note]\n[[X]]\n[continue]\nb", "a\n\nb"),
    ],
)
def test_comments_and_verbatim_text_hide_links(format, text, shown):
    assert start_steps(format, text) == [{"text": shown, "next": None}]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        (HARLOWE, "[[site->https://a.example/b]]"),
        (SUGARCUBE, "[[mail|mailto:a@b.example]]"),
        (SUGARCUBE, "[[manual|docs/manual.pdf]]"),
        (SUGARCUBE, "[img[cat.png]]"),
    ],
)
def test_a_url_is_no_link(format, text):
    assert start_steps(format, text) == [{"text": text, "effects": [f"?{text}"], "next": None}]


@pytest.mark.parametrize(
    ("format", "text", "way"),
    [
        (SUGARCUBE, "[[on|previous()]]", "back"),
        (SUGARCUBE, "[[on|passage()]]", "back"),
        (SUGARCUBE, '<<back "on">>', "back"),
        (SUGARCUBE, '<<return "on">>', "back"),
        (SUGARCUBE, "[[on|$where]]", "anywhere"),
        (SUGARCUBE, '<<link "on" `"Room" + $n`>><</link>>', "anywhere"),
        (SUGARCUBE, '[[on|either("A", "B")]]', "A > B"),
        (HARLOWE, '(link-undo: "on")', "back"),
        (HARLOWE, '(link-goto: "on", (history:)\'s last)', "back"),
        (HARLOWE, "[[on->$where]]", "anywhere"),
        (HARLOWE, '(link-goto: "on", (either: "A", "B"))', "A > B"),
    ],
)
def test_computed_targets(format, text, way):
    (choice,) = choices(format, text)
    assert (choice["label"], choice["next"]) == ("on", None)
    assert re.fullmatch(rf"\?[^\n]* > {way}", *choice["effects"])


@pytest.mark.parametrize(
    ("format", "text", "label", "condition"),
    [
        (SUGARCUBE, '<a data-passage="A"><b>go</b></a>', "go", '<a data-passage="A">'),
        (SUGARCUBE, "[img[go|x.png][A]]", "go", "[img[go|x.png][A]]"),
        (SUGARCUBE, '<<timed 2s>><<goto "A">><</timed>>', "Continue", "<<timed 2s>>"),
        (SUGARCUBE, '<<linkreplace "x">>[[A]]<</linkreplace>>', "A", '<<linkreplace "x">>'),
        (SUGARCUBE, "<<fade>>[[A]]<</fade>>", "A", "<<fade>>"),
        (SUGARCUBE, '<<choice "A" "go">>', "go", '<<choice "A" "go">>'),
        (SUGARCUBE, "<<actions [[go|A]]>>", "go", "<<actions [[go|A]]>>"),
        (SUGARCUBE, "<<switch $n>><<case 1>>[[A]]<</switch>>", "A", "<<switch $n>><<case 1>>"),
        (SUGARCUBE, "<<if false>>[[A]]<</if>>", "A", "false"),
        (HARLOWE, '(live: 1s)[(goto: "A")]', "Continue", "(live: 1s)"),
        (HARLOWE, '(link: "look")[ [[A]] ]', "A", '(link: "look")'),
        (HARLOWE, '(click-goto: "door", "A")', "door", '(click-goto: "door", "A")'),
        (HARLOWE, "|secret)[ [[A]] ]", "A", "|secret)["),
        ("Chapbook", "[if brave]\n[[A]]", "A", "[if brave]"),
        ("Snowman", "<% if (s.k) { %>[[A]]<% } %>", "A", "<% if (s.k) { %>"),
    ],
)
def test_a_link_in_something_unsupported_is_still_a_choice(format, text, label, condition):
    last = start_steps(format, text)[-1]
    assert (last["choices"], last["otherwise"]) == ([go(label, "A", f"?{condition}")], None)


@pytest.mark.parametrize(
    ("format", "text", "other"),
    [
        (SUGARCUBE, "<<popup 'A'>> <<door B>>", ""),
        (SUGARCUBE, "<<print '[[go|A]]'>><<script>>Engine.play('B')<</script>>", ""),
        (SUGARCUBE, "<b onclick=\"Engine.play('A')\">x</b><<textbox '$n' '' 'B'>>", ""),
        (SUGARCUBE, "<<print '[[go|' + $where + ']]'>>", ""),
        (SUGARCUBE, "<<include $where>>", ""),
        (SUGARCUBE, "<a @data-passage='$where'>x</a>", ""),
        (SUGARCUBE, "Hi.", ":: StoryMenu\n[[A]]\n:: W [widget]\n<<widget w>>[[B]]<</widget>>"),
        (SUGARCUBE, "Hi.", ":: S [script]\n// Don't.\nvar x = {a: 'A', b: \"B\"};"),
        (SUGARCUBE, "Hi.", ":: S [script]\nEngine.play(next);"),
        (SUGARCUBE, "[[A]]", ":: StoryInterface\n<div data-passage='B'></div>"),
        (SUGARCUBE, "[[A]]", ":: StoryInit\n<<include 'B'>>\n:: pic [Twine.image]\ndata:x"),
        (HARLOWE, "Hi.", ":: top [header]\n[[A]]\n:: end [footer]\n(display: 'B')"),
        (HARLOWE, "(set: $m to (macro: [(output:)[It's [[A]].]]))(either: '[[B]]')", ""),
        (HARLOWE, "(link-storylet: 1)", ""),
        (HARLOWE, "(goto: 'A')If nothing happens, [[click->B]].", ""),
        (HARLOWE, "[[click->B]](goto: 'A')", ""),
        ("Chapbook", "x: \"{embed passage: 'A'}\"\n--\n{link to: 'B'}", ""),
        ("Chapbook", "{link to: where}", ""),
        ("Snowman", "<%= story.render('A') %><a data-passage='B'>b</a>", ""),
    ],
)
def test_what_may_be_reached_in_an_unsupported_way_is_no_error(project, format, text, other):
    project.write(STORY, twee(format, text, other))
    assert errors(project) == []
    assert UNSUPPORTED in project.rules()


def test_a_name_in_a_plain_string_or_a_way_back_reaches_nothing(project):
    project.write(STORY, twee(SUGARCUBE, "<<set $room to 'A'>><<back>>[[B]]"))
    assert errors(project) == [("unreachable-node", 3)]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        (SUGARCUBE, "<<include '»Gone'>>"),
        (SUGARCUBE, "<<timed 1s>><<goto '»Gone'>><</timed>>"),
        (SUGARCUBE, "<a data-passage='»Gone'>x</a>"),
        (SUGARCUBE, "<<if $n > 1 or $j>>[[x|»Gone]]<</if>>[[y|Start][$j to true]]"),
        (HARLOWE, "(display: 'In')(display: 'In')\n:: In\n[[»Gone]]"),
        (HARLOWE, "(display: 'In')(display: 'In')\n:: In\n(display: '»Gone')"),
    ],
)
def test_a_dangling_link_is_reported_once_however_it_is_copied(project, tmp_path, format, text):
    project.write(STORY, twee(format, f"[[A]] [[B]]\n{text}"))
    (found,) = [each for each in project.check() if each.severity == "error"]
    place = found.location
    assert (found.rule, place.file, place.line, place.column) == (
        "dangling-node",
        *project.marks[0],
    )
    project.run("import", "twee", STORY, "--into", tmp_path / "new")
    assert [rule for rule, _ in errors(Folder(tmp_path / "new"))] == ["dangling-node"]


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


# Limits


@pytest.mark.parametrize(
    ("format", "opener", "closer"),
    [(HARLOWE, "(if: $k)[x", "]"), (HARLOWE, "[ ", " ]"), (SUGARCUBE, "<<if $k>>x", "<</if>>")],
)
def test_absurd_nesting_is_a_limit(format, opener, closer):
    (fault,) = reading({"a.tw": twee(format, opener * 5000 + closer * 5000)}).faults
    assert (fault.rule, fault.fatal) == ("limit", True)


def test_deep_nesting_still_imports(project, tmp_path):
    nest = "".join(f"<<if $v{n}>>x<<set $w to not $w>>" for n in range(95))
    text = twee(SUGARCUBE, f"[[B]]<<link a>>{nest}{'<</if>>' * 95}<<goto A>><</link>>")
    done = project.write(STORY, text).run("import", "twee", STORY, "--into", tmp_path / "new")
    assert "macros deep" in done.stdout + done.stderr
    assert errors(Folder(tmp_path / "new")) == []


@pytest.mark.parametrize("format", [HARLOWE, SUGARCUBE, "Chapbook"])
def test_long_runs_of_one_thing_are_read(format):
    pieces = ["[[", "[[a", "<!--", "/*", '<a "', "<<a ", "<<if ", "(a:", '\\"', "{", "<%", " "]
    for piece in pieces:
        assert reading({"a.tw": twee(format, "x" + piece * 4_000 + "x")}).dialogues


# Whole stories

PIECES = [
    *("\n", " ", "text", "\n:: A\n", "\n:: Start\n", "\n:: _b [header]\n", "\n:: StoryInit\n"),
    *("\n:: s [script]\n", "\n:: i [startup]\n", "\n::\n", "[[", "]]", "[", "]", "|", "->", "A"),
    *("[[A]]", "[[ ]]", "[[x|]]", "[[x|$k]]", "[[x|s]]", "[[A][$k to true]]", "[img[x][A]]", "`"),
    *("(if: $k)", "(else:)", "(else-if: $j or $k)", "(set: $k to true)", "(set: $k to not it)"),
    *("(goto: 'A')", "(goto:)", "(display: 'A')", "(link: '')", "(link:)", "(live:)", "(css: 1)"),
    *("(if:", "(set:", ")", "(", "+", "$k", " and ", " not ", '"', "'", "{", "}", "[=", "|a)", ","),
    *("<<if $k>>", "<<if $k or $n > 1>>", "<<else>>", "<</if>>", "<<set $k to true>>", "<<if "),
    *("<<link 'x'>>", "<<link ''  ''>>", "<</link>>", "<<goto A>>", "<<include A>>", "<<back>>"),
    *("<<switch $k>>", "<<case 1>>", "<<default>>", "<</switch>>", "<<silently>>", "<</silently>>"),
    *("<<x>>", "<</x>>", ">>", "<<set ", "<b>", "<a data-passage='A'>", "<%", "%>", "\\", "\x85"),
]


@settings(max_examples=80)
@given(
    st.sampled_from([HARLOWE, SUGARCUBE, "Chapbook", "Snowman", ""]),
    st.lists(st.sampled_from(PIECES), min_size=5, max_size=40).map("".join),
)
def test_any_text_gives_a_dialogue_that_fits_the_schema(tmp_path_factory, format, text):
    project = Folder(tmp_path_factory.mktemp("fuzz")).write("lorewright.yaml", PROJECT)
    (made,) = records(project.write(STORY, twee(format, text)).root)
    lines = [each for node in made["nodes"] for each in (node, *node.get("choices", ()))]
    said = {
        (each["lineId"], each.get("text") or each["label"]) for each in lines if "lineId" in each
    }
    assert len(said) == len(dict(said))


class RandomStory:
    """A story of flags, links, jumps and includes, with a plain reading of what it means."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.format = self.dice.choice([HARLOWE, SUGARCUBE])
        self.count = 0
        self.first = {name: self.dice.random() < 0.3 for name in "ijk"}
        self.passages = {name: self.block(0, name) for name in ("Start", "A", "B", "In")}

    def test(self, depth=0):
        kind = self.dice.choice(["flag", "flag", "not", "and", "or"] if depth < 2 else ["flag"])
        if kind == "flag":
            return f"${self.dice.choice('ijk')}"
        left, right = self.test(depth + 1), self.test(depth + 1)
        return f"(not {left})" if kind == "not" else f"({left} {kind} {right})"

    def block(self, depth, passage):
        kinds = ["text", "set", "link", "link"] + ["if", "if"] * (depth < 2)
        kinds += ["include"] * (passage != "In") + ["goto"] * (passage == "A" and depth > 0)
        return [self.part(self.dice.choice(kinds), depth, passage) for _ in range(3)]

    def part(self, kind, depth, passage):
        self.count += 1
        change = self.dice.choice("ijk"), self.dice.random() < 0.5
        if kind == "if":
            tests = [self.test(), self.test(), None][self.dice.randrange(2) :]
            tests = tests[: self.dice.randint(1, 3)]
            return kind, [(test, self.block(depth + 1, passage)) for test in tests]
        return kind, (f"w{self.count}", self.dice.choice(["Start", "A", "B"]), change)

    def written(self, block):
        return "\n".join(self.written_part(*part) for part in block)

    def written_part(self, kind, detail):
        is_harlowe = self.format == HARLOWE
        if kind == "if":
            text = ""
            for number, (test, body) in enumerate(detail):
                name, inner = "else" * bool(number) + "if" * bool(test), self.written(body)
                text += (
                    f"({name}: {test or ''})[\n{inner}\n]"
                    if is_harlowe
                    else f"<<{name} {test or ''}>>\n{inner}\n"
                )
            return text + "<</if>>" * (not is_harlowe)
        word, target, (flag, value) = detail
        change = f"${flag} to {str(value).lower()}"
        return {
            "text": (word, word),
            "set": (f"<<set {change}>>", f"(set: {change})"),
            "goto": ("<<goto 'B'>>", "(goto: 'B')"),
            "include": ("<<include 'In'>>", "(display: 'In')"),
            "link": (
                f"[[{word}|{target}][{change}]]",
                f"(link: '{word}')[(set: {change})(goto: '{target}')]",
            ),
        }[kind][is_harlowe]

    def text(self):
        first = self.written([("set", ("", "", each)) for each in self.first.items()])
        init = ":: I [startup]" if self.format == HARLOWE else ":: StoryInit"
        start, *others = (f":: {name}\n{self.written(b)}" for name, b in self.passages.items())
        return twee(self.format, start.removeprefix(":: Start\n"), *others, f"{init}\n{first}")

    def visit(self, name, flags):
        """The words that the player reads, and the links on offer."""
        words, links, jumps = [], [], []

        def run(block):
            for kind, detail in block:
                if jumps and self.format == HARLOWE:
                    return
                if kind == "if":
                    holding = (b for t, b in detail if not t or eval(t.replace("$", ""), {}, flags))
                    run(next(holding, []))
                elif kind == "include":
                    run(self.passages["In"])
                elif kind == "set":
                    flags.update([detail[2]])
                elif kind != "text" or not jumps:
                    {"text": words, "link": links, "goto": jumps}[kind].append(detail)

        run(self.passages[name])
        more, links = self.visit("B", flags) if jumps else ([], links)
        return [word for word, _, _ in words] + more, links


def walk_to_choices(nodes, name, flags):
    def holds(arm):
        return all((c["id"] in flags) == (c["kind"] == "FlagSet") for c in arm["conditions"])

    words = []
    while name:
        node = nodes[name]
        words += node.get("text", "").split()
        apply(node["effects"], flags)
        if "choices" in node:
            return words, list(filter(holds, node["choices"]))
        name = next(filter(holds, node["branches"]))["next"] if "branches" in node else node["next"]
    return words, []


def apply(effects, flags):
    for effect in (each for each in effects if each["kind"] != "Unsupported"):
        (flags.add if effect["kind"] == "SetFlag" else flags.discard)(effect["id"])


@pytest.mark.parametrize("seed", range(60))
def test_a_dialogue_plays_as_its_story_does(project, seed):
    story = RandomStory(seed)
    (made,) = records(project.write(STORY, story.text()).root)
    if "cannot be a flag" in str(made):
        assert "through too much to copy" in str(made)
        return
    nodes = {node["id"]: node for node in made["nodes"]}
    variables, flags, passage = dict(story.first), set(), "Start"
    for _ in range(30):
        words, links = story.visit(passage, variables)
        said, offered = walk_to_choices(nodes, passage, flags)
        assert (said, [each["label"] for each in offered]) == (words, [each[0] for each in links])
        if not links:
            break
        pick = story.dice.randrange(len(links))
        _, passage, change = links[pick]
        variables.update([change])
        apply(offered[pick]["effects"], flags)
        assert offered[pick]["next"] == passage


def without_paths(value):
    if isinstance(value, dict):
        return {k: without_paths(v) for k, v in value.items() if k not in ("source", "file")}
    return [without_paths(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(3))
def test_importing_and_reading_in_place_agree(project, tmp_path, seed):
    text = RandomStory(seed).text() + ":: C [x] {\"y\": 1}\n<b>'Né': $n</b>\n\n#1\n[[Gone]]"
    project.write(STORY, text).run("import", "twee", STORY, "--into", tmp_path / "new")
    (imported,) = records(tmp_path / "new")
    assert without_paths([imported]) == without_paths(records(project.root))


LANCELOT = [
    "unreachable-node `lancelot`",
    "unreachable-node `kingdom`",
    "unreachable-node `defend`",
]
LANCELOT += ["dangling-node `start`"] * 4
MARKET = ["dangling-node `Market`"] * 2


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        (".", LANCELOT + MARKET * 2),
        ("lancelot", LANCELOT),
        ("lancelot/story.twee", LANCELOT),
        ("baloney-detectives", []),
        ("sugarcube-fragments", MARKET * 2),
        ("sugarcube-fragments/MarketStealEvent.twee", MARKET),
        ("sugarcube-fragments/MarketNeedHeroEvent.twee", MARKET),
    ],
)
def test_the_samples_have_their_real_faults_and_no_others(samples, folder, source, wanted):
    assert folder.run("import", "twee", samples / "twee" / source, "--into", ".").returncode == 0
    found = [each for each in folder.check() if each.severity == "error"]
    assert sorted(f"{d.rule} {re.search('`.*?`', d.message)[0]}" for d in found) == sorted(wanted)
