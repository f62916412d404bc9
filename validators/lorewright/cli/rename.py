"""`lorewright rename`."""

from collections.abc import Container, Iterator
from itertools import groupby
from pathlib import Path

import click

from lorewright.cli import editing, options, shared
from lorewright.diagnostics import Location
from lorewright.editing.changes import Change
from lorewright.editing.renaming import Renaming, plan_rename
from lorewright.faults import RefusalError
from lorewright.project.loading import find_root
from lorewright.reading.text import Lines
from lorewright.relations import kind_and_id, records_by_id
from lorewright.report.plain import position
from lorewright.wording import plural, quote

_MOST_LINES_OF_CONTENT = 50
_MOST_OTHER_LINES = 5
_CONTEXT = 40


@click.command("rename")
@click.argument("label", metavar="ID")
@click.argument("new")
@options.dry_run
@options.force
@options.project
def command(label: str, new: str, dry_run: bool, force: bool, project: Path | None) -> None:
    """Change a record's id, and every reference to it. All files change, or none.

    \b
    Example:
      lorewright rename "card:Boat Hook" Gaff --dry-run

    The ids there are those of the projects that `init --template` makes.
    """
    root = find_root(project or Path())
    if not dry_run:
        options.take_turn(root)
    run = shared.run_or_exit(root)
    kind, old = kind_and_id(run.content, label)
    record = records_by_id(run.content, kind).get(old)
    if record is None:
        raise RefusalError(f"the {kind} {quote(old)} is defined outside this project's files")
    if not old.startswith(f"{kind}:"):
        new = new.removeprefix(f"{kind}:")
    with editing.planning(root, "rename"):
        renaming = plan_rename(run, record, new)
    if not force:
        editing.refuse_new_errors(renaming.diagnostics, root)
    prefix = shared.prefix(root)
    if not dry_run:
        editing.write(renaming.change, root)
    lines = [*_changed(renaming.change, prefix), "", *_summary(renaming, dry_run)]
    shared.say_lines(*lines, *_left(renaming, old, prefix, run.files_read))
    editing.say_diagnostics(renaming.diagnostics, root)


def _changed(change: Change, prefix: str) -> Iterator[str]:
    for source, edits in change.edits.items():
        lines = Lines(source.text)
        for edit in edits:
            line, column = lines.position(edit.start)
            old = " ".join(source.text[edit.start : edit.end].split())
            if old:
                yield f"{prefix}{source.name}:{line}:{column}  {old} -> {edit.text}"
    yield from (f"{prefix}{old} -> {prefix}{new}" for old, new in change.moves.items())


def _summary(renaming: Renaming, dry_run: bool) -> Iterator[str]:
    change = renaming.change
    files = plural(len({*(source.name for source in change.edits), *change.moves}), "file")
    for index, (record, new) in enumerate(renaming.ids.items()):
        names = f"the {record.kind} {quote(record.id)} to {quote(new)}"
        if index:
            yield f"Its id is a part of another's, so also {names}."
        else:
            yield f"{'Would rename' if dry_run else 'Renamed'} {names}, in {files}."


def _left(
    renaming: Renaming, old: str, prefix: str, content_files: Container[str]
) -> Iterator[str]:
    if renaming.mentions or renaming.named_files:
        yield from ("", f"{quote(old)} still appears here, and was left as it is:")
    for file, mentions in groupby(renaming.mentions, key=lambda each: each.file):
        lines = [next(on_it) for _, on_it in groupby(mentions, key=lambda m: (m.sheet, m.line))]
        most = _MOST_LINES_OF_CONTENT if file in content_files else _MOST_OTHER_LINES
        yield from (f"  {position(e, prefix)}  {_excerpt(e, old)}" for e in lines[:most])
        if len(lines) > most:
            yield f"  {prefix}{file}  (and {plural(len(lines) - most, 'more line')})"
    yield from (f"  {prefix}{name}  (its name)" for name in renaming.named_files)


def _excerpt(mention: Location, old: str) -> str:
    text, at = (
        mention.source_line or "",
        mention.marked[0] if mention.marked else mention.column - 1,
    )
    start, end = max(0, at - _CONTEXT), at + len(old) + _CONTEXT
    words = " ".join(text[start:end].split())
    return "..." * bool(text[:start].strip()) + words + "..." * bool(text[end:].strip())
