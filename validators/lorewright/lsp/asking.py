"""What a request is about: a place in one file of a project."""

from dataclasses import dataclass
from functools import cached_property

from lorewright.lsp.positions import Positions
from lorewright.lsp.projects import OpenProject
from lorewright.lsp.sketching import Sketch, sketch
from lorewright.project.files import PROJECT_FILE
from lorewright.project.kind import Kind
from lorewright.reading.options import NO_OPTIONS
from lorewright.reading.source import Source
from lorewright.records import Record


@dataclass(eq=False)
class Question:
    project: OpenProject
    name: str
    text: str
    positions: Positions
    offset: int

    @property
    def source(self) -> Source | None:
        """As the last run read it, which may be before the last keystroke."""
        return self.project.run.sources.get(self.name) if self.project.run else None

    @property
    def format(self) -> str | None:
        return "yaml" if self.name == PROJECT_FILE else self.source.format if self.source else None

    @cached_property
    def kinds(self) -> list[Kind]:
        """Those that claim the file."""
        run = self.project.run
        if run is None:
            return []
        claims = run.discovery.claims.items()
        return [run.content.project.kinds[kind] for kind, names in claims if self.name in names]

    @cached_property
    def sketch(self) -> Sketch | None:
        options = self.source.options if self.source else NO_OPTIONS
        return sketch(self.text, self.offset, self.format, options)

    @property
    def sound_records(self) -> list[Record]:
        buffer = self.project.buffers.get(self.name)
        return buffer.sound_records if buffer else []
