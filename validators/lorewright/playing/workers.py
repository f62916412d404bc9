"""Spreads jobs over processes. Results come back in order, so their number changes nothing."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread
from typing import Self, TypeVar

from lorewright import signals
from lorewright.faults import RefusalError
from lorewright.playing.catalogue import Catalogue
from lorewright.project.installed import add_plugins, plugin_files
from lorewright_engine import Bundle

Job = TypeVar("Job")
Result = TypeVar("Result")

# Jobs in flight for each worker: enough to keep it busy, few enough that memory stays flat.
_QUEUED = 3
_CLOSING_SECONDS = 2
_in_worker: list[Catalogue] = []


def all_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Workers:
    def __init__(self, catalogue: Catalogue, count: int) -> None:
        self.catalogue = catalogue
        self._count = count or all_cores()
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self._pool is None:
            return
        if error is KeyboardInterrupt:
            # A batch can take seconds, and nobody wants its result now.
            for worker in multiprocessing.active_children():
                worker.terminate()
        # The pool would wait for ever on a worker that ended halfway through an answer.
        closing = Thread(target=self._pool.shutdown, kwargs={"cancel_futures": True}, daemon=True)
        closing.start()
        closing.join(_CLOSING_SECONDS if error is KeyboardInterrupt else None)

    def map(
        self, work: Callable[[Catalogue, Job], Result], jobs: Iterable[Job]
    ) -> Iterator[Result]:
        if (pool := self._open_pool()) is None:
            yield from (work(self.catalogue, job) for job in jobs)
            return
        pending: deque[Future[Result]] = deque()
        try:
            for job in jobs:
                with _starting_processes():
                    pending.append(pool.submit(_do, work, job))
                if len(pending) >= _QUEUED * self._count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise RefusalError(
                "a worker process was killed, perhaps for want of memory: try fewer --jobs"
            ) from None

    def _open_pool(self) -> ProcessPoolExecutor | None:
        if self._pool is None and self._count > 1:
            try:
                with _starting_processes():
                    self._pool = ProcessPoolExecutor(
                        self._count,
                        initializer=_start_worker,
                        initargs=(self.catalogue.bundle, plugin_files()),
                    )
            except (OSError, NotImplementedError):
                # Its locks are files in shared memory, which may be full or missing.
                self._count = 1
        return self._pool


@contextmanager
def _starting_processes() -> Iterator[None]:
    """A spawned Python would import from the current folder, and show Ctrl-C as a traceback."""
    with signals.held(), ExitStack() as restoring:
        if not os.environ.get("PYTHONSAFEPATH"):
            os.environ["PYTHONSAFEPATH"] = "1"
            restoring.callback(os.environ.pop, "PYTHONSAFEPATH")
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, signals.STOPS)
            restoring.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _start_worker(bundle: Bundle, plugins: list[Path]) -> None:
    for number in signals.STOPS:
        # Ctrl-C and a closed terminal are the parent's to answer.
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, signals.STOPS)
    Thread(target=_end_with_parent, daemon=True).start()
    # A worker that was spawned, and not forked, starts without them.
    add_plugins(plugins)
    _in_worker.append(Catalogue(bundle))


def _end_with_parent() -> None:
    """One that is killed cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(work: Callable[[Catalogue, Job], Result], job: Job) -> Result:
    return work(_in_worker[0], job)
