"""`lorewright new`."""

from pathlib import Path

import click

from lorewright.cli import editing, options, shared
from lorewright.editing.adding import plan_new
from lorewright.faults import RefusalError
from lorewright.project.loading import find_root
from lorewright.relations import known_kind
from lorewright.report.plain import position
from lorewright.wording import quote


@click.command("new")
@click.argument("kind")
@click.argument("name", metavar="ID")
@click.option(
    "--into",
    type=options.FILE,
    metavar="FILE",
    help="The file to add to. It is made if need be.  [default: where the kind's last record is]",
)
@options.dry_run
@options.force
@options.project
def command(
    kind: str, name: str, into: Path | None, dry_run: bool, force: bool, project: Path | None
) -> None:
    """Write a commented record that passes, to start from.

    \b
    Example:
      lorewright new world sunken-library
    """
    root = find_root(project or Path())
    if into and not into.resolve().is_relative_to(root):
        raise RefusalError(f"{into} is outside the project, which is in {root}")
    if not dry_run:
        options.take_turn(root)
    run = shared.run_or_exit(root)
    file = into.resolve().relative_to(root).as_posix() if into else None
    with editing.planning(root, "new"):
        addition = plan_new(
            run, run.content.project.kinds[known_kind(run.content, kind)], name, file
        )
    if not force:
        editing.refuse_new_errors(addition.diagnostics, root)
    change, prefix = addition.change, shared.prefix(root)
    lines = []
    if dry_run:
        texts = {source.name: edit.text for source, (edit,) in change.edits.items()}
        for each, text in (texts | change.created).items():
            lines += [f"{prefix}{each}:", *(f"+ {line}".rstrip() for line in text.splitlines()), ""]
    else:
        editing.write(change, root)
    where = position(addition.location, prefix)
    lines.append(f"{'Would write' if dry_run else 'Wrote'} the {kind} {quote(name)} at {where}.")
    if others := [each for each in change.created if each != addition.location.file]:
        lines += ["With it:", *(f"  {prefix}{each}" for each in others)]
    shared.say_lines(*lines)
    editing.say_diagnostics(addition.diagnostics, root)
