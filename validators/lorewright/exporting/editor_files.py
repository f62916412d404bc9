"""Which schema is for which files, in the settings that the YAML and JSON servers read."""

import json
from pathlib import Path
from typing import NamedTuple

from lorewright import unsaved
from lorewright.exporting.file_schemas import MARK, file_schema, standing_alone
from lorewright.faults import RefusalError
from lorewright.pipeline.discover import discover
from lorewright.project import files
from lorewright.project.kind import Kind
from lorewright.project.loading import Project
from lorewright.reading.source import known_format
from lorewright.schema.checking import project_schema
from lorewright.system import relative_name
from lorewright.values import Value
from lorewright.wording import quote
from lorewright.writing.atomic import make_folder, replace_file

SETTINGS_FILE = "editor-settings.json"
_EXTENSIONS = {"yaml": ("yaml", "yml"), "json": ("json", "jsonc")}


class Export(NamedTuple):
    # By file name.
    schemas: dict[str, Value]
    settings: Value
    notes: list[str]


def export(project: Project, out: Path) -> Export:
    """The settings are for an editor whose folder is the project's."""
    claims = discover(project).claims
    folder = relative_name(out.resolve(), project.root)
    link = Path(folder).as_uri() if Path(folder).is_absolute() else f"./{folder}"
    # No kind's name has a dot.
    own = "lorewright.project.schema.json"
    schemas, notes = {own: standing_alone(project_schema())}, []
    for_yaml, for_json = {f"{link}/{own}": [f"/{files.PROJECT_FILE}"]}, []
    for kind in project.kinds.values():
        globs = {each: _globs(project, kind, claims[kind.name], each) for each in _EXTENSIONS}
        if not any(globs.values()):
            continue
        if reason := _obstacle(project, kind):
            notes.append(f"the kind {quote(kind.name)} is left out, since {reason}")
            continue
        name = f"{kind.name}.schema.json"
        schemas[name] = file_schema(project, kind)
        for_yaml |= {f"{link}/{name}": globs["yaml"]} if globs["yaml"] else {}
        for_json += [{"fileMatch": globs["json"], "url": f"{link}/{name}"}] * bool(globs["json"])
    _refuse_among_content(project, folder, [*schemas, SETTINGS_FILE])
    return Export(schemas, {"yaml.schemas": for_yaml, "json.schemas": for_json}, notes)


def _refuse_among_content(project: Project, folder: str, names: list[str]) -> None:
    if files.inside(folder) is None:
        return
    written = dict.fromkeys((files.join(folder, name) for name in names), b"")
    with unsaved.laid_over(project.root, written):
        claims = discover(project._replace(tree=files.FileTree(project.root))).claims
    for kind, claimed in claims.items():
        if taken := [name for name in claimed if name in written]:
            raise RefusalError(
                f"the kind {quote(kind)} would take {quote(taken[0])} for content:"
                " choose another --out"
            )


def write(export: Export, out: Path) -> None:
    """Raises RefusalError, and writes nothing, if a schema of someone's own is in the way."""
    marks = dict.fromkeys(export.schemas, MARK) | {SETTINGS_FILE: '"yaml.schemas"'}
    for name, mark in marks.items():
        path = out / name
        is_ours = path.is_file() and mark.encode() in path.read_bytes()
        if path.is_symlink() or (path.exists() and not is_ours):
            raise RefusalError(f"{path} was not written by this command: choose another --out")
    make_folder(out)
    for name, value in (export.schemas | {SETTINGS_FILE: export.settings}).items():
        replace_file(out / name, json.dumps(value, indent=2, ensure_ascii=False).encode() + b"\n")


def _obstacle(project: Project, kind: Kind) -> str | None:
    members = [project.kinds[name] for name in kind.sorting.kind_names] if kind.sorting else []
    if not (kind.file_schema or any(each.schemas for each in (kind, *members))):
        return "it has no schema"
    if kind.records and kind.records.segments is None:
        return "JSON Schema cannot say what its `records` matches"
    return "JSON Schema cannot see YAML's tags" if "tagField" in kind.reading else None


def _globs(project: Project, kind: Kind, claimed: list[str], format: str) -> list[str]:
    """Those of its files that are in this format. A `/` ties each to the editor's folder."""
    matched = {name for glob in kind.globs for name in project.tree.glob(glob)}
    # Not every editor can exclude, so then the files are named one by one.
    globs = kind.globs if matched == set(claimed) else list(map(files.escape, claimed))
    found = []
    for glob in (f"{each}/*" if each.endswith("**") else each for each in globs):
        if kind.format:
            found += [glob] * (kind.format.removeprefix("strict-") == format)
        elif glob.endswith("*"):
            stem = glob.removesuffix(".*")
            found += [f"{stem}.{extension}" for extension in _EXTENSIONS[format]]
        elif known_format(glob) == format:
            found.append(glob)
    return [f"/{glob}" for glob in found]
