"""Where the process begins and ends, as `lorewright` and as `python -m lorewright`."""

import gc
import os
import sys

_FAILED = 2


def run() -> None:
    try:
        from lorewright import signals, streams
        from lorewright.system import use_utf8

        signals.listen()
    except KeyboardInterrupt:
        sys.exit(130)
    try:
        try:
            streams.guard()
            use_utf8()
            # Imports make many objects and free few. `cli/memory.py` does the same for a project.
            gc.disable()
            from lorewright.cli import main

            gc.freeze()
            gc.enable()
            main(prog_name="lorewright")
        finally:
            # Before the flush too, which would wait for a reader that may have paused.
            signals.end_if_stopped()
            if not streams.finish():
                sys.exit(_FAILED)
            signals.end_at_once()
    finally:
        signals.end_if_stopped()


def _forget_the_current_folder() -> None:
    """`python -m` looks there first for every import, and it may hold a stranger's files."""
    home = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120 (pathlib is an import)
    if not sys.flags.safe_path and sys.path[0] != home:
        del sys.path[0]


if __name__ == "__main__":
    _forget_the_current_folder()
    run()
