"""The baseline's file: one entry a line, sorted, with no counts, so that branches merge."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from lorewright import limits
from lorewright.baseline import BASELINE_FILE, has_baseline
from lorewright.baseline.identity import Identity
from lorewright.faults import Place, ProjectError, RefusalError
from lorewright.project.settings import Setting
from lorewright.reading.source import read_source
from lorewright.schema.checking import core_schema, require_valid
from lorewright.wording import plural
from lorewright.writing.atomic import replace_file

VERSION = 1
_HEAD = f"""\
# Diagnostics that this project already had. Each line lets one stand.
# After mending some, run `lorewright validate --prune-baseline`.
version: {VERSION}
diagnostics:
"""
_REWRITE = "mend it, or write it anew with `lorewright validate --write-baseline`"


class Listed(NamedTuple):
    identity: Identity
    place: Place


def read_baseline(root: Path) -> list[Listed]:
    """Empty if there is none. Raises ProjectError."""
    if not has_baseline(root):
        return []
    source = read_source(_path(root), BASELINE_FILE)
    for fault in source.faults:
        fault.hint = _REWRITE
    if source.faults:
        raise ProjectError(source.faults)
    setting = Setting(source.documents[0] if source.documents else None, source.at())
    if any(extra is not None for extra in source.documents[1:]):
        raise setting.error("the baseline has more than one document", _REWRITE)
    version = setting.value.get("version") if isinstance(setting.value, dict) else None
    if type(version) is int and version > VERSION:
        message = f"this baseline is of version {version}, which needs a newer lorewright"
        raise setting["version"].error(message, f"this one reads version {VERSION}")
    require_valid(core_schema("baseline"), setting, "the baseline")
    return [
        Listed(
            Identity(**{**entry, "between": tuple(entry.get("between", ()))}),
            source.at("diagnostics", index),
        )
        for index, entry in enumerate(setting.value["diagnostics"] or ())
    ]


def write_baseline(root: Path, identities: Iterable[Identity]) -> None:
    lines = [_line(each) for each in sorted(identities, key=lambda e: (e.subject, e, e.note))]
    data = (_HEAD + "".join(lines)).encode()
    if len(data) > limits.FILE_BYTES:
        raise RefusalError(
            f"{plural(len(lines), 'diagnostic')} would make a baseline of over"
            f" {limits.FILE_BYTES >> 20} MiB: turn the commonest rule off under `severity`"
        )
    replace_file(_path(root), data)


def _path(root: Path) -> Path:
    path = root / BASELINE_FILE
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise RefusalError(f"{BASELINE_FILE} must be a plain file, and not a link or a folder")
    return path


def _line(identity: Identity) -> str:
    fields = {name: value for name, value in asdict(identity).items() if value}
    written = (
        f"{name}: [{', '.join(map(_quoted, value))}]"
        if isinstance(value, tuple)
        else f"{name}: {_quoted(value)}"
        for name, value in fields.items()
    )
    return f"- {{{', '.join(written)}}}\n"


def _quoted(text: str) -> str:
    """A YAML library would take seconds over a long baseline, and may fold its lines."""
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)
    return f'"{text}"'
