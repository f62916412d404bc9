"""Ctrl-C, `kill` and a closed terminal: each unwinds the run, then ends it without a word.

This is imported before anything else, so it imports next to nothing.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

_SECONDS_TO_UNWIND = 10
_received: list[int] = []


def listen() -> None:
    """From now on, each of them raises KeyboardInterrupt."""
    for number in STOPS:
        # As under `nohup`, or in a script's background job.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: stop(number))
    sys.unraisablehook = _when_unraisable


def end_at_once() -> None:
    """From now on, for there is nothing left to unwind."""
    for number in STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def _when_unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands in a finalizer, and imports run many of those."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        end_if_stopped()
    sys.__unraisablehook__(lost)


def stop(number: int) -> None:
    """Whatever fails as the run unwinds is not news, so standard error is shut."""
    if not _received:
        _received.append(number)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        if hasattr(signal, "alarm"):
            signal.signal(signal.SIGALRM, lambda *_: _end_by(number))
            signal.alarm(_SECONDS_TO_UNWIND)
        raise KeyboardInterrupt
    # Asked twice. The next run removes what this one leaves.
    if number == signal.SIGINT:
        end_if_stopped()


def end_if_stopped() -> None:
    if _received:
        _end_by(_received[0])


def _end_by(number: int) -> None:
    """By the signal itself, since only then does a shell's loop stop too."""
    if os.name == "posix":
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(128 + number)


@contextmanager
def until_stopped() -> Iterator[None]:
    """For a command that has no other end, so that to be stopped is no failure."""
    try:
        yield
    except KeyboardInterrupt:
        if _received and _received[0] in STOPS:
            _received.clear()
        elif _received:
            raise


@contextmanager
def held() -> Iterator[None]:
    """They take effect once the block has ended."""
    arrived: list[int] = []
    handlers = {}
    try:
        # Only the main thread may set handlers, and only it is ever interrupted.
        with suppress(ValueError):
            for number in STOPS:
                handlers[number] = signal.signal(number, lambda number, _: arrived.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in arrived[:1]:
            signal.raise_signal(number)
