"""Checks a value against a schema, and gives faults."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from lorewright.faults import Fault, Place, ProjectError, Related
from lorewright.pack import builtin_schemas
from lorewright.project.files import FileTree
from lorewright.project.settings import Setting
from lorewright.reading.source import Source
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.subschema import Subschema
from lorewright.values import Value, ValuePath


def schema_faults(
    schema: Subschema, value: Value, noun: str, place_of: Callable[[ValuePath], Place]
) -> list[Fault]:
    if schema.accepts(value):
        return []
    from lorewright.schema.explaining import explain

    faults = []
    for mismatch in explain(schema, value, noun):
        place = replace(place_of(mismatch.path), on_key=mismatch.on_key)
        related = []
        if mismatch.related:
            other = replace(place_of(mismatch.related[0]), on_key=mismatch.on_key)
            related = [Related(other, mismatch.related[1])]
        faults.append(Fault(place, mismatch.message, mismatch.hint, related))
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
    folder, name = builtin_schemas("core"), f"{stem}.schema.json"
    named_by = Setting(name, Source(name, folder / name).whole())
    return SchemaLoader(FileTree(folder), trusted=True).load(named_by, name)
