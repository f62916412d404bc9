"""Times an edit's diagnostics, through a real `lorewright lsp`, beside a cold `validate`."""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from generated_project import RECORDS_PER_FILE, write_project
from timing import LOREWRIGHT, measure, prepare, validate

TARGET, AIM = 0.2, 0.1


class Client:
    def __init__(self, root: Path) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([LOREWRIGHT, "lsp"], stdin=pipe, stdout=pipe)
        self._version = 0
        self._send("initialize", {"rootUri": root.as_uri(), "capabilities": {}}, id=1)
        self._receive()
        self._send("initialized", {})

    def open(self, path: Path) -> list[str]:
        document = {"uri": path.as_uri(), "languageId": "yaml", "version": 0}
        self._send("textDocument/didOpen", {"textDocument": document | {"text": path.read_text()}})
        return self._rules_in(path, 0)

    def edit(self, path: Path, text: str) -> list[str]:
        self._version += 1
        document = {"uri": path.as_uri(), "version": self._version}
        change = {"textDocument": document, "contentChanges": [{"text": text}]}
        self._send("textDocument/didChange", change)
        return self._rules_in(path, self._version)

    def megabytes(self) -> float:
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024
        )

    def stop(self) -> None:
        self._process.communicate()

    def _rules_in(self, path: Path, version: int) -> list[str]:
        while True:
            said = self._receive().get("params", {})
            if (said.get("uri"), said.get("version")) == (path.as_uri(), version):
                return [each["code"] for each in said["diagnostics"]]

    def _send(self, method: str, params: object, **more: int) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self) -> Any:
        assert self._process.stdout
        length = int(self._process.stdout.readline().partition(b":")[2])
        while self._process.stdout.readline().strip():
            pass
        return json.loads(self._process.stdout.read(length))


def with_inheritance(root: Path, files: int) -> None:
    """Each file's first spell is the parent of its others."""
    write_project(root, files)
    project = root / "lorewright.yaml"
    merge = "{$.onCast: replace, $.onHit: replace, $.onExpire: replace}"
    inherit = f"id: id, inherit: {{parent: parent, merge: {merge}}}"
    project.write_text(project.read_text().replace("id: id", inherit))
    for path in (root / "spells").iterdir():
        head, _, rest = path.read_text().partition("  instant: false\n")
        parent = head.split()[2]
        heirs = rest.replace("  instant: false\n", f"  parent: {parent}\n")
        path.write_text(f"{head}  instant: false\n{heirs}")


def as_cards(root: Path, files: int) -> None:
    """The cards pack's template, with that many more cards that every world may use."""
    measure([LOREWRIGHT, "init", str(root), "--template", "cards"])
    with (root / "lorewright.yaml").open("a") as stream:
        stream.write("\nseverity: {unreachable-card: 'off'}\n")
    folder = next(root.rglob("shared")) / "cards"
    folder.mkdir()
    pick, count = random.Random(1), files * RECORDS_PER_FILE
    for index in range(files):
        lines = ["cards:"]
        for number in range(index * RECORDS_PER_FILE, (index + 1) * RECORDS_PER_FILE):
            lines += [f"  spell-{number}:", "    kind: player", "    exhaust: false", "    effect:"]
            lines += ["      kind: GainCard", f"      template: spell-{pick.randrange(count)}"]
        (folder / f"{index:05}.yaml").write_text("\n".join([*lines, ""]))


PROJECTS: dict[str, Callable[[Path, int], None]] = {
    "schema and references": write_project,
    "with declared rules": partial(write_project, with_rules=True),
    "with inheritance": with_inheritance,
    "cards pack": as_cards,
}
# Each edit, and the rule that must then be reported in that file.
EDITS = [
    (": spell-", ": spel-", "unknown-reference"),
    (": false", ": no", "schema"),
    (": false", ": [", "yaml-syntax"),
    (": false", ": true", None),
]


def edit_once(client: Client, path: Path, number: int) -> float:
    """A quick answer proves nothing unless it is the right one."""
    old, new, rule = EDITS[number % len(EDITS)]
    before, _, after = path.read_text().rpartition(old)
    started = time.perf_counter()
    found = client.edit(path, f"{before}{new}{after}# {number}\n")
    elapsed = time.perf_counter() - started
    if set(found) != ({rule} if rule else set()):
        sys.exit(f"{found} was reported for {new!r}")
    return elapsed


def time_edits(title: str, root: Path, rounds: int, edits: int) -> None:
    client = Client(root)
    paths = sorted(root.rglob("0*.yaml"))[::100]
    for path in paths:
        client.open(path)
    colds, warms = [], []
    # The two take turns, so that a busy moment on the machine slows both.
    for turn in range(rounds):
        colds.append(measure(validate(root)).wall)
        warms.append([edit_once(client, paths[turn % len(paths)], n) for n in range(8)])
    ratio = statistics.median(statistics.median(w) / c for w, c in zip(warms, colds, strict=True))
    every = sorted(each for turn in warms for each in turn)
    verdict = "aim met" if ratio <= AIM else "target met" if ratio <= TARGET else "MISSED"
    print(
        f"{title}: {statistics.median(every) * 1e3:.0f} ms (9 in 10 within"
        f" {every[len(every) * 9 // 10] * 1e3:.0f} ms) against {statistics.median(colds):.2f} s:"
        f" {ratio:.3f}; target {TARGET}, aim {AIM}, {verdict}"
    )
    sizes = []
    for number in range(edits):
        edit_once(client, paths[number // len(EDITS) % len(paths)], number)
        sizes += [client.megabytes()] if (number + 1) % (edits // 10) == 0 else []
    if sizes:
        print(f"  MB after each {edits // 10} edits: {', '.join(f'{each:.0f}' for each in sizes)}")
    client.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--edits", type=int, default=1_000, help="for the first project's memory")
    options = parser.parse_args()
    prepare()
    print(f"{options.files:,} files, {options.files * RECORDS_PER_FILE:,} records")
    with tempfile.TemporaryDirectory() as scratch:
        for position, (title, write) in enumerate(PROJECTS.items()):
            write(root := Path(scratch, "project").resolve(), options.files)
            time_edits(title, root, options.rounds, 0 if position else options.edits)
            shutil.rmtree(root)


if __name__ == "__main__":
    main()
