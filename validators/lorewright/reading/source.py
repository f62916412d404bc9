"""One file, read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lorewright.faults import Fault, Place, Related
from lorewright.reading import json_format, yaml_format
from lorewright.reading.layout import Layout
from lorewright.reading.problems import Problem, UnreadableError
from lorewright.reading.text import Encoding, decode, read_bytes
from lorewright.values import Step, Value


class Format(NamedTuple):
    parse: Callable[[str], tuple[list[Value], list[Problem]]]
    layout: Callable[[str], Layout]


FORMATS = {
    "yaml": Format(yaml_format.parse, yaml_format.layout),
    "json": Format(json_format.parse, json_format.layout),
}
_EXTENSIONS = {"yaml": "yaml", "yml": "yaml", "json": "json"}


@dataclass(eq=False)
class Source:
    # Relative to the project, with `/`.
    name: str
    path: Path
    format: str | None = None
    text: str = ""
    encoding: Encoding = field(default_factory=Encoding)
    documents: list[Value] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    readable: bool = False

    def at(self, *path: Step) -> Place:
        return Place(self, 0, path)

    def key_at(self, *path: Step) -> Place:
        return Place(self, 0, path, on_key=True)

    def whole(self) -> Place:
        return Place(self, span=(0, 0))

    def layout(self) -> Layout:
        if self.readable and self.format in FORMATS:
            try:
                return FORMATS[self.format].layout(self.text)
            except UnreadableError:
                pass  # The values are right. Their faults will point at the top of the file.
        return Layout(self.text, [])

    def report(self, problem: Problem, fatal: bool) -> None:
        related = []
        if problem.related:
            related = [Related(Place(self, span=problem.related[0]), problem.related[1])]
        place = Place(self, span=problem.span)
        self.faults.append(
            Fault(place, problem.message, problem.hint, related, rule=problem.rule, fatal=fatal)
        )


def format_of(name: str) -> str | None:
    return _EXTENSIONS.get(name.rpartition(".")[2].lower())


def read_source(path: Path, name: str, format: str | None = None) -> Source:
    """Never raises: what is wrong with the file is in its `faults`.

    A file in a format of a pack's own is only decoded.
    """
    source = Source(name, path, format or format_of(name))
    try:
        if source.format is None:
            message = "cannot tell this file's format from its name"
            hint = "give its kind `format: yaml` or `format: json`, or exclude the file"
            raise UnreadableError(Problem("unreadable-file", message, hint=hint))
        source.text, source.encoding = decode(read_bytes(path))
        problems: list[Problem] = []
        if source.format in FORMATS:
            source.documents, problems = FORMATS[source.format].parse(source.text)
    except UnreadableError as error:
        source.text = error.text or source.text
        source.report(error.problem, fatal=True)
        return source
    source.readable = True
    for problem in problems:
        source.report(problem, fatal=False)
    return source
