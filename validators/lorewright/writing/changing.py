"""Changes a project's own files: all of them or none, even if the process is killed.

    plan, drafts, spares -> the plan becomes the journal -> renames -> back to a plan -> sweep

While there is a journal the project may be half changed, and does not load. A plan alone means
only that there may be drafts and spares to remove.
"""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lorewright import signals
from lorewright.faults import RefusalError
from lorewright.project.files import JOURNAL_FILE, is_in_project
from lorewright.report.terminal import printable
from lorewright.wording import listing, quote
from lorewright.writing.atomic import WriteError, beside, discard, write_draft, writing
from lorewright.writing.journal import (
    Journal,
    fingerprint,
    fingerprint_at,
    is_off_limits,
    place_of,
    read_journal,
)
from lorewright.writing.locks import locked

_LOCK = ".lorewright-lock"
_PLAN = ".lorewright-plan.json"


class Replacement(NamedTuple):
    old: bytes
    new: bytes


class ChangedMeanwhileError(RefusalError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(f"nothing was written: {listing(names)} changed meanwhile")


@contextmanager
def changing(root: Path) -> Iterator[None]:
    """Read, plan and write within this, and no other run's edit is lost.

    It first undoes a change that was stopped midway.
    """
    root = root.resolve()
    with ExitStack() as lock:
        with writing(root):
            lock.enter_context(locked(root / _LOCK))
        with signals.held():
            if os.path.lexists(root / JOURNAL_FILE):
                _recover(root)
            if os.path.lexists(root / _PLAN):
                _sweep(root, read_journal(root / _PLAN), is_own=False)
        yield


def change_files(
    root: Path,
    replaced: Mapping[str, Replacement],
    created: Mapping[str, bytes],
    moved: Mapping[str, str],
) -> None:
    """A file is replaced first, and then moved. Raises RefusalError or WriteError."""
    root = root.resolve()
    with changing(root), signals.held():
        # A link stays, and the file behind it is replaced.
        replaced = {_real_name(root, name): each for name, each in replaced.items()}
        created = {_real_name(root, name): data for name, data in created.items()}
        _refuse_to_overrule(root, replaced, created, moved)
        above = (each for name in (*created, *moved.values()) for each in Path(name).parents)
        journal = Journal(
            {name: fingerprint(each.new) for name, each in replaced.items()},
            {name: fingerprint(data) for name, data in created.items()},
            dict(moved),
            {new: _once_replaced(root, old, replaced) for old, new in moved.items()},
            sorted({each.as_posix() for each in above if not (root / each).exists()}),
        )
        try:
            _prepare(root, journal, {**{n: each.new for n, each in replaced.items()}, **created})
            _carry_out(root, journal, replaced)
        except BaseException:
            _undo(root, journal, is_own=True)
            raise
        finally:
            if not os.path.lexists(root / JOURNAL_FILE):
                _sweep(root, journal, is_own=True)


def _once_replaced(root: Path, name: str, replaced: Mapping[str, Replacement]) -> str:
    with writing(path := root / name):
        change = None if path.is_symlink() else replaced.get(_real_name(root, name))
        return fingerprint(change.new) if change else fingerprint_at(path) or ""


def _real_name(root: Path, name: str) -> str:
    real = Path(os.path.realpath(root / name))
    if not is_in_project(root, real):
        raise RefusalError(f"nothing was written: {quote(name)} leads outside the project")
    return real.relative_to(root).as_posix()


def _refuse_to_overrule(
    root: Path,
    replaced: Mapping[str, Replacement],
    created: Mapping[str, bytes],
    moved: Mapping[str, str],
) -> None:
    """A rename would go through where a write would not, and would take another file's place."""
    if stale := [name for name, each in replaced.items() if _bytes_of(root / name) != each.old]:
        raise ChangedMeanwhileError(stale)
    for name in replaced:
        if not (root / name).stat().st_mode & stat.S_IWUSR:
            raise WriteError(errno.EACCES, "it is read-only", str(root / name))
    for name in created:
        _require_free(root / name)
    for old, new in moved.items():
        _real_name(root, new)
        _require_free(root / new, root / old)


def _require_free(path: Path, moving: Path | None = None) -> None:
    if not _is_free(path, moving):
        raise WriteError(errno.EEXIST, "it is already there", str(path))


def _is_free(path: Path, moving: Path | None) -> bool:
    if not os.path.lexists(path):
        return True
    # Where case does not matter, a file that changes only its case is already there.
    is_alike = moving and str(moving).casefold() == str(path).casefold()
    return bool(moving and is_alike and os.path.samestat(moving.lstat(), path.lstat()))


def _prepare(root: Path, journal: Journal, contents: Mapping[str, bytes]) -> None:
    """After this every byte is on disk, so neither going on nor going back needs room."""
    first = next(iter([*contents, *journal.moved.values()]), "")
    with writing(root / first if os.access(root, os.W_OK) else root):
        write_draft(root / _PLAN, journal.encode(), like=root / _PLAN)
    for name in journal.folders:
        with writing(root / name):
            (root / name).mkdir(exist_ok=True)
    for name, data in contents.items():
        path = root / name
        with writing(path):
            discard(_draft(path))
            discard(_spare(path))
            write_draft(_draft(path), data, like=path)
            if name in journal.replaced:
                _keep_spare(path)


def _keep_spare(path: Path) -> None:
    try:
        os.link(path, _spare(path))
    except OSError:
        shutil.copy2(path, _spare(path))


def _carry_out(root: Path, journal: Journal, replaced: Mapping[str, Replacement]) -> None:
    # One rename is whole by itself.
    needs_journal = len(journal.replaced) + len(journal.created) + len(journal.moved) > 1
    if needs_journal:
        with writing(root / JOURNAL_FILE):
            (root / _PLAN).replace(root / JOURNAL_FILE)
    for name, each in replaced.items():
        with writing(path := root / name):
            if _bytes_of(path) != each.old:
                raise ChangedMeanwhileError([name])
            _draft(path).replace(path)
    for name in journal.created:
        with writing(path := root / name):
            _require_free(path)
            _draft(path).replace(path)
    for old, new in journal.moved.items():
        with writing(root / new):
            _require_free(root / new, root / old)
            (root / old).rename(root / new)
    # A spare is the old file under a second name, so it has any save that came at the last moment.
    if late := [
        name for name, each in replaced.items() if _bytes_of(_spare(root / name)) != each.old
    ]:
        raise ChangedMeanwhileError(late)
    if needs_journal:
        with writing(root / JOURNAL_FILE):
            (root / JOURNAL_FILE).replace(root / _PLAN)


def _recover(root: Path) -> None:
    journal = read_journal(root / JOURNAL_FILE)
    if journal is None:
        raise RefusalError(
            f"{root / JOURNAL_FILE} is damaged, or leads outside the project, so nothing was"
            " undone: check the project's latest changes, and then delete that file"
        )
    _undo(root, journal, is_own=False)
    _note("undid a change that was stopped midway")


def _undo(root: Path, journal: Journal, *, is_own: bool) -> None:
    """Goes by what is on disk, so it can itself be stopped and run again.

    A journal that this run did not write may be forged: each of its steps is checked, and told.
    """
    name = JOURNAL_FILE
    try:
        for old, name in reversed(journal.moved.items()):
            before, after = place_of(root, old), place_of(root, name)
            if not (os.path.lexists(after) and _is_free(before, after)):
                continue
            if is_own:
                after.rename(before)
            elif _may_touch(root, old) and _may_touch(root, name):
                if (found := fingerprint_at(after)) and found == journal.carried.get(name):
                    after.rename(before)
                    _note(f"moved {quote(name)} back to {quote(old)}")
                else:
                    _note_edited(name)
        for name, written in (journal.replaced | journal.created).items():
            was_there = name in journal.replaced
            if is_own:
                _put_back(root, name, written, was_there)
            elif _may_touch(root, name) and _put_back(root, name, written, was_there):
                _note(f"{'put back' if was_there else 'removed'} {quote(name)}")
        if os.path.lexists(root / JOURNAL_FILE):
            (root / JOURNAL_FILE).replace(root / _PLAN)
    except OSError as error:
        raise RefusalError(
            f"a change stopped midway, and {quote(name)} could not be put back ({error.strerror}):"
            " once that is mended, `lorewright validate --fix` undoes the change"
        ) from error


def _may_touch(root: Path, name: str) -> bool:
    if is_barred := is_off_limits(root, name):
        _note(f"{quote(name)} is hidden, installed or built, so it is left as it is")
    return not is_barred


def _put_back(root: Path, name: str, written: str, was_there: bool) -> bool:
    path = place_of(root, name)
    was_renamed = not os.path.lexists(_draft(path))
    if not was_renamed or (was_there and not os.path.lexists(_spare(path))):
        return False
    if (data := _bytes_of(path)) is None:
        return False
    if fingerprint(data) != written:
        _note_edited(name)
        return False
    if was_there:
        _spare(path).replace(path)
    else:
        path.unlink()
    return True


def _sweep(root: Path, journal: Journal | None, *, is_own: bool) -> None:
    """With no journal, the plan itself was being written, and nothing else had been."""
    for name in journal.replaced | journal.created if journal else ():
        with suppress(OSError):
            discard(_spare(place_of(root, name)))
            discard(_draft(place_of(root, name)))
    for name in reversed(journal.folders) if journal else ():
        # It is empty only if the change was not made.
        with suppress(OSError):
            if is_own or not is_off_limits(root, name):
                place_of(root, name).rmdir()
    discard(root / _PLAN)


def _draft(path: Path) -> Path:
    return beside(path, "new")


def _spare(path: Path) -> Path:
    return beside(path, "old")


def _bytes_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def _note_edited(name: str) -> None:
    _note(f"{quote(name)} has been edited since it was changed, so it is left as it is")


def _note(text: str) -> None:
    print(f"note: {printable(text)}", file=sys.stderr)
