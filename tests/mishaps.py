"""Runs a command in a forked process, where it can be killed or denied its disk at a set step."""

import os
import re
import resource
import signal
import sys
import tempfile
from itertools import count
from typing import NamedTuple

from lorewright.__main__ import run

_TEMPORARY = re.compile(r"\.lorewright-(?!site|baseline.yaml$)")
_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.link", "os.chmod", "os.chown"}


class Ended(NamedTuple):
    # Below 0, the signal that ended it.
    status: int
    out: str
    err: str


def start(folder, *arguments, before=lambda: None, typed=""):
    """Gives a function that waits for its end. `before` runs in the new process."""
    typing = tempfile.TemporaryFile()  # noqa: SIM115
    typing.write(typed.encode())
    typing.seek(0)
    pipes = os.pipe(), os.pipe()
    if not (process := os.fork()):
        status = 99
        try:
            os.chdir(folder)
            for number, file in enumerate([typing.fileno(), pipes[0][1], pipes[1][1]]):
                os.dup2(file, number)
            for number, name in enumerate(["stdin", "stdout", "stderr"]):
                stream = os.fdopen(number, "w" if number else "r", closefd=False)
                setattr(sys, name, stream)
                setattr(sys, f"__{name}__", stream)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.alarm(120)
            sys.argv = ["lorewright", *map(str, arguments)]
            before()
            run()
        except SystemExit as ending:
            status = ending.code
        finally:
            os._exit(status)
    typing.close()
    for _, written in pipes:
        os.close(written)

    def wait():
        """The pipes end only when every worker has, too."""
        with os.fdopen(pipes[0][0]) as out, os.fdopen(pipes[1][0]) as err:
            said = out.read(), err.read()
        return Ended(os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]), *said)

    return wait


def at_step(step, action):
    """For `before`: calls `action` just ahead of that change to the disk, counted from 0."""

    def arm():
        steps, process = count(), os.getpid()
        sys.dont_write_bytecode = True

        def watch(event, details):
            is_write = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
            is_step = (is_write and not isinstance(details[0], int)) or event in _CHANGES
            if is_step and os.getpid() == process and next(steps) == step:
                action(event, details)

        sys.addaudithook(watch)

    return arm


def signalled(number):
    return lambda *_: os.kill(os.getpid(), number)


def with_room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def state(root):
    """All that a folder holds, hidden or not: links, permissions and bytes."""
    return {
        path.relative_to(root).as_posix(): str(path.readlink())
        if path.is_symlink()
        else (path.stat().st_mode, path.is_file() and path.read_bytes())
        for path in root.rglob("*")
    }


def visible(files):
    return {name: each for name, each in files.items() if not _TEMPORARY.search(name)}
