"""For a plugin's own tests: checks a few files, given as text, in a temporary project."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import TypeAlias

from lorewright.diagnostics import Diagnostic, Report
from lorewright.faults import ProjectError
from lorewright.pack import Pack, Rule
from lorewright.pipeline.run import report_of, run_project
from lorewright.project.files import PROJECT_FILE
from lorewright.project.installed import using_plugins
from lorewright.project.loading import PROJECT_VERSION
from lorewright.project.plugins import Origin, Plugin, load_file, plugin_of
from lorewright.report.text import TextReport
from lorewright.writing.new_files import add_files

__all__ = ["MARK", "check", "expect"]

MARK = "»"
Tested: TypeAlias = Rule | Pack | ModuleType | Path | str


def check(plugin: Tested, files: Mapping[str, str]) -> list[Diagnostic]:
    """What `validate` would report. Raises PluginError if the plugin raises.

    With no `lorewright.yaml` among the files, the project names the plugin's packs.
    """
    loaded = _loaded(plugin)
    settings = {"version": PROJECT_VERSION, "packs": [pack.name for pack in loaded.packs]}
    texts = {PROJECT_FILE: json.dumps(settings), **files}
    with TemporaryDirectory() as folder, using_plugins([loaded]):
        add_files(Path(folder), {name: text.encode() for name, text in texts.items()})
        try:
            return list(run_project(Path(folder)).report.diagnostics)
        except ProjectError as error:
            return list(report_of(error).diagnostics)


def expect(plugin: Tested, files: Mapping[str, str], rules: Sequence[str] = ()) -> list[Diagnostic]:
    """Asserts that just these rules are reported, in file order, each where a `»` stands."""
    marks = [mark for name in sorted(files) for mark in _marks(name, files[name])]
    found = check(plugin, {name: text.replace(MARK, "") for name, text in files.items()})
    places = [f"{d.location.file}:{d.location.line}:{d.location.column}" for d in found]
    if [each.rule for each in found] != list(rules) or places != marks:
        report = TextReport().diagnostics(Report(found)) or "nothing"
        raise AssertionError(f"expected {list(rules)} at {marks}, and found:\n\n{report}")
    return found


def _marks(name: str, text: str) -> list[str]:
    marks = []
    for number, line in enumerate(text.split("\n"), start=1):
        column = 1
        for before in line.split(MARK)[:-1]:
            column += len(before)
            marks.append(f"{name}:{number}:{column}")
    return marks


def _loaded(plugin: Tested) -> Plugin:
    if isinstance(plugin, Path | str):
        return load_file(Path(plugin))
    rules = plugin.rules if isinstance(plugin, Pack) else [plugin]
    codes = [getattr(getattr(rule, "check", None), "__code__", None) for rule in rules]
    written_in = (code.co_filename for code in codes if code)
    file = Path(getattr(plugin, "__file__", None) or next(written_in, "plugin.py"))
    return plugin_of(plugin, Origin(file.name, file.absolute()))
