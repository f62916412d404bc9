"""Ids and file names that are not references: in waivers, globs and declared rules."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise

from lorewright.content import Content
from lorewright.editing.rewriting import Rewriter, named_parts, spot_of
from lorewright.editing.spelling import Parts
from lorewright.pipeline.declared import duties
from lorewright.project import files
from lorewright.project.loading import Project
from lorewright.project.settings import Setting
from lorewright.project.targets import Target
from lorewright.records import Record
from lorewright.relations import Relations, records_by_id
from lorewright.values import Step, Value, ValuePath, as_id, as_list, value_at, walk
from lorewright.wording import quote

_NAME = r"[^\W\d][\w-]*"
_TEXT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
# In JSONPath: a name after a dot, or text in quotes.
_TOKEN = re.compile(rf"\.(?P<name>{_NAME})|(?P<compared>[=!]=\s*)?(?P<text>{_TEXT})")
_FIRST_SEGMENT = re.compile(rf"\$(?:\.{_NAME}|\[(?:\s*+(?:{_TEXT})\s*+,?)++\])")
_GATHERING = ("follow", "reach", "all", "usedBy")


def rewrite_id(content: Content, rewriter: Rewriter, record: Record, new: str) -> None:
    for waiver in _listed(content.project.settings, "waivers"):
        _in_waiver(content, rewriter, waiver, record, new)
    checks = [check for check, _ in duties(content)[0]]
    rules = _Rules(content, record, new) if checks else None
    for check in checks:
        for root in check.reachable.roots if check.reachable else ():
            if root.id == record.id and record.kind in root.kinds:
                rewriter.scalar(root.place, partial(_ending, root.id, new))
        place = check.place
        setting = Setting(value_at(place.source.documents[place.document], place.path), place)
        for path, value in walk(setting.value):
            if rules and as_id(value) and (parts := rules.parts(setting.value, path, str(value))):
                rewriter.scalar(setting.at(path).place, partial(_given, parts))


def rewrite_files(project: Project, rewriter: Rewriter, moves: Mapping[str, str]) -> None:
    settings = project.settings
    named = [each for waiver in _listed(settings, "waivers") for each in _listed(waiver, "file")]
    for _, kind in settings.fields("kinds"):
        named += [*_listed(kind, "files"), *_listed(kind, "exclude")]
    for setting in named:
        path = files.inside(setting.value) or ""
        old = path if path in moves else files.join(project.content, path)
        if old in moves and setting.value.endswith(path):
            new = moves[old][len(old) - len(path) :]
            rewriter.scalar(setting.place, partial(_ending, path, new))


def _listed(setting: Setting, field: str) -> list[Setting]:
    return setting[field].each() if field in setting.value else []


def _ending(old: str, new: str, text: str) -> Parts:
    return {(len(text) - len(old) if text.endswith(old) else 0, len(text)): new}


def _given(parts: Parts, _: str) -> Parts:
    return parts


def _in_waiver(
    content: Content, rewriter: Rewriter, waiver: Setting, record: Record, new: str
) -> None:
    old, named = str(record.id), waiver.get("record")
    if named and str(named.value) in (record.label, old):
        kinds = [kind for kind in content.shelves if old in records_by_id(content, kind)]
        if str(named.value) == old and len(kinds) > 1:
            message = f"several kinds have the id {quote(old)}, so this waiver could mean any"
            rewriter.block(named.place, message, "write it as `kind:id`")
        rewriter.scalar(named.place, partial(_ending, old, new))
    path = tuple(waiver.value.get("path", ()))
    for reference in content.once(Relations).users(record) if path else ():
        user, depth = reference.record, len(reference.path)
        is_about_it = named is None or str(named.value) in (user.label, user.id)
        if reference.target.keys and is_about_it and path[:depth] == reference.path:
            rewriter.name(waiver["path"][depth - 1].place, old, new, reference.target)


class _Rules:
    """Finds an id in a declared rule, where it is certain that the record is what is meant."""

    def __init__(self, content: Content, record: Record, new: str) -> None:
        self._kind, self._old, self._new = record.kind, str(record.id), new
        self._content = content
        self._record = record
        self._targets: dict[tuple[str | None, bool], Target | None] = {}

    def parts(self, check: Value, path: ValuePath, text: str) -> Parts:
        if self._old not in text and not text.startswith("$"):
            return {}
        names = [step for step in path if isinstance(step, str)]
        if "find" in names:
            return self._in_value(names[-1], text)
        if names[0] == "schema":
            return self._in_value(_schema_field(check, names), text)
        if text.startswith("$") and names[0] not in ("message", "hint"):
            return dict(self._in_selector(text, self._is_by_id(check, path)))
        return {}

    def _is_by_id(self, check: Value, path: ValuePath) -> bool:
        """Whether the step before this one gathers records of the kind."""
        if not isinstance(path[-1], int) or path[-1] == 0 or path[-2] == "union":
            return False
        step = value_at(check, (*path[:-1], path[-1] - 1))
        gathered = [step[how] for how in _GATHERING if isinstance(step, dict) and how in step]
        home = self._content.project.kinds[self._kind].sorted_from
        names = {self._kind, home.name if home else self._kind}
        return any(names.intersection([e] if isinstance(e, str) else e) for e in gathered)

    def _in_value(self, field: str | None, text: str, is_key: bool = False) -> Parts:
        if self._old not in text:
            return {}
        if (field, is_key) not in self._targets:
            self._targets[field, is_key] = self._sole_meaning(field, is_key)
        target = self._targets[field, is_key]
        return named_parts(target, text, self._old, self._new) if target else {}

    def _sole_meaning(self, field: str | None, is_key: bool) -> Target | None:
        """A target, if fields of this name hold the kind's ids, and the old id is never else."""
        relations = self._content.once(Relations)
        ours = {spot_of(each.place) for each in relations.users(self._record)}
        ours.add(spot_of(self._record.at()))
        found = None
        if not is_key and field and [field] == self._content.project.kinds[self._kind].id_fields:
            found = Target(self._content.project.settings, self._kind)
        for target in (t for kind in self._content.project.kinds.values() for t in kind.targets):
            is_there = target.keys == is_key and field in _declared_field(target)
            if is_there and self._kind in target.kinds and not target.field:
                found = target
        for record in relations.records:
            for path, value in walk(record.value):
                name = path[-1] if is_key and path else as_id(value)
                if name == self._old and _field_of(path, is_key) == field:
                    place = record.key_at(*path) if is_key else record.at(*path)
                    is_rule = path[0] == self._content.project.kinds[record.kind].rules_field
                    if spot_of(place) not in ours and not is_rule:
                        return None
        return found

    def _in_selector(self, selector: str, is_by_id: bool) -> Iterator[tuple[tuple[int, int], str]]:
        first = _FIRST_SEGMENT.match(selector) if is_by_id else None
        field = None
        for token in _TOKEN.finditer(selector):
            text = token["name"] or re.sub(r"\\(.)", r"\1", token["text"][1:-1])
            if first and token.start() < first.end():
                parts: Parts = {(0, len(text)): self._new} if text == self._old else {}
            else:
                parts = self._in_value(field, text, is_key=not token["compared"])
            field = field if token["compared"] else text
            for (start, end), new in sorted(parts.items(), reverse=True):
                text = text[:start] + new + text[end:]
            if parts and token["text"]:
                yield token.span("text"), _in_quotes(text, token["text"][0])
            elif parts and re.fullmatch(r"[^\W\d]\w*", text):
                yield token.span("name"), text
            elif parts:
                yield token.span(), f"[{_in_quotes(text, chr(39))}]"


def _in_quotes(text: str, mark: str) -> str:
    return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark


def _field_of(path: ValuePath, is_key: bool) -> str | None:
    names = [step for step in path[: -1 if is_key else None] if isinstance(step, str)]
    return names[-1] if names else None


def _declared_field(target: Target) -> list[str]:
    """The name of the field that holds a target's references, if it has just one."""
    if target.selector:
        return target.selector.names[-1:]
    return _property_names(target.setting.place.path)[-1:]


def _property_names(path: Iterable[Step]) -> list[str]:
    return [str(name) for keyword, name in pairwise(path) if keyword == "properties"]


def _schema_field(check: Value, names: list[str]) -> str | None:
    """The field that a `const` or an `enum` is about."""
    if names[-1] not in ("const", "enum"):
        return None
    if fields := _property_names(names):
        return fields[-1]
    last = as_list(check.get("select"))[-1]
    found = re.search(rf"\.({_NAME})(?:\[\*\])?$", last) if isinstance(last, str) else None
    return found[1] if found else None
