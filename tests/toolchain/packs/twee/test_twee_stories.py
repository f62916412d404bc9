"""Whole stories: very large ones, random ones and real ones."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import Folder
from twee_stories import (
    HARLOWE,
    PROJECT,
    STORY,
    SUGARCUBE,
    errors,
    reading,
    records,
    twee,
)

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
