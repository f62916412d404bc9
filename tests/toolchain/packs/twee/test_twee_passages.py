"""Passages, stories and links."""

import re

import pytest

from lorewright.packs.dialogue.importing.drafts import plain
from support import Folder
from twee_stories import (
    HARLOWE,
    STORY,
    SUGARCUBE,
    UNSUPPORTED,
    brief,
    choices,
    errors,
    go,
    reading,
    records,
    start_steps,
    twee,
)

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
