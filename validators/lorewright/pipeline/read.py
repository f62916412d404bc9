"""Reads each claimed file once, however many kinds claim it."""

from lorewright.pipeline.discover import Discovery
from lorewright.project.files import Entry
from lorewright.project.loading import Project
from lorewright.reading.problems import Problem
from lorewright.reading.source import Source, read_source


def read(project: Project, discovery: Discovery) -> dict[str, Source]:
    sources: dict[str, Source] = {}
    for kind, names in discovery.claims.items():
        for name in names:
            if name not in sources:
                translator = project.kinds[kind].translator_of(name)
                format = translator.format if translator else project.kinds[kind].format
                sources[name] = _read(project, name, format)
    return sources


def _read(project: Project, name: str, format: str | None) -> Source:
    path = project.root / name
    if project.tree.entry(name) is Entry.LINK_TO_OUTSIDE:
        message = "this link leads outside the project folder, so it is not followed"
        hint = "copy what it names into the project, or add it to `ignore`"
    elif not name.isascii() and name.encode(errors="ignore").decode() != name:
        message, hint = "this file's name is not valid Unicode", "rename it"
    else:
        return read_source(path, name, format)
    source = Source(name, path)
    source.report(Problem("unreadable-file", message, hint=hint), fatal=True)
    return source
