"""What differs from one system to the next: encodings, file names and shells."""

import io
import os
import re
import sys

_DEVICE = r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)"


def use_utf8() -> None:
    """For file names, arguments, pipes and redirected output, whatever the locale.

    A terminal keeps its own encoding, and PYTHONIOENCODING overrules both.
    """
    if sys.getfilesystemencoding() != "utf-8" and os.name == "posix" and not sys.flags.utf8_mode:
        _start_again_in_utf8_mode()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if not os.environ.get("PYTHONIOENCODING"):
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8")
            elif sys.flags.utf8_mode and os.name == "posix":
                stream.reconfigure(encoding=_encoding_of_terminal())
        if stream is not sys.stdin:
            # A character that cannot be shown gets its escape, rather than a crash.
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(newline="\n")


def _start_again_in_utf8_mode() -> None:
    """Content names its files in Unicode, and Python fixes their encoding when it starts."""
    if sys.executable:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _encoding_of_terminal() -> str:
    import codecs
    import locale

    # ASCII means that no locale was chosen, and nearly every such terminal shows UTF-8.
    name = codecs.lookup(locale.getencoding()).name
    return "utf-8" if name == "ascii" else name


def is_device_name(name: str) -> bool:
    """Windows has no file called `con` or `aux.json`, in any folder."""
    return bool(re.match(_DEVICE, name))


def relative_name(path: os.PathLike[str], start: os.PathLike[str]) -> str:
    """With `/`. No relative path leads to another drive, so a path there is given whole."""
    try:
        name = os.path.relpath(path, start)
    except ValueError:
        name = os.path.abspath(path)  # noqa: PTH100 - pathlib is too slow an import for here
    return name.replace(os.sep, "/")


def command_line(*words: str) -> str:
    """As the user would type it. The shells of Windows do not all know single quotes."""
    if sys.platform == "win32":
        return " ".join(
            word if re.fullmatch(r"[\w./:=-]+", word) else f'"{word}"' for word in words
        )
    import shlex

    return shlex.join(words)
