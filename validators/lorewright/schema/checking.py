"""Checks a value against a schema, and gives faults."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from lorewright import limits
from lorewright.faults import Fault, Place, ProjectError, Related
from lorewright.pack import builtin_schemas
from lorewright.project.files import FileTree
from lorewright.project.settings import Setting
from lorewright.reading.source import Source, read_source
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.subschema import Subschema
from lorewright.values import Value, ValuePath


def schema_faults(
    schema: Subschema,
    value: Value,
    noun: str,
    place_of: Callable[[ValuePath], Place],
    has_cells: bool = False,
) -> list[Fault]:
    """With `has_cells`, the value is a row, where a field has a place even when it is missing."""
    if schema.accepts(value):
        return []
    from lorewright.schema.explaining import explain

    faults = []
    mismatches = explain(schema, value, noun)
    for mismatch in mismatches[: limits.FAULTS_IN_A_VALUE]:
        place = replace(place_of(mismatch.path), on_key=mismatch.on_key)
        if has_cells and mismatch.missing and mismatch.schema:
            cell = place_of((*mismatch.path, mismatch.missing[0]))
            place = replace(cell, record_path=place.record_path)
        related = []
        if mismatch.related:
            other = replace(place_of(mismatch.related[0]), on_key=mismatch.on_key)
            related = [Related(other, mismatch.related[1])]
        faults.append(Fault(place, mismatch.message, mismatch.hint, related))
    if len(mismatches) > limits.FAULTS_IN_A_VALUE:
        message = f"{noun} has more than {limits.FAULTS_IN_A_VALUE:,} faults, so some are not shown"
        faults.append(Fault(place_of(()), message, "mend these first", rule="limit", fatal=True))
    return faults


def setting_faults(schema: Subschema, setting: Setting, noun: str) -> list[Fault]:
    return schema_faults(schema, setting.value, noun, lambda path: setting.at(path).place)


def require_valid(schema: Subschema, setting: Setting, noun: str) -> None:
    if faults := setting_faults(schema, setting, noun):
        raise ProjectError(faults)


def project_schema(definition: str | None = None) -> Subschema:
    """The schema of the project file, or one of its `$defs`."""
    schema = core_schema("project")
    return schema.document.at(("$defs", definition)) if definition else schema


@cache
def core_schema(stem: str) -> Subschema:
    return _installed_schema(builtin_schemas("core") / f"{stem}.schema.json")


def read_checked(path: Path, schema: Path, noun: str) -> Source:
    """A file that a command is given, which fits an installed schema. Raises ProjectError."""
    source = read_source(path, path.resolve().as_posix())
    if source.faults:
        raise ProjectError(source.faults)
    setting = Setting(source.documents[0] if source.documents else None, source.at())
    if faults := setting_faults(_installed_schema(schema), setting, noun):
        raise ProjectError(replace(fault, rule="schema") for fault in faults)
    return source


def _installed_schema(path: Path) -> Subschema:
    named_by = Setting(path.name, Source(path.name, path).whole())
    return SchemaLoader(FileTree(path.parent), trusted=True).load(named_by, path.name)
