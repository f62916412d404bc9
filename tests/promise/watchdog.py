"""Stops a call that does not return, or that eats memory. It counts CPU time, and so not load."""

import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

resource = pytest.importorskip("resource", reason="the watchdog needs POSIX timers and limits")

MOST_NEW_MEMORY = 2**30
_SIZE_IN_PAGES = Path("/proc/self/statm")


class Hang(BaseException):
    """Not an Exception, so that no handler in the product takes it."""


def allow(seconds):
    """From now, in place of what was allowed before."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


@contextmanager
def watching():
    def give_up(*_):
        raise Hang

    handler, limits = signal.signal(signal.SIGPROF, give_up), resource.getrlimit(resource.RLIMIT_AS)
    if _SIZE_IN_PAGES.exists():
        most = int(_SIZE_IN_PAGES.read_text().split()[0]) * resource.getpagesize() + MOST_NEW_MEMORY
        most = min([most, *(each for each in limits if each != resource.RLIM_INFINITY)])
        resource.setrlimit(resource.RLIMIT_AS, (most, limits[1]))
    try:
        yield
    finally:
        allow(0)
        resource.setrlimit(resource.RLIMIT_AS, limits)
        signal.signal(signal.SIGPROF, handler)
