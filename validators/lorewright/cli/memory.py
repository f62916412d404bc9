"""A command's process is short, so it spends no time on freeing what it has loaded."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

_Loaded = TypeVar("_Loaded")

# It holds itself, and is frozen with the rest, so Python does not take it apart at exit.
_latest: list[object] = []
_latest.append(_latest)


@contextmanager
def values_kept_until_exit() -> Iterator[None]:
    """Loading makes a great many objects and frees few, so collecting would only cost time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def kept(loaded: _Loaded) -> _Loaded:
    """Until the next call, or the end of the process."""
    _latest[1:] = [loaded]
    return loaded
