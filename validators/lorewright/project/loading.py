"""Finds and reads `lorewright.yaml`."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lorewright.core_rules import CORE_RULES
from lorewright.faults import Fault, ProjectError, RefusalError
from lorewright.pack import Pack, Rule
from lorewright.project import files, installed
from lorewright.project.declared_rules import CheckParser, DeclaredCheck, as_rule
from lorewright.project.files import JOURNAL_FILE, OUTPUT_FOLDER, PROJECT_FILE, Entry, FileTree
from lorewright.project.kinds import Kind, KindBuilder
from lorewright.project.open_refs import declare_open_refs
from lorewright.project.settings import Setting
from lorewright.project.targets import Scope
from lorewright.reading.source import Source, read_source
from lorewright.schema.checking import project_schema, require_valid
from lorewright.schema.loading import SchemaLoader
from lorewright.suggest import did_you_mean, near
from lorewright.wording import listing, quote

PROJECT_VERSION = 1


class Project(NamedTuple):
    tree: FileTree
    settings: Setting
    # Relative to the root; `.` for the root itself.
    content: str
    packs: Sequence[Pack]
    kinds: dict[str, Kind]
    # The core's, the packs' and the project file's. Records may declare more.
    rules: dict[str, Rule]
    checks: Sequence[DeclaredCheck]
    check_parser: CheckParser
    ignored: Sequence[str]
    schema_loader: SchemaLoader

    @property
    def root(self) -> Path:
        return self.tree.root

    @property
    def severities(self) -> dict[str, str]:
        """Those that the project file sets."""
        return dict(self.settings.value.get("severity", {}))


def find_root(path: Path) -> Path:
    """The nearest folder, at or above the path, that has a project file."""
    if not path.exists():
        raise RefusalError(f"there is no file or folder {quote(str(path))}")
    start = path.resolve() if path.is_dir() else path.absolute().parent.resolve()
    for folder in (start, *start.parents):
        if (folder / PROJECT_FILE).exists():
            return folder
        if (folder / "lorewright.yml").exists():
            raise RefusalError(f"rename {folder / 'lorewright.yml'} to {PROJECT_FILE}")
    raise RefusalError(
        f"there is no {PROJECT_FILE} in {start} or above it;"
        " `lorewright init` makes one from the data in a folder"
    )


def folders_below(top: Path) -> Iterator[Path]:
    """Nearest first. It enters no project, and nothing that is hidden, installed or built."""
    folders = [top]
    for folder in folders:
        yield folder
        _, names, held = next(os.walk(folder), ("", [], []))
        if PROJECT_FILE not in held and "pyvenv.cfg" not in held:
            names = [n for n in names if n[0] != "." and n not in ("node_modules", OUTPUT_FOLDER)]
            folders += (folder / n for n in sorted(names) if not (folder / n).is_symlink())


def load_project(root: Path, tree: FileTree | None = None) -> Project:
    """Raises ProjectError."""
    tree = tree or FileTree(root)
    settings = _read_settings(tree)
    content = _content_folder(tree, settings)
    named = settings["packs"].each() if "packs" in settings.value else []
    named = [each for each in named if each.value not in _rule_files()]
    packs = [_pack(each) for each in named]
    rules = _coded_rules(packs, settings)
    kind_names = [kind.name for pack in packs for kind in pack.kinds]
    kind_names = list(dict.fromkeys([*kind_names, *settings.value.get("kinds", ())]))
    loader = SchemaLoader(tree)
    folders = list(dict.fromkeys([".", files.escape(content)]))
    builder = KindBuilder(tree, content, loader, Scope(kind_names, list(rules), folders))

    builder.survey(settings)
    kinds: dict[str, Kind] = {}
    for pack, setting in zip(packs, named, strict=True):
        for declared in pack.kinds:
            if declared.name in kinds:
                raise setting.error(f"two packs both define the kind {quote(declared.name)}")
            kinds[declared.name] = builder.from_pack(pack, declared, setting)
    for name, setting in settings.fields("kinds"):
        if clash := [other for other in kinds if other != name and other.lower() == name.lower()]:
            raise setting.key.error(f"this kind differs from {quote(clash[0])} only in case")
        builder.configure(kinds.setdefault(name, Kind(name)), setting)
    kind_names = builder.finish(kinds)
    _refuse_references_without_ids(kinds)
    declare_open_refs(kinds, settings)

    stands_for = {name: each.sorting.kind_names for name, each in kinds.items() if each.sorting}
    parser = CheckParser(stands_for | {name: [name] for name in kind_names}, list(rules), loader)
    checks: list[DeclaredCheck] = []
    for name, setting in settings.fields("rules"):
        parsed = parser.parse(name, setting, in_record=False)
        rules[name] = as_rule(parsed)
        checks += parsed
    ignored = settings["ignore"].globs() if "ignore" in settings.value else []
    return Project(tree, settings, content, packs, kinds, rules, checks, parser, ignored, loader)


def _rule_files() -> list[str]:
    """`packs` may name a file of rules by its stem, so that a run without it fails."""
    stems = [each.origin.code.stem for each in installed.given_plugins() if each.rules]
    return [stem for stem in stems if stem not in installed.pack_names()]


def _pack(setting: Setting) -> Pack:
    if not installed.has_pack(setting.value):
        names = installed.pack_names()
        hint = did_you_mean(near(setting.value, [*names, *_rule_files()])) or (
            f"install it, or give its file with `--plugin FILE`; the packs are {listing(names)}"
        )
        raise setting.error(f"unknown pack {quote(setting.value)}", hint)
    return installed.load_pack(setting.value)


def _coded_rules(packs: Sequence[Pack], settings: Setting) -> dict[str, Rule]:
    groups = [(f"the pack {quote(pack.name)}", pack.rules) for pack in packs]
    for plugin in installed.given_plugins():
        if not plugin.rules and not any(pack in packs for pack in plugin.packs):
            message = f"this project uses no pack of the plugin {plugin.origin.name}"
            hint = f"add {listing((pack.name for pack in plugin.packs), 'or')} to `packs`"
            raise (settings.get("packs") or settings).error(message, hint)
        groups.append((f"the plugin {plugin.origin.name}", plugin.rules))
    rules = {rule.name: rule for rule in CORE_RULES}
    owners = dict.fromkeys(rules, "lorewright")
    for owner, group in groups:
        for rule in group:
            if rules.setdefault(rule.name, rule) is not rule:
                both = f"{owners[rule.name]} and {owner}"
                raise RefusalError(f"{both} both have a rule {quote(rule.name)}: rename one")
            owners[rule.name] = owner
    return rules


def _read_settings(tree: FileTree) -> Setting:
    if tree.entry(PROJECT_FILE) is Entry.LINK_TO_OUTSIDE:
        raise RefusalError(f"{PROJECT_FILE} is a link that leads outside its folder")
    if tree.entry(JOURNAL_FILE):
        place = Source(JOURNAL_FILE, tree.root / JOURNAL_FILE).whole()
        message = "a change to several files has not finished, so the project may be half changed"
        hint = "if it was stopped, `lorewright validate --fix` undoes it"
        raise ProjectError([Fault(place, message, hint)])
    source = read_source(tree.root / PROJECT_FILE, PROJECT_FILE)
    if source.faults:
        raise ProjectError(source.faults)
    documents = source.documents
    settings = Setting(documents[0] if documents else None, source.at())
    if settings.value is None:
        hint = "start it with `version: 1`, then name some `packs` or `kinds`"
        raise settings.error("the project file is empty", hint)
    if any(extra is not None for extra in documents[1:]):
        raise settings.error("the project file has more than one document", "remove the `---`")
    version = settings.value.get("version") if isinstance(settings.value, dict) else None
    if type(version) is int and version > PROJECT_VERSION:
        message = f"this project file is of version {version}, which needs a newer lorewright"
        raise settings["version"].error(message, f"this one reads version {PROJECT_VERSION}")
    # A section whose entries are all commented out is simply empty.
    for section in ("packs", "kinds", "rules", "severity", "waivers", "ignore"):
        if isinstance(settings.value, dict) and settings.value.get(section, 0) is None:
            del settings.value[section]
    require_valid(project_schema(), settings, "the project file")
    return settings


def _content_folder(tree: FileTree, settings: Setting) -> str:
    setting = settings.get("content")
    if setting is None or (name := setting.path()) == ".":
        return "."
    entry = tree.entry(name)
    if entry is Entry.LINK_TO_OUTSIDE:
        raise setting.error(f"{quote(name)} is a link that leads outside the project folder")
    if entry not in (Entry.FOLDER, Entry.LINKED_FOLDER):
        folders = [path.name for path in tree.root.iterdir() if path.is_dir()]
        raise setting.error(f"there is no folder {quote(name)}", did_you_mean(near(name, folders)))
    return name


def _refuse_references_without_ids(kinds: dict[str, Kind]) -> None:
    for kind in kinds.values():
        for target in kind.targets:
            for name in target.kinds:
                if not kinds[name].has_ids and not target.field:
                    hint = "give that kind an `id`, or this reference a `field`"
                    raise target.setting.error(f"records of {quote(name)} have no ids", hint)
