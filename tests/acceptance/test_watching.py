"""`validate --watch`, as a real process."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from edited import FILES

CATS = "units/cats.yaml"


@contextmanager
def watching(folder):
    """Gives a function that waits until a line has some words."""
    command = [sys.executable, "-m", "lorewright", "validate", "--watch"]
    environment = {**os.environ, "LOREWRIGHT_DEBUG": "1"}
    with subprocess.Popen(
        command,
        cwd=folder.root,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        lines = queue.Queue()
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()

        def until(words):
            while words not in (line := lines.get(timeout=60)):
                assert "Traceback" not in line

        try:
            yield until
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(60)
            reader.join()
    assert process.returncode == 0


def test_it_follows_all_that_happens_to_the_files(folder):
    folder.write_all(FILES)
    with watching(folder) as until:
        until("no problems")

        # Twice, since a watch on the file itself would be lost at the first.
        for foe in ("wolf", "bear"):
            folder.write("units/.cats.tmp", FILES[CATS].replace("foe: rat", f"foe: {foe}"))
            (folder.root / "units/.cats.tmp").replace(folder.root / CATS)
            until(f"unknown unit `{foe}`")

        with (folder.root / CATS).open("w") as stream:
            half = FILES[CATS].index("fur]")
            print(FILES[CATS][:half], end="", file=stream, flush=True)
            until("yaml-syntax")
            stream.write(FILES[CATS][half:])
        until("no problems")

        folder.edit("unit.schema.yaml", "[id, hp]", "[id, hp, size]")
        until("missing field `size`")
        folder.write("unit.schema.yaml", FILES["unit.schema.yaml"])
        until("no problems")

        (folder.root / "lorewright.yaml").unlink()
        until("cannot read this file")
        folder.write("lorewright.yaml", FILES["lorewright.yaml"].replace("units/*", "units/**"))
        until("no problems")

        folder.write("units/new/deep/elk.yaml", "id: elk\n")
        until("missing field `hp`")
        shutil.rmtree(folder.root / "units/new")
        until("no problems")


def test_it_changes_no_file(units):
    done = units.run("validate", "--watch", "--fix")
    assert (done.returncode, "does not go with" in done.stderr) == (2, True)
