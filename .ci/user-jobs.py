"""Does each user's job with the lorewright that is installed beside this Python, on any system.

    python user-jobs.py FOLDER author ci reader

The others go on with the projects that the author leaves in FOLDER. Only the reader needs the
`site` extra.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

from lorewright_engine import load_bundle

COMMAND = shutil.which("lorewright", path=sysconfig.get_path("scripts")) or sys.exit(
    "not installed"
)
# The least that a machine may offer: ASCII for names and streams, or a code page on Windows.
ENVIRONMENT = os.environ | {
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONWARNDEFAULTENCODING": "1",
    "LOREWRIGHT_DEBUG": "1",
    "LOREWRIGHT_PROFILE": "profile.json",
}
# Some libraries give that warning too, harmlessly, so it cannot simply be made an error.
TROUBLE = re.compile(rb"Traceback|[/\\]lorewright(_engine|_site)?[/\\]\S+: EncodingWarning")
GAMES = ("cards", "dialogue", "dungeon", "dive")
DATA = {
    "objets trouvés.csv": "id,price\nrope,4\népée,12\noil,2\n",
    "monsters.yaml": "- {id: eel, drops: [oil]}\n- {id: 竜, drops: [rope, épée]}\n",
}


def lorewright(folder: Path, *arguments: str, status: int = 0, typed: str = "") -> str:
    done = subprocess.run(
        [COMMAND, *arguments],
        cwd=folder,
        env=ENVIRONMENT,
        input=typed.encode(),
        capture_output=True,
    )
    if done.returncode != status or TROUBLE.search(done.stderr):
        said = (done.stdout + done.stderr).decode(errors="replace")
        sys.exit(f"`lorewright {' '.join(arguments)}` gave {done.returncode} in {folder}:\n{said}")
    return done.stdout.decode()


def edit(file: Path, old: str, new: str) -> None:
    before = file.read_bytes()
    assert old.encode() in before, f"{file} lacks {old}"
    file.write_bytes(before.replace(old.encode(), new.encode(), 1))


def start_from_templates(top: Path) -> None:
    for pack in GAMES:
        lorewright(top, "init", pack, "--template", pack)
        lorewright(top / pack, "build", "--strict")
        assert pack in load_bundle(top / pack / "build/bundle").packs
        claims = json.loads(lorewright(top / pack, "prove", "--strict", "--format=json"))["claims"]
        assert "It replays" in lorewright(top / pack, "replay", claims[0]["witnessFile"])
    lorewright(top, "init", "ledger", "--template", "ledger")
    assert "no problems" in lorewright(top / "ledger", "ledger", "--strict")


def write_cards(game: Path) -> None:
    cards = game / "content/worlds/old-lighthouse/cards.yaml"
    edit(cards, "    onDraw: {kind: None}\n", "")
    assert "five-hooks" in lorewright(game, "validate", status=1)
    lorewright(game, "validate", "--fix")
    lorewright(game, "rename", "Boat Hook", "Gaffe à 竜")
    assert "Old Lighthouse" in lorewright(game, "play", "--seed=7", typed="quit\n")
    report = lorewright(game, "simulate", "--games=4", "--jobs=2", "--format=json")
    assert '"games": 4' in report


def start_from_data(game: Path) -> None:
    game.mkdir()
    for name, text in DATA.items():
        (game / name).write_bytes(text.encode())
    lorewright(game, "init")
    lorewright(game, "build", "--strict")
    assert load_bundle(game / "build/bundle").record("monster", "竜")["drops"] == ["rope", "épée"]


def review_a_fault(top: Path) -> None:
    game = top / "data"
    has_git = shutil.which("git")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for step in ("init --quiet", "add .", "commit --quiet --message=start") if has_git else ():
        subprocess.run(["git", *identity, *step.split()], cwd=game, check=True)
    edit(game / "monsters.yaml", "épée", "épéé")
    names = ("text", "github", "json", "sarif", "junit")
    reports = {name: lorewright(game, "validate", f"--format={name}", status=1) for name in names}
    assert "monsters.yaml:2:25" in reports["text"]
    assert reports["github"].startswith("::error file=monsters.yaml,line=2")
    assert "`épéé`" in json.loads(reports["json"])["diagnostics"][0]["message"]
    assert json.loads(reports["sarif"])["runs"][0]["results"][0]["ruleId"] == "unknown-reference"
    assert ElementTree.fromstring(reports["junit"]).find(".//failure") is not None
    if has_git:
        assert "monster:竜" in lorewright(game, "diff", "--base=HEAD", "--strict", status=1)
    else:
        print("There is no git here, so `diff` was not tried.")


def import_a_story(top: Path) -> None:
    (top / "café.yarn").write_bytes("title: Start\n---\nZoë: Un thé, 竜?\n===\n".encode())
    lorewright(top, "import", "yarn", "café.yarn", "--into", "story")
    assert "Un thé, 竜?" in lorewright(top / "story", "export", "lines")


def read_the_site(top: Path) -> None:
    """Of every pack at once, since each has pages and files of its own."""
    game = top / "everything"
    for pack in (*GAMES, "ledger"):
        shutil.copytree(top / pack, game, dirs_exist_ok=True, ignore=lambda *_: ["build"])
    edit(game / "lorewright.yaml", "[ledger]", f"[{', '.join(GAMES)}, ledger]")
    lorewright(game, "site", "build", "--games=2", "--jobs=1")
    pages = [page.read_bytes() for page in (game / "build/site").rglob("*.html")]
    assert any("Gaffe à 竜".encode() in page for page in pages)


def author(top: Path) -> None:
    top.mkdir(parents=True)
    start_from_templates(top)
    write_cards(top / "cards")
    start_from_data(top / "data")
    import_a_story(top)


if __name__ == "__main__":
    for user in sys.argv[2:]:
        job = {"author": author, "ci": review_a_fault, "reader": read_the_site}[user]
        job(Path(sys.argv[1]).resolve() / "mes jeux d'été")
