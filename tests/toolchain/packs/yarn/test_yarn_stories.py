"""Whole stories: very large ones, random ones and real ones."""

import json
import random
import re
from pathlib import Path

import pytest

from lorewright.api import Source
from lorewright.packs.dialogue.cut_off import cut_off
from lorewright.packs.dialogue.importing.drafts import StoryMap
from lorewright.packs.dialogue.importing.yarn import read
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright_engine.dialogue import StoryGame
from support import Folder
from yarn_stories import FILE, PROJECT, dialogues, node, reading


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
