"""Runs a target on damaged input, and says how to get a failure again."""

import random
import shutil
import signal
from contextlib import contextmanager

from fuzzing.mutator import mutate
from support import Folder

# Of CPU time, for an input that should take a hundredth of that.
HANG_SECONDS = 20


class Hang(BaseException):
    """Not an Exception, so that the product cannot catch it."""


@contextmanager
def stopping_a_hang(seconds):
    def stop(*_):
        raise Hang(f"still running after {seconds} seconds")

    if not hasattr(signal, "setitimer"):
        yield
        return
    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def sound_files(target, root):
    root.mkdir()
    target.prepare(Folder(root))
    return Folder(root).snapshot()


def damaged(target, files, seed):
    chance = random.Random(seed)
    name = chance.choice(target.names(files))
    is_data = name.endswith((".yaml", ".json"))
    return name, mutate(chance, files[name], is_data)


def attempt(target, root, files, seconds=HANG_SECONDS):
    shutil.rmtree(root)
    Folder(root).write_all(files)
    with stopping_a_hang(seconds):
        return target.check(root)


def fuzz(target, root, seeds):
    files = sound_files(target, root)
    assert not {"refused", "project-file"} & attempt(target, root, files), "the seed is unsound"
    for seed in seeds:
        name, data = damaged(target, files, seed)
        try:
            attempt(target, root, files | {name: data})
        except (Exception, Hang) as error:
            raise AssertionError(f"with the seed {seed!r}, {root / name} was {data!r}") from error
