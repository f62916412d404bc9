"""Each parser, with files that it reads and the check to run once one of them is damaged."""

import io
import json
import zipfile
from collections.abc import Callable
from datetime import date
from fnmatch import fnmatch
from functools import partial
from typing import NamedTuple

import edited
from formats import write_workbook
from fuzzing import checks
from lorewright.project.installed import load_pack
from lorewright.project.starting import template_files
from support import REPOSITORY, Folder

SEEDS = REPOSITORY / "tests/fuzzing/seeds"
PACKS = ("cards", "dialogue", "dungeon", "dive", "ledger")
_NEVER_IMPORTED = ("schema", "duplicate-id", "bad-notation", "malformed-level", "limit")
# For each game: a record of its template, and what a player types.
GAMES = {
    "cards": ("old-lighthouse", "help\nread A\nplay 1 A\n2 A\ndiscard B\npiles\nhint\nend\nundo\n"),
    "dialogue": ("the-gate", "help\n1\nlook\nundo\n2\n1\nstatus\n"),
    "dungeon": (
        "fire-or-blade",
        "pick #2\nplace A 0 0\nplace e 1 0\nremove E:0\nplace E:0 1 0\nplace Z 2 0\nturn up\n"
        "start A\nstep 1\ncast attack\nnext\nlevel\nundo\nfinish\n",
    ),
    "dive": ("the-dive", "explore\npick 1\npocket 1\nwait 2.5\ndrink\nhint\nbank 1\nagain\n"),
}


class Target(NamedTuple):
    # Fills a Folder with sound input.
    prepare: Callable
    # Globs of the files to damage, in which `*` also matches `/`.
    damaged: str
    check: Callable = checks.validates
    # How many inputs an ordinary run of the tests tries.
    usual: int = 5

    def names(self, files):
        return sorted(n for n in files if any(fnmatch(n, glob) for glob in self.damaged.split()))


def seeds(name, into=""):
    def prepare(folder):
        files = Folder(SEEDS).snapshot(name).items()
        folder.write_all({into + name: data for name, data in files if "__pycache__" not in name})

    return prepare


def template(pack, *more):
    def prepare(folder):
        folder.write_all(template_files(load_pack(pack)))
        for each in more:
            each(folder)

    return prepare


def own_kinds(folder):
    folder.write_all(edited.FILES)


def bare_data(folder):
    own_kinds(folder)
    seeds("formats")(folder)
    (folder.root / "lorewright.yaml").unlink()


def stories(folder):
    seeds("twee", "content/dialogues/")(folder)
    seeds("yarn", "content/dialogues/")(folder)
    (folder.root / "content/dialogues/map.yaml").replace(folder.root / "content/story-map.yaml")


def ledger(folder):
    template("ledger", seeds("ledger"))(folder)
    (folder.root / "guide.md").replace(folder.root / "content/knowledge/guide.md")


def results(folder):
    template("ledger")(folder)
    folder.write("results.xml", (SEEDS / "ledger/results.xml").read_bytes())


def baseline(folder):
    seeds("settings")(folder)
    assert checks.command(folder.root, "validate", "--write-baseline").exit_code == 0


def mod(folder):
    own_kinds(folder)
    assert checks.command(folder.root, "build", "--out", "base").exit_code == 0
    folder.append("lorewright.yaml", "external: base\n")


def workbook(folder, is_packed=False):
    def adjust(book):
        book["Items"].merge_cells("B2:B3")
        book["Items"]["A4"].number_format = "000"

    rows = [["id", "weight", "made", "parts"], ["rope", 1.5, date(2026, 1, 31), "hook|007"]]
    rows += [["hook", None, True, "lost"], [7, 2, "=1+1", "#REF!"]]
    write_workbook(packed := io.BytesIO(), adjust, Items=rows, Notes=[["A note."]])
    project = (SEEDS / "formats/lorewright.yaml").read_text(encoding="utf-8")
    folder.write("lorewright.yaml", project[: project.index("  unit:")])
    if is_packed:
        folder.write("items/a.xlsx", packed.getvalue())
        return
    with zipfile.ZipFile(packed) as archive:
        folder.write_all({f".parts/{name}": archive.read(name) for name in archive.namelist()})


def typed(pack):
    return template(pack, lambda folder: folder.write("typed.txt", GAMES[pack][1] + "save a\n"))


def saved(pack):
    def play(folder):
        name, lines = GAMES[pack]
        checks.command(folder.root, "play", name, "--seed", "1", typed=lines + "save game.json\n")
        # With the events cut short, more of the damage falls on the actions.
        game = json.loads(folder.read("game.json"))
        folder.write("game.json", json.dumps(game | {"events": game["events"][:40]}))

    return template(pack, play)


def _imported(name, folder, damaged, *arguments):
    # The importers of JSON carry odd values over, for `validate` to report.
    never = () if name in ("gaiden", "shattered-worlds") else _NEVER_IMPORTED
    return Target(seeds(folder, "in/"), damaged, checks.imports(name, *arguments, never=never), 3)


TARGETS = {
    "import-shattered-worlds": _imported("shattered-worlds", "shattered-worlds", "*", "in"),
    "import-gaiden": _imported("gaiden", "gaiden", "*", "in"),
    "import-yarn": _imported("yarn", "yarn", "*.yarn", "in", "--map", "in/map.yaml"),
    "import-story-map": _imported("yarn", "yarn", "*.yaml", "in", "--map", "in/map.yaml"),
    "import-harlowe": _imported("twee", "twee", "*/harlowe.*", "in/harlowe.twee"),
    "import-sugarcube": _imported("twee", "twee", "*/sugarcube.*", "in/sugarcube.twee"),
    "import-zorg": _imported("zorg", "zorg", "*", "in"),
    "stories-in-place": Target(template("dialogue", stories), "*.twee *.yarn *map.yaml", usual=2),
    "notation": Target(template("dungeon", seeds("notation", "content/levels/")), "*/level.yaml"),
    "script": Target(template("dialogue"), "*/dialogues/*"),
    "guides": Target(ledger, "*.md"),
    "test-sources": Target(ledger, "tests/*"),
    "test-results": Target(results, "*.xml", checks.reads_results),
    "tables": Target(seeds("formats"), "items/*"),
    "toml-and-waivers": Target(seeds("formats"), "*.toml"),
    "json-and-waivers": Target(seeds("formats"), "*.json"),
    "yaml-and-waivers": Target(seeds("formats"), "units/*.yaml"),
    "workbook-parts": Target(
        workbook, "*/sheet1.xml */workbook.* */s*.xml", checks.reads_a_workbook
    ),
    "workbook": Target(partial(workbook, is_packed=True), "*.xlsx"),
    "project-file": Target(seeds("settings"), "lorewright.yaml"),
    "schemas": Target(seeds("settings"), "tip.yaml part.json"),
    "baseline": Target(baseline, "*baseline*"),
    "external-bundle": Target(mod, "base/*.json"),
    "own-kinds": Target(own_kinds, "*.yaml *.json *.toml *.csv"),
    "init": Target(bare_data, "*", checks.initialises, usual=3),
    "sketching": Target(seeds("formats"), "*", checks.sketches, usual=40),
    **{f"template-{pack}": Target(template(pack), "*.yaml *.json") for pack in PACKS},
    **{
        f"content-{pack}": Target(partial(Folder.copy_content, packs=[pack]), "*.yaml", usual=1)
        for pack in GAMES
    },
    **{f"replay-{pack}": Target(saved(pack), "game.json", checks.replays, 2) for pack in GAMES},
    **{
        f"typed-{pack}": Target(typed(pack), "typed.txt", checks.plays(name), 2)
        for pack, (name, _) in GAMES.items()
    },
}
