"""Which files of a folder are the game's data, and which only lie beside it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from lorewright.faults import ProjectError, RefusalError
from lorewright.inferring.grids import is_grid
from lorewright.inferring.naming import TAG_FIELD, word_set
from lorewright.inferring.skipped_rows import without_other_rows
from lorewright.project.files import OUTPUT_FOLDER, Entry, FileTree
from lorewright.reading.copies import within_alias_limit
from lorewright.reading.options import ReadOptions
from lorewright.reading.source import Source, known_format, read_source
from lorewright.values import Value, children, walk

_TOOL_FILES = re.compile(
    r"(?:^|/)(?:third[_-]?party|bower_components|site-packages|[^/]*\.(?:dist|egg)-info"
    r"|Library/PackageCache|ProjectSettings|obj/(?:Debug|Release)|target/(?:debug|release))/"
    r"|^(?:dist|coverage|vendor|tests?|__tests__)/|^(?:global|app|nx)\.json$|^stack\.yaml$"
    r"|(?:^|/)(?:package|composer|bower|deno|jsr|lerna|renovate|vercel|typedoc|tslint|[tj]sconfig[^/]*"
    r"|package-lock|packages[.-]lock|npm-shrinkwrap|CMake\w*Presets|vcpkg|omnisharp|launchSettings"
    r"|[^/]*\.config)\.jsonc?$"
    r"|(?:^|/)(?:pnpm-lock|pnpm-workspace|mkdocs|_config|(?:docker-)?compose|codecov|crowdin"
    r"|appveyor|azure-pipelines|pubspec|analysis_options|snapcraft|Taskfile|Changelog)\.ya?ml$"
    r"|(?:^|/)(?:pyproject|Cargo|rustfmt|rust-toolchain|clippy|ruff|netlify|REUSE|bors)\.toml$"
)
_TRANSLATION_FOLDER = re.compile(
    r"(?:^|/)_?(?:locales?|locali[sz]ations?|lang|i18n|l10n|translations?)/", re.IGNORECASE
)
_LANGUAGE = re.compile(
    r"(?:^|(?<=[/_.-]))(ar|bg|ca|cs|da|de|el|en|es|et|fi|fr|gl|he|hr|hu|it|ja|ko|lt|lv|nb|nl|pl"
    r"|pt|ro|ru|sk|sl|sr|sv|th|tr|uk|vi|zh)(?:[_-][A-Za-z]{2,4})?(?=/|\.\w+$)"
)
_ANY_LANGUAGE = r"[a-z]{2,3}(?:[_@-][A-Za-z]{2,5})?"
# Never tried as YAML or JSON: prose, code, media, and what engines write for themselves.
_NOT_DATA = word_set(
    "md rst html css xml svg ini lock log po pot mo ftl properties py pyi js mjs cjs ts tsx jsx"
    " map lua gd cs rs c cpp h hpp java kt go rb sh bat ps1 sql glsl png jpg jpeg gif webp bmp tga"
    " dds ico ogg wav mp3 flac opus mp4 ttf otf glb gltf fbx obj blend zip gz dll so exe meta"
    " unity prefab asset mat anim controller asmdef import tscn tres ipynb cff bak orig tmp"
    " example sample template j2 in ignore disabled off old backup"
)
_FILES_TRIED = 5
_COLUMN_NAME = re.compile(r"[*#]?[^\W\d][^:=,]{0,40}")
_TAG = re.compile(r"(?:^|[\s\[{,])![^\s!=]")
_OPTIONS = ReadOptions(tag_field=TAG_FIELD)


@dataclass
class Survey:
    tree: FileTree
    # Every file that a wildcard can match.
    names: list[str]
    data: list[Source] = field(default_factory=list)
    # Meant as data, but they do not parse.
    broken: list[Source] = field(default_factory=list)
    schemas: list[Source] = field(default_factory=list)
    # The files that were passed over, by the reason.
    skipped: dict[str, list[str]] = field(default_factory=dict)

    def skip(self, name: str, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(name)


def survey(tree: FileTree) -> Survey:
    found = Survey(tree, tree.glob("**"))
    files = [name for name in found.names if tree.entry(name) is Entry.FILE and name.isprintable()]
    formats = dict(_odd_formats(tree, [name for name in files if not _TOOL_FILES.search(name)]))
    tables = {name for name in files if extension(name) not in formats and _is_table(tree, name)}
    candidates = [n for n in files if known_format(n) or extension(n) in formats or n in tables]
    translated = _translated_copies(candidates)
    wanted = {}
    for name in candidates:
        if _TOOL_FILES.search(name):
            found.skip(name, "for other tools")
        elif name in translated or _TRANSLATION_FOLDER.search(name):
            found.skip(name, "translations")
        else:
            wanted[name] = "tsv" if name in tables else formats.get(extension(name))
    sources = (read_source(tree.root / name, name, wanted[name], _OPTIONS) for name in wanted)
    try:
        for source in within_alias_limit(sources):
            _sort(found, without_other_rows(source))
    except ProjectError as error:
        (fault,) = error.faults
        raise RefusalError(f"{fault.place.source.name}: {fault.message}; {fault.hint}") from None
    _skip_other_dialects(found)
    for name in filter(known_format, tree.glob(f"{OUTPUT_FOLDER}/*")):
        found.skip(name, f"{OUTPUT_FOLDER}/ is for output")
    return found


def extension(name: str) -> str:
    return posixpath.splitext(name)[1][1:]


def has_tags(source: Source) -> bool:
    if source.format != "yaml" or not _TAG.search(source.text):
        return False
    return any(type(value) is dict and TAG_FIELD in value for _, value in walk(source.documents))


def _sort(found: Survey, source: Source) -> None:
    if not source.readable:
        if any(fault.rule == "limit" for fault in source.faults):
            found.skip(source.name, "past a limit of size or depth")
        else:
            found.broken.append(source)
    elif source.tables and all(map(is_grid, source.tables)):
        found.skip(source.name, "a grid, not records")
    elif not any(source.documents) and any(table.faults for table in source.tables):
        found.broken.append(source)
    elif _is_schema(source):
        found.schemas.append(source)
    elif any(type(document) in (dict, list) and document for document in source.documents):
        found.data.append(source)
    else:
        found.skip(source.name, "empty")


def _skip_other_dialects(found: Survey) -> None:
    """Where most files of an extension do not parse, it is a game's own format and no fault."""
    broken = Counter(extension(source.name) for source in found.broken)
    sound = Counter(extension(source.name) for source in found.data)
    foreign = {ending for ending, count in broken.items() if count > max(4, sound[ending])}
    for source in found.broken:
        if extension(source.name) in foreign:
            found.skip(source.name, f"not {source.format} as lorewright reads it")
    found.broken = [each for each in found.broken if extension(each.name) not in foreign]


def _is_schema(source: Source) -> bool:
    root = source.documents[0] if len(source.documents) == 1 else None
    if type(root) is not dict:
        return False
    if "json-schema.org" in str(root.get("$schema")):
        return True
    has_keywords = not {"properties", "items", "$defs", "definitions", "oneOf"}.isdisjoint(root)
    if "schema" in source.name.lower():
        return has_keywords or root.get("type") in ("object", "array", "string")
    return (
        root.get("type") == "object" and type(root.get("properties")) is dict and "required" in root
    )


def _odd_formats(tree: FileTree, names: list[str]) -> Iterator[tuple[str, str]]:
    """Extensions such as `.rul`, whose files turn out to be YAML or JSON."""
    by_extension: dict[str, list[str]] = {}
    for name in names:
        if not known_format(name) and extension(name).lower() not in _NOT_DATA:
            by_extension.setdefault(extension(name), []).append(name)
    by_extension.pop("", None)
    for ending, group in by_extension.items():
        tried = group[:: len(group) // _FILES_TRIED + 1]
        for format in ("json", "yaml"):
            sources = (read_source(tree.root / name, name, format, _OPTIONS) for name in tried)
            if 2 * sum(map(_has_structure, sources)) > len(tried):
                yield ending, format
                break


def _is_table(tree: FileTree, name: str) -> bool:
    """Spreadsheets save tab-separated text as `.txt`. Most such files are something else."""
    if extension(name).lower() not in ("txt", "tab") or _TOOL_FILES.search(name):
        return False
    source = without_other_rows(read_source(tree.root / name, name, "tsv", _OPTIONS))
    if not source.readable or len(source.tables) != 1:
        return False
    table = source.tables[0]
    names = [column.name for column in table.columns]
    if table.faults or table.grid.delimiter != "\t" or table.header or len(table.rows) < 2:
        return False
    is_header = len(names) > 1 and all(map(_COLUMN_NAME.fullmatch, names))
    return is_header and table.usual_width == len(table.grid.rows[0])


def _has_structure(source: Source) -> bool:
    """Nearly any text is YAML. Data has maps inside lists or maps, or an id."""

    def holds_a_map(value: Value) -> bool:
        return any(type(child) is dict or holds_a_map(child) for _, child in children(value))

    return source.readable and any(
        holds_a_map(document) or (type(document) is dict and {"id", "name"} & document.keys())
        for document in source.documents
    )


def _translated_copies(names: list[str]) -> set[str]:
    """Of files whose paths differ only in a language code, all but the English or the first."""
    codes: dict[tuple[str, str], dict[str, str]] = {}
    for name in names:
        for match in _LANGUAGE.finditer(name):
            codes.setdefault((name[: match.start()], name[match.end() :]), {})[name] = match[1]
    copies: set[str] = set()
    for (before, after), group in codes.items():
        languages = Counter(group.values())
        if len(languages) < (2 if "en" in languages else 3):
            continue
        # Once some are languages, so are the rarer codes beside them.
        pattern = re.compile(re.escape(before) + _ANY_LANGUAGE + re.escape(after))
        beside = filter(pattern.fullmatch, names) if len(languages) > 4 else group
        copies.update(beside)
        if after.startswith("/") or before[-1:] not in ("", "/"):
            copies.discard(min(group, key=lambda name: (group[name] != "en", len(name), name)))
    return copies
