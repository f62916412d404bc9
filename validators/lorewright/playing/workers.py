"""Spreads jobs over processes. Results come back in order, so their number changes nothing."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import Self, TypeVar

from lorewright.playing.catalogue import Catalogue
from lorewright.project.installed import add_plugins, plugin_files
from lorewright_engine import Bundle

Job = TypeVar("Job")
Result = TypeVar("Result")

# Jobs in flight for each worker: enough to keep it busy, few enough that memory stays flat.
_QUEUED = 3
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
        if self._pool:
            # A batch can take seconds, and after Ctrl-C nobody wants its result.
            for worker in multiprocessing.active_children() if error is KeyboardInterrupt else ():
                worker.terminate()
            self._pool.shutdown(cancel_futures=True)

    def map(
        self, work: Callable[[Catalogue, Job], Result], jobs: Iterable[Job]
    ) -> Iterator[Result]:
        if self._count == 1:
            yield from (work(self.catalogue, job) for job in jobs)
            return
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._count,
                initializer=_start_worker,
                initargs=(self.catalogue.bundle, plugin_files()),
            )
        pending: deque[Future[Result]] = deque()
        for job in jobs:
            pending.append(self._pool.submit(_do, work, job))
            if len(pending) >= _QUEUED * self._count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _start_worker(bundle: Bundle, plugins: list[Path]) -> None:
    # Ctrl-C is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A worker that was spawned, and not forked, starts without them.
    add_plugins(plugins)
    _in_worker.append(Catalogue(bundle))


def _do(work: Callable[[Catalogue, Job], Result], job: Job) -> Result:
    return work(_in_worker[0], job)
