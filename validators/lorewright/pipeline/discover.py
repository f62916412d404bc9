"""Which files belong to which kinds, and which belong to none."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from lorewright.faults import Fault
from lorewright.project import files
from lorewright.project.files import PROJECT_FILE
from lorewright.project.kinds import Kind
from lorewright.project.loading import Project
from lorewright.project.settings import Setting
from lorewright.reading.source import Source, format_of, known_format
from lorewright.suggest import near
from lorewright.wording import join, listing, quote

# Whatever else lies in a content folder may be content that was misnamed or misplaced.
_NOT_CONTENT = (
    r"(?i)\.schema\.(?:json|ya?ml)$|(?:^|/)(?:thumbs\.db|desktop\.ini|editor-settings\.json)$"
    r"|\.(?:md|rst|pdf|html|css|png|jpe?g|gif|webp|svg|bmp|tga|dds|ico|psd|xcf|kra|ase|aseprite"
    r"|ogg|wav|mp3|flac|opus|mid|mp4|webm|ttf|otf|woff2?|glb|gltf|fbx|obj|blend"
    r"|py|lua|gd|cs|js|ts|rs|c|cpp|h|sh|glsl|meta|import|uid|yarnproject|swp|swo)$"
)
_PAPERWORK = r"(?i)(?:^|/)(?:readme|licen[cs]e|copying|notice|changelog|makefile)[^/]*$"
# A story's script is content too, though a pack reads it.
_SCRIPTS = (".yarn", ".twee", ".tw", ".ink")


class Discovery(NamedTuple):
    # For each kind, its files in order.
    claims: dict[str, list[str]]
    excluded: set[str]

    @property
    def claimed(self) -> set[str]:
        return {name for names in self.claims.values() for name in names}


def discover(project: Project) -> Discovery:
    def matches(globs: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(name for glob in globs for name in project.tree.glob(glob)))

    def with_contents(globs: Collection[str]) -> set[str]:
        return set(matches([*globs, *(f"{glob}/**" for glob in globs)]))

    never = {PROJECT_FILE, *project.schema_loader.file_names, *with_contents(project.ignored)}
    if any(pack.playables for pack in project.packs):
        never.update(matches([f"{files.WITNESS_FOLDER}/*.json", "*.save.json"]))
    discovery = Discovery({}, set(never))
    for kind in project.kinds.values():
        excluded = with_contents(kind.excluded)
        discovery.excluded.update(excluded)
        found = matches(kind.globs)
        discovery.claims[kind.name] = [n for n in found if n not in excluded and n not in never]
    return discovery


def may_be_content(name: str) -> bool:
    if re.search(_NOT_CONTENT, name):
        return False
    is_data = known_format(name) is not None or name.lower().endswith(_SCRIPTS)
    return is_data or not re.search(_PAPERWORK, name)


def unclaimed(project: Project, discovery: Discovery, assets: Collection[str]) -> Iterator[Fault]:
    """Nothing may pass as clean because it was never looked at."""
    claimed = discovery.claimed
    accounted_for = claimed | discovery.excluded | project.schema_loader.file_names | set(assets)
    for name in sorted(_in_content_folders(project) - accounted_for):
        if may_be_content(name):
            place = Source(name, project.root / name).whole()
            message = "no kind claims this file, so nothing in it is checked"
            yield Fault(place, message, _where_to_put(project, name), rule="unclaimed-file")
    yield from _passed_over(project)
    for folder, reason in project.tree.unlisted.items():
        place = Source(folder or ".", project.root / folder).whole()
        yield Fault(place, f"cannot list this folder: {reason}", rule="unreadable-file", fatal=True)
    if not claimed:
        yield _no_content(project)
        return
    for kind in project.kinds.values():
        if kind.files_setting:
            yield from _idle_globs(project, kind, kind.files_setting, discovery)


def _idle_globs(project: Project, kind: Kind, globs: Setting, found: Discovery) -> Iterator[Fault]:
    hint = f"globs start from the folder of {PROJECT_FILE}, and case matters"
    if not found.claims[kind.name]:
        message = f"no file matches, so the kind {quote(kind.name)} has no records"
        yield Fault(globs.place, message, hint, rule="empty-kind")
        return
    # `*.yml` beside `*.yaml` may well match nothing. A folder that is not there is a slip.
    for each in globs.each():
        folders = [files.fixed_folder(glob) for glob in each.globs()]
        placed = [files.join(top, folder) for top in (".", project.content) for folder in folders]
        if all(folders) and not any(map(project.tree.entry, placed)):
            message = f"there is no folder {quote(folders[0])}"
            yield Fault(each.place, message, hint, rule="empty-kind")


def _content_folders(project: Project) -> set[str]:
    """As globs. The project's own folder is not one."""
    fixed = {files.fixed_folder(glob) for kind in project.kinds.values() for glob in kind.globs}
    return (fixed | {files.escape(project.content)}) - {"", "."}


def _passed_over(project: Project) -> Iterator[Fault]:
    """One file can make a folder look foreign, which must not hide content in silence."""
    if not project.tree.foreign:
        return
    tops = _content_folders(project)
    meant = [*project.ignored, *(glob for k in project.kinds.values() for glob in k.excluded)]
    meant += [files.escape(base.folder) for k in project.kinds.values() for base in k.external]
    for folder, sort in sorted(project.tree.foreign.items()):
        if files.escape(folder) in tops:
            continue
        is_among_content = any(files.covers(top, posixpath.dirname(folder)) for top in tops)
        if is_among_content and not any(files.covers(glob, folder) for glob in meant):
            place = Source(folder, project.root / folder).whole()
            message = f"this folder is taken for {sort}, so wildcards pass over all that it holds"
            hint = "if it is content, delete that file; if not, move the folder or `ignore` it"
            yield Fault(place, message, hint, rule="unclaimed-file")


def _in_content_folders(project: Project) -> set[str]:
    globs = [glob for kind in project.kinds.values() for glob in kind.globs]
    found = {name for each in _content_folders(project) for name in project.tree.glob(f"{each}/**")}
    # The project's own folder holds all sorts of things. Only data near a glob counts there.
    nearby = {
        posixpath.join(posixpath.dirname(glob), "*")
        for glob in globs
        if files.is_wild(glob) and not files.fixed_folder(glob)
    }
    if project.packs and project.content == ".":
        nearby.add("**")
    # A table or a TOML file counts only where the project has such content.
    in_use = {known_format(glob) for glob in globs} - {None}
    names = (name for glob in nearby for name in project.tree.glob(glob))
    return found | {name for name in names if format_of(name) or known_format(name) in in_use}


def _where_to_put(project: Project, name: str) -> str:
    folder, _, base = name.rpartition("/")
    stem = base.partition(".")[0]
    for kind in project.kinds.values():
        for glob in kind.globs:
            glob_folder, _, glob_base = glob.rpartition("/")
            if re.fullmatch(re.escape(glob_folder).replace(r"\*", "[^/]*"), folder):
                fitting = glob_base.replace("*", stem)
                if "*" in glob_base or near(stem, [fitting.partition(".")[0]]) or stem in fitting:
                    return f"the kind {quote(kind.name)} would claim it as {quote(fitting)}"
    return "rename or move it so that a kind's `files` match it, or add it to `ignore`"


def _no_content(project: Project) -> Fault:
    kinds: list[Kind] = [kind for kind in project.kinds.values() if kind.globs]
    hint = "name some `packs`, or declare `kinds` with their `files`"
    if kinds:
        hint = f"looked for {join(listing(kind.globs[:1]) for kind in kinds)}"
    named = next((kind.files_setting for kind in kinds if kind.files_setting), None)
    place = (named or project.settings.get("packs") or project.settings).place
    return Fault(place, "this project matches no file", hint, rule="empty-project", fatal=True)
