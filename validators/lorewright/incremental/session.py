"""Runs a project again and again. Each run gives what a cold one would, for far less work."""

import gc
from pathlib import Path

from lorewright.baseline import BASELINE_FILE
from lorewright.incremental.disk import Disk
from lorewright.incremental.kept import Kept
from lorewright.pack import builtin_schemas
from lorewright.pipeline.discover import Discovery, discover
from lorewright.pipeline.read import read
from lorewright.pipeline.run import Run, collecting_later, guarded, run_stages, within_memory
from lorewright.project.files import PROJECT_FILE, FileTree
from lorewright.project.loading import Project, load_project
from lorewright.reading.source import Source, reading_through

_RUNS_BETWEEN_COLLECTIONS = 20
# Each run loads the schemas in records' own rules again, and the project holds on to them all.
_MOST_SCHEMAS_OF_RECORDS = 50


class Session:
    """Nobody tells it what changed: it looks. Text that is `unsaved` counts as a file's."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._disk = Disk()
        self._kept = Kept(())
        self._tree: FileTree | None = None
        self._project: Project | None = None
        self._discovery = Discovery({}, set())
        self._sources: dict[str, Source] = {}
        # The files that loading the project took, and what it made of them.
        self._inputs: set[str] = set()
        self._terms: list[object] = []
        self._schema_files: set[str] = set()
        self._schema_count = 0
        self._untidy = 0

    def run(self, uses_baseline: bool = True) -> Run:
        """Raises what `run_project` does, and may be called again after that."""
        self._untidy += 1
        with (
            guarded(),
            within_memory(self.root),
            collecting_later(),
            reading_through(self._disk.source),
        ):
            changed = self._disk.changed()
            for path in changed:
                self._disk.forget(path)
            for name in (PROJECT_FILE, BASELINE_FILE):
                self._disk.note(self.root / name)
            project = self._load(changed)
            try:
                return self._run(project, changed, uses_baseline)
            except BaseException:
                self._project, self._terms = None, []
                raise

    def is_stale(self) -> bool:
        """Whether a file that the last run read has changed, or a folder that it listed."""
        return self._tree is None or bool(self._disk.changed()) or self._tree.has_changed()

    def tidy(self) -> None:
        """For after each result is shown. Old runs are few objects, but large, and hold cycles."""
        if self._untidy >= _RUNS_BETWEEN_COLLECTIONS:
            self._untidy = 0
            gc.collect()

    def folders(self) -> set[Path]:
        """Those in which a change could matter."""
        listed = {self.root / name for name in self._tree.listed} if self._tree else set()
        return {each.resolve() for each in (self.root, *listed)}

    def _load(self, changed: set[str]) -> Project:
        """The last run's project, if it is still right. Otherwise what hung on it is dropped."""
        old = self._project
        is_intact = (
            old is not None
            and old.schema_loader.file_names == self._schema_files
            and old.schema_loader.count <= self._schema_count + _MOST_SCHEMAS_OF_RECORDS
            and not old.tree.has_changed()
        )
        if old and is_intact and changed.isdisjoint(self._inputs):
            return old
        self._project, self._tree = None, FileTree(self.root)
        self._disk.asked.clear()
        project = load_project(self.root, self._tree)
        bundles = self._note_bundles(project)
        self._inputs = set(self._disk.asked)
        discovery = discover(project)
        terms = self._terms_of(project, discovery)
        if terms != self._terms:
            self._kept = Kept(_seen_by_translators(project, discovery))
        elif old and is_intact and changed.isdisjoint(bundles):
            for name, kind in old.kinds.items():
                if kind.sorting and (new := project.kinds[name].sorting):
                    kind.sorting.sources = new.sources
            self._project, self._tree = old, old.tree
            return old
        self._kept.change_project()
        self._terms, self._schema_count = terms, project.schema_loader.count
        self._schema_files = project.schema_loader.file_names
        self._discovery, self._sources = discovery, {}
        self._project = project
        return project

    def _terms_of(self, project: Project, discovery: Discovery) -> list[object]:
        """While these stay the same, a file gives the same records."""
        content = {str(self.root / name) for name in discovery.claimed}
        # The core's own schemas are read only once in a process.
        core = str(builtin_schemas("core"))
        settings = (path for path in self._inputs - content if not path.startswith(core))
        kinds = [
            (kind.name, kind.sorting and (kind.sorting.kinds, kind.sorting.meant))
            for kind in project.kinds.values()
        ]
        sources = {source for path in settings for source in self._disk.readings(path)}
        return [sources, kinds, _seen_by_translators(project, discovery)]

    def _note_bundles(self, project: Project) -> set[str]:
        folders = {each.folder for kind in project.kinds.values() for each in kind.external}
        paths = [self.root / folder / "manifest.json" for folder in folders]
        paths += [path for folder in folders for path in (self.root / folder).glob("kinds/*.json")]
        for path in paths:
            self._disk.note(path)
        return set(map(str, paths))

    def _run(self, project: Project, changed: set[str], uses_baseline: bool) -> Run:
        is_new = not self._sources
        known = {
            name: each for name, each in self._sources.items() if str(each.path) not in changed
        }
        sources = self._sources = read(project, self._discovery, known)
        readable = [source for source in sources.values() if source.readable]
        self._kept.begin(sources.values())
        run = run_stages(project, self._discovery, sources, uses_baseline, self._kept)
        if run.report.was_stopped:
            # What is kept is only half made.
            self._forget_spoilt(readable)
            self._project, self._terms = None, []
            return run
        if not self._kept.holds_for(run.content):
            self._forget_spoilt(readable)
            self._project, self._terms = None, []
            return self.run(uses_baseline)
        self._kept.finish(run.content)
        if self._forget_spoilt(readable):
            self._project = None
        if is_new:
            needed = {
                *self._disk.asked,
                *(str(self.root / n) for n in (PROJECT_FILE, BASELINE_FILE)),
            }
            for path in set(self._disk.paths) - needed:
                self._disk.forget(path)
        return run

    def _forget_spoilt(self, were_readable: list[Source]) -> set[str]:
        """A run marks a file with too many records as unreadable, so the next must read it anew."""
        spoilt = {str(source.path) for source in were_readable if not source.readable}
        for path in spoilt:
            self._disk.forget(path)
            self._disk.note(Path(path))
        return spoilt


def _seen_by_translators(project: Project, discovery: Discovery) -> set[str]:
    """A translator reads its own pack's records before their defaults are filled in."""
    seen: set[str] = set()
    for pack in project.packs:
        for position, declared in enumerate(pack.kinds):
            kind = project.kinds[declared.name]
            if kind.translators and any(map(kind.translator_of, discovery.claims[kind.name])):
                seen.update(each.name for each in pack.kinds[:position])
    return seen
