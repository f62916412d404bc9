"""Loads schemas from one folder, and resolves every `$ref` before native code sees it.

The native validator would fetch a web address, pass a loop of references, or take for ever
over references that double at each step. None of these reaches it.
"""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from typing import NoReturn
from urllib.parse import unquote, urldefrag, urljoin

import jsonschema_rs

from lorewright import limits
from lorewright.faults import ProjectError
from lorewright.project import files
from lorewright.project.files import Entry, FileTree
from lorewright.project.settings import Setting
from lorewright.reading.source import Source, format_of, read_source
from lorewright.schema.hazards import guard, past_a_limit
from lorewright.schema.subschema import DRAFTS, LATEST_DRAFT, Document, Subschema
from lorewright.suggest import did_you_mean, near
from lorewright.values import Step, Value, ValuePath, as_list, children, copy_value, value_at, walk
from lorewright.wording import quote

_LOCAL = "lorewright-file:///"
_DRAFT_NAME = re.compile(r"https?://json-schema\.org/(draft-0[467]|draft/20\d\d-\d\d)/schema#?")


class SchemaLoader:
    def __init__(self, tree: FileTree, trusted: bool = False) -> None:
        self._tree = tree
        # A pack's own schemas are checked by its tests, not again on every run.
        self._trusted = trusted
        self._documents: list[Document] = []
        self._by_file: dict[str, Document] = {}
        self._by_uri: dict[str, Subschema] = {}
        self._bases: dict[Subschema, tuple[str, Subschema]] = {}
        self._anchors: dict[tuple[Subschema, str], Subschema] = {}
        self._unresolved: list[Subschema] = []
        self._branches: dict[Subschema, tuple[int, int]] = {}
        self._values = self._maps = 0

    @property
    def file_names(self) -> set[str]:
        return set(self._by_file)

    @property
    def count(self) -> int:
        """It grows after the project has loaded if a record declares a rule with a schema."""
        return len(self._documents)

    @property
    def subschemas(self) -> list[Subschema]:
        return [each for document in self._documents for each in document.subschemas.values()]

    def has(self, name: str) -> bool:
        return self._tree.entry(name) is Entry.FILE

    def load(self, setting: Setting, name: str | None = None) -> Subschema:
        """The schema in the named file or, with no name, the one that the setting holds."""
        known = len(self._documents)
        self._values = self._maps = 0
        try:
            root = (self._file(name, setting) if name else self._add(setting)).at(())
            while self._unresolved:
                self._resolve(self._unresolved.pop())
            self._finish(self._documents[known:], root)
        except ProjectError:
            self._unresolved.clear()
            del self._documents[known:]
            self._by_file = {n: d for n, d in self._by_file.items() if d in self._documents}
            self._by_uri = {u: s for u, s in self._by_uri.items() if s.document in self._documents}
            raise
        return root

    def _finish(self, new: list[Document], root: Subschema) -> None:
        if not new:
            return
        subschemas = [each for document in new for each in list(document.subschemas.values())]
        for subschema in subschemas if not self._trusted else ():
            self._count_branches(subschema, [])
        guarded = set() if self._trusted else guard(subschemas, self._branches)
        # The new documents may refer to earlier ones, and so to their checkpoints.
        needed = _with_those_they_name(new)
        guarded = guarded.union(*(document.guarded for document in needed))
        try:
            resources = [(document.uri, document.native) for document in needed]
            registry = jsonschema_rs.Registry(resources, retriever=_never_fetch)
            for document in new:
                document.registry, document.guarded = registry, guarded
            if not self._trusted:
                root.accepts(None)
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            reason = str(error).partition("\n")[0]
            raise root.written.error(f"this schema cannot be used: {reason}") from None

    def _file(self, name: str, named_by: Setting) -> Document:
        if name not in self._by_file:
            entry = self._tree.entry(name)
            if entry is Entry.LINK_TO_OUTSIDE:
                raise named_by.error(f"{quote(name)} is a link that leads outside the project")
            if entry is not Entry.FILE:
                hint = did_you_mean(near(name, self._candidates()))
                raise named_by.error(f"there is no schema file {quote(name)}", hint)
            source = self._read(name)
            if source.faults:
                raise ProjectError(source.faults)
            written = Setting(source.documents[0] if source.documents else None, source.at())
            if len(source.documents) != 1:
                raise written.error("a schema file holds exactly one schema")
            self._by_file[name] = self._add(written)
        return self._by_file[name]

    def _read(self, name: str) -> Source:
        return read_source(self._tree.root / name, name, format_of(name) or "yaml")

    def _candidates(self) -> list[str]:
        return [name for name in self._tree.glob("**") if format_of(name) and self.has(name)]

    def _add(self, written: Setting) -> Document:
        if not isinstance(written.value, dict | bool):
            raise written.error("a schema is a map, such as `{type: object}`")
        if not self._trusted:
            self._refuse_large(written)
        uri = f"lorewright-schema:///{len(self._documents)}"
        document = Document(written, copy_value(written.value), uri, _draft(written))
        document.native = document.resolved
        if isinstance(document.resolved, dict):
            document.resolved["$schema"] = document.draft
        if not self._trusted:
            _refuse_malformed(document)
        self._documents.append(document)
        root = document.at(())
        self._index(root, _LOCAL + written.place.source.name, root)
        return document

    def _refuse_large(self, written: Setting) -> None:
        """The validator keeps several copies of each, and ends the process if memory runs out."""
        pending = [written.value]
        long_numbers = 0
        while pending:
            value = pending.pop()
            self._values += 1
            if isinstance(value, dict | list):
                self._maps += isinstance(value, dict)
                pending += value.values() if isinstance(value, dict) else value
            # It compares these pair by pair, to see that a list has no repeats.
            long_numbers += isinstance(value, int | float) and abs(value) > 2**53
            if long_numbers > limits.SCHEMA_LONG_NUMBERS:
                message = f"this schema has over {limits.SCHEMA_LONG_NUMBERS:,} numbers beyond 2^53"
                raise past_a_limit(written, message, "write long ids as text")
            if self._values > limits.SCHEMA_VALUES or self._maps > limits.SCHEMA_MAPS:
                message = (
                    f"this schema has more than {limits.SCHEMA_MAPS:,} maps"
                    f" or {limits.SCHEMA_VALUES:,} values"
                )
                raise past_a_limit(written, message, "use `$ref` for what repeats")

    def _index(self, subschema: Subschema, base: str, resource: Subschema) -> None:
        """Notes each `$id`, anchor and `$ref`. The ids are then removed: they are addresses."""
        raw = subschema.raw
        if subschema in self._bases or not isinstance(raw, dict):
            return
        own_id = raw.pop("id" if "draft-04" in subschema.document.draft else "$id", None)
        anchor = raw.pop("$anchor", None)
        if isinstance(own_id, str):
            if own_id.startswith("#"):
                anchor = own_id[1:]
            else:
                base, resource = _join(base, own_id, subschema.written)[0], subschema
                self._by_uri.setdefault(base, subschema)
        if isinstance(anchor, str):
            self._anchors[resource, anchor] = subschema
        if subschema.path:
            raw.pop("$schema", None)
        for keyword in ("$dynamicRef", "$recursiveRef"):
            if keyword in raw:
                raise subschema.written[keyword].key.error(
                    f"`{keyword}` is not supported", "use `$ref`, which may be recursive"
                )
        self._bases[subschema] = base, resource
        if isinstance(raw.get("$ref"), str):
            self._unresolved.append(subschema)
        for nested in subschema.nested():
            self._index(nested, base, resource)

    def _resolve(self, subschema: Subschema) -> None:
        ref = subschema.written["$ref"]
        base, resource = self._bases[subschema]
        address, _, fragment = ref.value.partition("#")
        if address:
            resource = self._resource(_join(base, address, ref)[0], address, base, ref)
        fragment = unquote(fragment)
        if fragment and not fragment.startswith("/"):
            target = self._anchors.get((resource, fragment))
            if target is None:
                raise ref.error(f"no schema has the anchor {quote(fragment)}")
        else:
            target = _follow_pointer(resource, fragment, ref)
        if isinstance(target.raw, dict) and target not in self._bases and not self._trusted:
            _refuse_malformed(target.document, target.path)
        self._index(target, *self._bases.get(resource, (base, resource)))
        subschema.ref = target
        subschema.raw["$ref"] = target.uri

    def _resource(self, uri: str, address: str, base: str, ref: Setting) -> Subschema:
        is_relative = not re.match(r"[A-Za-z][\w+.-]*:|/", address)
        folder = posixpath.dirname(ref.place.source.name)
        beside = files.inside(files.join(folder, unquote(address))) if is_relative else None
        if beside and self.has(beside):
            return self._file(beside, ref).at(())
        if uri not in self._by_uri:
            self._load_by_id(uri, ref)
        if uri in self._by_uri:
            return self._by_uri[uri]
        # An address under this schema's own `$id` is a file in the same place under its folder.
        prefix = base.rpartition("/")[0] + "/"
        if not is_relative and uri.startswith(prefix):
            beside = files.inside(files.join(folder, unquote(uri.removeprefix(prefix))))
        if beside:
            return self._file(beside, ref).at(())
        hint = "nothing is fetched: copy that schema into the project, and refer to the copy"
        raise ref.error(f"{quote(address)} is not one of this project's schemas", hint)

    def _load_by_id(self, uri: str, ref: Setting) -> None:
        for name in self._candidates() if not uri.startswith(_LOCAL) else ():
            for root in self._read(name).documents[:1] if name not in self._by_file else ():
                own_id = root.get("$id", root.get("id")) if isinstance(root, dict) else None
                if isinstance(own_id, str) and own_id.rstrip("#") == uri:
                    self._file(name, ref)
                    return

    def _count_branches(self, subschema: Subschema, chain: list[Subschema]) -> tuple[int, int]:
        """How many subschemas may apply to one value through this one, and the longest chain."""
        if subschema in chain:
            culprit = next(each for each in reversed(chain) if each.ref)
            hint = "a schema may refer to itself only for a field or an item of the value"
            raise culprit.written["$ref"].error("this `$ref` leads back to itself", hint)
        if subschema not in self._branches:
            if len(chain) > limits.SCHEMA_REF_CHAIN:
                raise _too_intricate(subschema)
            below = [self._count_branches(s, [*chain, subschema]) for s in subschema.in_place()]
            count = 1 + sum(count for count, _ in below)
            length = 1 + max((length for _, length in below), default=0)
            if count > limits.SCHEMA_BRANCHES or length > limits.SCHEMA_REF_CHAIN:
                raise _too_intricate(subschema)
            self._branches[subschema] = count, length
        return self._branches[subschema]


def _with_those_they_name(documents: list[Document]) -> list[Document]:
    found = list(documents)
    for document in found:
        named = dict.fromkeys(s.ref.document for s in document.subschemas.values() if s.ref)
        found += [each for each in named if each not in found]
    return found


def _too_intricate(subschema: Subschema) -> ProjectError:
    return past_a_limit(
        subschema.written,
        f"this schema applies more than {limits.SCHEMA_BRANCHES:,} subschemas to one value,"
        f" or chains more than {limits.SCHEMA_REF_CHAIN}",
        "remove some layers of `$ref`, `allOf`, `anyOf` or `oneOf`",
    )


def _never_fetch(uri: str) -> NoReturn:
    raise LookupError(f"{uri} is not one of this project's schemas")


def _join(base: str, address: str, setting: Setting) -> tuple[str, str]:
    try:
        if base.startswith(_LOCAL) and not re.match(r"[A-Za-z][\w+.-]*:", address):
            return urldefrag(_LOCAL + urljoin(base.removeprefix(_LOCAL), address))
        return urldefrag(urljoin(base, address))
    except ValueError:
        raise setting.error(f"{quote(address)} is not a valid address") from None


def _draft(written: Setting) -> str:
    declared = written.get("$schema") if isinstance(written.value, dict) else None
    if declared is None or re.fullmatch(r"https?://json-schema\.org/schema#?", str(declared.value)):
        return LATEST_DRAFT
    if name := _DRAFT_NAME.fullmatch(str(declared.value)):
        for draft in DRAFTS:
            if name[1] in draft:
                return draft
    hint = f"drafts 4, 6, 7, 2019-09 and 2020-12 are known; the latest is {LATEST_DRAFT}"
    raise declared.error(f"unknown `$schema` {quote(declared.value)}", hint)


@cache
def _meta_schema(draft: str) -> jsonschema_rs.Validator:
    return DRAFTS[draft]({"$ref": draft}, offline=True, validate_formats=False)


def _refuse_malformed(document: Document, path: ValuePath = ()) -> None:
    """A `$ref` may lead to a `path` that the check of the whole did not take for a schema."""
    schema = value_at(document.resolved, path)
    try:
        _meta_schema(document.draft).validate(schema)
    except jsonschema_rs.ValidationError as error:
        setting = document.written.at(path + _written_path(schema, error))
        message = f"this is not valid JSON Schema: {error.message}"
        hint = None
        if "type" in setting.place.path[-2:] and not isinstance(setting.value, dict):
            types = ["string", "integer", "number", "boolean", "array", "object", "null"]
            message = f"{quote(setting.value)} is not a type of JSON Schema"
            hint = did_you_mean(near(str(setting.value), types)) or f"use {', '.join(types)}"
            if isinstance(setting.value, list | None) and None in as_list(setting.value):
                hint = 'put "null" in quotes'
        elif setting.place.path[-1:] == ("required",):
            hint = "`required` is a list of field names, beside `properties`"
        elif setting.place.path[-1:] == ("items",) and isinstance(setting.value, list):
            hint = "use `prefixItems`, or name an older draft in `$schema`"
        raise setting.error(message, hint) from None


def _written_path(schema: Value, error: jsonschema_rs.ValidationError) -> ValuePath:
    """The validator's own path drops an empty key, and makes a number of one such as `007`."""

    def plain(path: Iterable[Step]) -> list[str]:
        steps = (str(step) for step in path if step != "")
        return [re.sub(r"^(?=\+?[0-9]++$)\+?0*(?=[0-9])", "", step) for step in steps]

    wanted = plain(error.instance_path)
    found = (at for at, value in walk(schema) if value == error.instance and plain(at) == wanted)
    return next(found, ())


def _follow_pointer(resource: Subschema, pointer: str, ref: Setting) -> Subschema:
    value: Value = resource.raw
    path = resource.path
    for escaped in pointer.split("/")[1:]:
        name = escaped.replace("~1", "/").replace("~0", "~")
        is_key = isinstance(value, dict) and name in value
        steps = {name: name} if is_key else {str(step): step for step, _ in children(value)}
        if name not in steps:
            message = f"this `$ref` leads nowhere: there is no {quote(name)}"
            raise ref.error(message, did_you_mean(near(name, steps)))
        value, path = value[steps[name]], (*path, steps[name])
    if not isinstance(value, dict | bool):
        raise ref.error("this `$ref` leads to something that is not a schema")
    return resource.document.at(path)
