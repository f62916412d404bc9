"""`lorewright refs`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.cli.memory import values_kept_until_exit
from lorewright.content import Content
from lorewright.diagnostics import Location
from lorewright.faults import Place, RefusalError
from lorewright.pipeline.locate import Locator
from lorewright.project.loading import find_root
from lorewright.records import Record, Reference
from lorewright.relations import Relations, kind_and_id, kinds_meant, records_by_id
from lorewright.report import reference_graph
from lorewright.report.columns import padded
from lorewright.report.plain import position
from lorewright.report.terminal import printable
from lorewright.values import Value
from lorewright.wording import join, plural

_VERSION = 1
_DRAWINGS = {"dot": reference_graph.dot, "mermaid": reference_graph.mermaid}


@click.command("refs")
@click.argument("label", required=False, metavar="[ID]")
@click.option("--unused", is_flag=True, help="List the records that no other names.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="KIND",
    help="With no ID, only this kind. May be repeated.",
)
@options.formats(*_DRAWINGS)
@options.project
def command(
    label: str | None, unused: bool, kinds: Sequence[str], output_format: str, project: Path | None
) -> None:
    """Show what uses a record and what it uses, or list the unused.

    With no ID, a drawing shows every record.

    \b
    Example:
      lorewright refs "card:Boat Hook"
      lorewright refs --unused --kind card
      lorewright refs --format dot | dot -Tsvg > refs.svg

    The ids there are those of the projects that `init --template` makes.
    """
    if label is not None and (unused or kinds):
        raise RefusalError("give an ID, or --unused and --kind, but not both")
    if label is None and not unused and output_format not in _DRAWINGS:
        raise RefusalError("give an ID, or --unused, or --format dot to draw everything")
    root = find_root(project or Path())
    run = shared.run_or_exit(root, output_format)
    view = _View(run.content, shared.prefix(root), output_format)
    kinds = list(dict.fromkeys(each for kind in kinds for each in kinds_meant(run.content, kind)))
    with values_kept_until_exit():
        if label is not None:
            lines = view.record(*kind_and_id(run.content, label))
        else:
            lines = view.unused(kinds) if unused else view.everything(kinds)
    shared.say_lines(*lines)
    if run.report.errors:
        errors = plural(run.report.errors, "error")
        shared.note(f"the content has {errors}, so references may be missing")
    if any(each.fault.fatal for each in run.report.diagnostics):
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


class _View:
    def __init__(self, content: Content, prefix: str, output_format: str) -> None:
        self._content = content
        self._relations = content.once(Relations)
        self._prefix = prefix
        self._format = output_format
        self._locator = Locator()

    def record(self, kind: str, name: str) -> list[str]:
        label, record = f"{kind}:{name}", records_by_id(self._content, kind).get(name)
        relations = self._relations
        users = relations.users(record) if record else relations.users_of_id(kind, name)
        uses = relations.uses(record) if record else []
        if self._format in _DRAWINGS:
            return self._drawing({record or label: label}, [*users, *uses], is_marked=True)
        used_by = self._rows((_label(each.record), each) for each in users)
        named = self._rows((self._target(each), each) for each in uses)
        defined = self._locator.location(record.at()) if record else None
        if self._format == "json":
            found = {"record": label, **(_position(defined) if defined else {})}
            return _json(found | {"usedBy": used_by, "uses": named})
        where = position(defined, self._prefix) if defined else "defined outside the project"
        lines = [f"{label}  {where}"]
        for title, rows in (("Used by", used_by), ("Uses", named)):
            lines += ["", f"{title}:" if rows else f"{title} nothing.", *self._table(rows)]
        return lines

    def unused(self, kinds: Sequence[str]) -> list[str]:
        relations = self._relations
        looked_at = kinds or relations.nameable_kinds()
        records = [record for kind in looked_at for record in relations.unused(kind)]
        if self._format in _DRAWINGS:
            uses = [reference for record in records for reference in relations.uses(record)]
            return self._drawing({each: _label(each) for each in records}, uses, is_marked=True)
        rows = [{"record": _label(each), **self._at(each.at())} for each in records]
        others = [k for k in self._content.shelves if k not in looked_at and not kinds]
        roots = [kind for kind in others if records_by_id(self._content, kind)]
        if self._format == "json":
            return _json({"unused": rows, "kindsLeftOut": roots})
        title = f"No other record names {'this' if len(rows) == 1 else f'these {len(rows):,}'}:"
        lines = [title if rows else "No record is unused.", *self._table(rows)]
        if roots:
            lines += [f"Left out, since no reference can name them: {join(roots)}. See `--kind`."]
        return lines

    def everything(self, kinds: Sequence[str]) -> list[str]:
        records = [each for each in self._relations.records if not kinds or each.kind in kinds]
        references = [
            reference
            for record in records
            for reference in self._relations.uses(record)
            if reference.to_record and (not kinds or reference.to_record.kind in kinds)
        ]
        return self._drawing({each: _label(each) for each in records}, references, is_marked=False)

    def _drawing(
        self, boxes: dict[object, str], references: Iterable[Reference], is_marked: bool
    ) -> list[str]:
        graph = reference_graph.Graph(boxes, set(boxes) if is_marked else set())
        for reference in references:
            target = reference.to_record or self._target(reference)
            graph.boxes.setdefault(reference.record, _label(reference.record))
            graph.boxes.setdefault(target, self._target(reference))
            fields = [step for step in reference.path[:1] if isinstance(step, str)]
            graph.arrows.setdefault((reference.record, target), {}).update(dict.fromkeys(fields))
        return list(_DRAWINGS[self._format](graph))

    def _target(self, reference: Reference) -> str:
        if reference.to_record:
            return _label(reference.to_record)
        if kind := self._relations.outside_kind(reference):
            return f"{kind}:{reference.name}"
        return reference.to_file or f"{reference.name} (unknown {reference.target.noun})"

    def _rows(self, labelled: Iterable[tuple[str, Reference]]) -> list[dict[str, Value]]:
        by_file = sorted(labelled, key=lambda pair: pair[1].place.source.name)
        rows = [
            {"record": label, "path": list(each.place.record_path), **self._at(each.place)}
            for label, each in by_file
        ]
        return sorted(rows, key=lambda row: (row["file"], row["line"], row["column"]))

    def _at(self, place: Place) -> dict[str, Value]:
        return _position(self._locator.location(place))

    def _table(self, rows: Sequence[dict[str, Value]]) -> Iterator[str]:
        cells = [(printable(row["record"]), printable(_path(row.get("path", ())))) for row in rows]
        for row, texts in zip(rows, padded(cells), strict=True):
            where = Location(
                row["file"],
                row["line"],
                row["column"],
                0,
                0,
                None,
                row.get("sheet", ""),
                row.get("cell", ""),
            )
            yield "  ".join(["", *filter(None, texts), position(where, self._prefix)])


def _label(record: Record) -> str:
    return record.label or f"a {record.kind}"


def _path(path: Sequence[Value]) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in path).removeprefix(".")


def _position(where: Location) -> dict[str, Value]:
    in_workbook = {"sheet": where.sheet, "cell": where.cell} if where.cell else {}
    return {"file": where.file, "line": where.line, "column": where.column, **in_workbook}


def _json(report: dict[str, Value]) -> list[str]:
    return json.dumps({"version": _VERSION, **report}, indent=2).split("\n")
