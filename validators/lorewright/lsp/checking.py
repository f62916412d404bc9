"""When projects are checked. A slow check runs on a thread, so that completion need not wait."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from lsprotocol import types

from lorewright.lsp.projects import OpenProject
from lorewright.lsp.publishing import Publisher
from lorewright.lsp.workspace import Workspace

# In seconds. Even a quick check lets the keystrokes that are already waiting come first. A slow
# one waits for a pause in the typing.
_SHORT_WAIT, _SLOW_CHECK, _LONGEST_WAIT = 0.003, 0.2, 0.2
# Not every editor reports changes on disk, so they are also looked for, in this share of the time.
_LOOK_EVERY, _SHARE_FOR_LOOKING = 1.0, 0.02


class Checker:
    """Its methods are all called on the event loop's thread."""

    def __init__(
        self, files: Workspace, publish: Callable[[types.PublishDiagnosticsParams], None]
    ) -> None:
        self.is_stopped = False
        self._files = files
        self._publish = publish
        self._publisher = Publisher()
        self._edited: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        # The thread that is checking, its projects, and the files whose edits it takes in.
        self._running: tuple[Thread, list[OpenProject], set[str]] | None = None

    def edited(self, uri: str) -> None:
        self._edited.add(uri)
        holder = self._files.holder(uri)
        if holder:
            holder[0].is_due = True
        seconds = holder[0].seconds if holder else 0
        self.soon(_SHORT_WAIT if seconds < _SLOW_CHECK else min(seconds / 4, _LONGEST_WAIT))

    def soon(self, wait: float = _SHORT_WAIT) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(wait, self._when_due)

    def is_slow(self, project: OpenProject) -> bool:
        return project.seconds >= _SLOW_CHECK or self._running is not None

    def catch_up(self) -> None:
        """Returns once every project's run is of its present text."""
        self._finish()
        self._look_at_disk()
        self._start(may_take_a_thread=False)

    def keep_looking(self) -> None:
        started = time.thread_time()
        try:
            if not (self._timer or self._running):
                self.look_again()
        finally:
            wait = max(_LOOK_EVERY, (time.thread_time() - started) / _SHARE_FOR_LOOKING)
            asyncio.get_running_loop().call_later(wait, self.keep_looking)

    def look_again(self) -> None:
        """While a thread is checking, the next look will do."""
        if not self._running:
            self._look_at_disk()
        self.soon()

    def _look_at_disk(self) -> None:
        for project in self._files.projects.values():
            project.is_due = project.is_due or project.is_stale()

    def _when_due(self) -> None:
        self._timer = None
        if not (self._running or self.is_stopped):
            self._start(may_take_a_thread=True)

    def _start(self, may_take_a_thread: bool) -> None:
        edited, self._edited = self._edited, set()
        for closed in self._files.arrange():
            for each in self._publisher.withdraw(closed):
                self._publish(each)
        for uri in edited:
            if self._files.buffer(uri) and not self._files.holder(uri):
                self._publish(types.PublishDiagnosticsParams(uri, []))
        due = [project for project in self._files.projects.values() if project.is_due]
        checks = [project.next_check() for project in due]
        loop = asyncio.get_running_loop()

        def check_all() -> None:
            for check in checks:
                check()

        def in_thread() -> None:
            check_all()
            with suppress(RuntimeError):  # The server has ended meanwhile.
                loop.call_soon_threadsafe(self._after, thread)

        if may_take_a_thread and sum(project.seconds for project in due) >= _SLOW_CHECK:
            thread = Thread(target=in_thread, daemon=True)
            self._running = thread, due, edited
            thread.start()
        else:
            check_all()
            self._tell(due, edited)

    def _after(self, thread: Thread) -> None:
        if self._running and self._running[0] is thread and not self.is_stopped:
            self._finish()
            # What was typed meanwhile is checked next.
            if not self._timer:
                self.soon()

    def _finish(self) -> None:
        if self._running:
            (thread, projects, edited), self._running = self._running, None
            thread.join()
            self._tell(projects, edited)

    def _tell(self, projects: list[OpenProject], edited: set[str]) -> None:
        for project in projects:
            for each in self._publisher.news(project, edited):
                self._publish(each)
            project.session.tidy()
