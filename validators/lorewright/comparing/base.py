"""The merge base, run through the same pipeline as the work tree. Its files are only data."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from lorewright.baseline.applying import with_baseline
from lorewright.comparing.copying import Copy, is_same_text
from lorewright.comparing.git import Repository
from lorewright.faults import ProjectError, RefusalError
from lorewright.pipeline.run import Run, run_project
from lorewright.project import files
from lorewright.project.files import PROJECT_FILE
from lorewright.project.installed import plugin_files
from lorewright.report.paths import prefix_of, repository_of
from lorewright.values import as_list
from lorewright.wording import plural, quote


@dataclass
class Base:
    revision: str
    commit: str
    copy: Copy
    # None where the commit has no project, or one that cannot be loaded.
    run: Run | None = None
    # Why its project cannot be loaded.
    fault: str | None = None
    notes: list[str] = field(default_factory=list)
    # Both sides are run with today's plugins, so what a change to one does cannot be seen.
    changed_plugins: list[str] = field(default_factory=list)


@contextmanager
def base_of(head: Run, revision: str) -> Iterator[Base]:
    """Its files last until the block ends. Raises RefusalError."""
    root = head.content.project.root
    top = repository_of(root)
    if top is None:
        raise RefusalError(f"--base needs a git repository, and {root} is not in one")
    repository = Repository(top)
    commit = repository.merge_base(revision)
    with TemporaryDirectory(prefix="lorewright-") as scratch:
        folder = _folder_in(repository, commit, prefix_of(root))
        # Under the same names, so that a link which leaves the project and comes back still works.
        copy = Copy(Path(scratch).resolve() / top.name / (folder or ""), root)
        base = Base(revision, commit, copy, notes=copy.notes)
        base.changed_plugins = _changed_plugins(repository, commit)
        if folder is None:
            base.notes.append("The base has no project here, so everything is new.")
        else:
            if folder != prefix_of(root):
                base.notes.append(f"In the base, the project is in {quote(folder or './')}.")
            copy.add_commit(repository, commit, folder)
            if ignored := copy.add_ignored(repository, _files_used(head)):
                base.notes.append(
                    f"Taken as unchanged: {plural(ignored, 'file')} that git ignores."
                )
            copy.add_links()
            _load(base)
        yield base


def _folder_in(repository: Repository, commit: str, folder: str) -> str | None:
    """Where the commit has the project: here, or else in the one place that it has since left."""
    if repository.entries(commit, folder + PROJECT_FILE):
        return folder
    names = (each.name for each in repository.entries(commit))
    projects = [name for name in names if name.rpartition("/")[2] == PROJECT_FILE]
    left = [name for name in projects if not (repository.top / name).exists()]
    return left[0].removesuffix(PROJECT_FILE) if len(left) == 1 else None


def _files_used(head: Run) -> set[str]:
    project = head.content.project
    names = head.files_read | {each.to_file for each in head.assets if each.to_file}
    for written in as_list(project.settings.value.get("external", [])):
        bundle = files.escape(files.inside(written.removesuffix("/manifest.json")) or ".")
        names.update(project.tree.glob(f"{bundle}/manifest.json"))
        names.update(project.tree.glob(f"{bundle}/kinds/*.json"))
    return names


def _changed_plugins(repository: Repository, commit: str) -> list[str]:
    changed = []
    for path in (each for each in plugin_files() if each.is_relative_to(repository.top)):
        name = path.relative_to(repository.top).as_posix()
        before = list(repository.contents([e.object for e in repository.entries(commit, name)]))
        if before and not is_same_text(before[0], path.read_bytes()):
            changed.append(name)
    return changed


def _load(base: Base) -> None:
    try:
        run = run_project(base.copy.root, uses_baseline=False)
    except (ProjectError, RefusalError) as error:
        base.fault = str(error).replace(str(base.copy.root), ".")
        base.notes.append(f"The base cannot be loaded, so nothing is compared: {base.fault}")
        return
    try:
        base.run = run._replace(report=with_baseline(run.content.project, run.report))
    except (ProjectError, RefusalError):
        base.run = run
        base.notes.append("The base's baseline cannot be read, and is taken as empty.")
