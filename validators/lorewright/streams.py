"""Standard streams that never raise. What a closed pipe or a full disk refuses is dropped.

So `build | head -1` still builds, and the exit status still says how the content fared.
"""

import errno
import io
import os
import signal
import sys
from typing import TYPE_CHECKING

from lorewright import signals

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# Windows has the last for a pipe that nobody reads.
_READER_GONE = (errno.EPIPE, errno.ECONNRESET, *[errno.EINVAL] * (os.name == "nt"))
_BROKEN_PIPE = getattr(signal, "SIGPIPE", 13)


class _Output(io.FileIO):
    failure: OSError | None = None
    is_needed = False

    def write(self, data: "ReadableBuffer", /) -> int:
        while self.failure is None:
            try:
                written: int | None = super().write(data)
                if written is not None:
                    return written
                # Whoever started this process made its pipe non-blocking, and it is full.
                import select

                select.select([], [self], [])
            except OSError as error:
                self.failure = error
        if self.is_needed:
            self.is_needed = False
            if self.failure.errno in _READER_GONE:
                signals.stop(_BROKEN_PIPE)
            sys.exit(1)
        return memoryview(data).nbytes


_outputs: dict[str, _Output] = {}


def guard() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # In this order, so that each takes the number that was closed.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is getattr(sys, f"__{name}__") and not stream.isatty():
            stream.flush()
            _outputs[name] = _Output(stream.fileno(), "w", closefd=False)
            is_prompt = stream.line_buffering or stream.write_through
            buffer = io.BufferedWriter(_outputs[name])
            stream = io.TextIOWrapper(buffer, stream.encoding, line_buffering=is_prompt)
            setattr(sys, name, stream)


def stop_when_unread() -> None:
    """For a command that would otherwise go on for ever, with nobody to see it."""
    if "stdout" in _outputs:
        _outputs["stdout"].is_needed = True


def finish() -> bool:
    """Whether all was written that anybody would have read. If not, it says why."""
    is_whole = True
    for name, title in (("stdout", "standard output"), ("stderr", "standard error")):
        if output := _outputs.get(name):
            output.is_needed = False
            if not (stream := getattr(sys, name)).closed:
                stream.flush()
            if output.failure and output.failure.errno not in _READER_GONE:
                print(f"error: cannot write {title}: {output.failure.strerror}", file=sys.stderr)
                is_whole = False
    return is_whole
