"""Rules that are declared as data, in the project file or in a record."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from lorewright.faults import Place
from lorewright.jsonpath import Selector
from lorewright.pack import Rule, Severity
from lorewright.project.declared_forms import (
    Bounds,
    Compare,
    Exclusive,
    Find,
    Gather,
    Reachable,
    Root,
    Steps,
    Union,
    Unique,
    starts_at_all,
)
from lorewright.project.settings import Setting
from lorewright.project.targets import known_name
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.subschema import Subschema
from lorewright.wording import quote


@dataclass(frozen=True, eq=False)
class DeclaredCheck:
    name: str
    place: Place
    message: str
    hint: str | None
    severity: Severity
    # Whose records it starts from. Empty for a record's own rule, or one that starts at `all`.
    kinds: Sequence[str]
    when: Steps
    steps: Steps
    at: Steps
    count: Bounds | None
    total: Bounds | None
    schema: Subschema | None
    unique: Unique | None
    exclusive: Exclusive | None
    acyclic: bool
    reachable: Reachable | None
    compare: Compare | None
    # Every JSONPath in it, with where it is written.
    selectors: dict[Selector, Place]
    # Every field that a `find` names.
    sought: Sequence[tuple[str, Place]]


class CheckParser:
    def __init__(
        self, kinds: Mapping[str, Sequence[str]], taken: Collection[str], loader: SchemaLoader
    ):
        """`kinds` gives what each name stands for: an entry with `kindFrom` is all of its kinds."""
        self._kinds = kinds
        self._taken = taken
        self._loader = loader
        self._selectors: dict[Selector, Place] = {}
        self._sought: list[tuple[str, Place]] = []

    def parse(self, name: str, setting: Setting, in_record: bool) -> list[DeclaredCheck]:
        """The setting has passed the schema of rules. Raises ProjectError."""
        if name in self._taken:
            raise setting.key.error(f"there is already a rule {quote(name)}", "choose another name")
        return [self._check(name, each, in_record) for each in setting.each()]

    def _check(self, name: str, setting: Setting, in_record: bool) -> DeclaredCheck:
        self._selectors, self._sought = {}, []
        named = setting.get("kind")
        steps = self._steps(setting.get("select"))
        if named and in_record:
            hint = "remove it, or move the rule to the project file"
            raise named.key.error("a record's own rule starts from that record, not a `kind`", hint)
        if not (named or in_record or starts_at_all(steps)):
            hint = "add `kind`, to check each record of it, or start `select` with `all: KIND`"
            raise setting.error("this rule does not say which records it is about", hint)
        _refuse_idle_settings(setting, in_record)
        place = setting.place
        kinds = self._kinds_named(named) if named else []
        gathered = [step.kinds for step in steps if isinstance(step, Gather)]
        subjects = gathered[-1] if gathered else [place.record.kind] if place.record else kinds
        return DeclaredCheck(
            name,
            place,
            setting.value["message"],
            setting.value.get("hint"),
            setting.value.get("severity", "error"),
            kinds,
            self._steps(setting.get("when")),
            steps,
            self._steps(setting.get("at")),
            self._bounds(setting.get("count")),
            self._bounds(setting.get("total")),
            self._schema(schema) if (schema := setting.get("schema")) else None,
            self._unique(setting.get("unique")),
            self._exclusive(setting.get("exclusive")),
            "acyclic" in setting.value,
            self._reachable(setting, subjects),
            self._compare(setting.get("compare")),
            self._selectors,
            self._sought,
        )

    def _kinds_named(self, setting: Setting) -> list[str]:
        names = (known_name(each, self._kinds, "kind") for each in setting.each())
        return list(dict.fromkeys(kind for name in names for kind in self._kinds[name]))

    def _selector(self, setting: Setting) -> Selector:
        selector = setting.selector()
        self._selectors[selector] = setting.place
        return selector

    def _steps(self, setting: Setting | None) -> Steps:
        return [self._step(each) for each in setting.each()] if setting else []

    def _step(self, setting: Setting) -> Selector | Gather | Find | Union:
        if isinstance(setting.value, str):
            return self._selector(setting)
        (how,) = setting.value
        inner = setting[how]
        if how == "find":
            self._sought += [(name, inner[name].key.place) for name in inner.value]
            return Find(inner.value)
        if how == "union":
            return Union([self._steps(each) for each in inner.each()])
        if isinstance(inner.value, dict):
            (kind,) = inner.value
            return Gather(how, self._kinds_named(inner[kind].key), self._selector(inner[kind]))
        return Gather(how, self._kinds_named(inner))

    def _bounds(self, setting: Setting | None) -> Bounds | None:
        if setting is None:
            return None
        if not isinstance(setting.value, dict):
            return Bounds(setting.value, setting.value)
        least, most = setting.value.get("min"), setting.value.get("max")
        if least is not None and most is not None and least > most:
            raise setting["min"].error(f"`min` is {least}, which is more than `max`, {most}")
        return Bounds(least, most, self._steps(setting.get("below")))

    def _schema(self, setting: Setting) -> Subschema:
        return self._loader.load(setting, setting.path() if type(setting.value) is str else None)

    def _unique(self, setting: Setting | None) -> Unique | None:
        if setting is None or setting.value is True:
            return Unique() if setting else None
        fields = setting.get("by")
        return Unique(
            [self._selector(each) for each in fields.each()] if fields else (),
            setting.value.get("within") == "record",
            setting.value.get("ignoreCase", False),
        )

    def _exclusive(self, setting: Setting | None) -> Exclusive | None:
        if setting is None or setting.value is True:
            return Exclusive() if setting else None
        return Exclusive(self._steps(setting["claims"]), self._steps(setting.get("owns")))

    def _reachable(self, check: Setting, kinds: Sequence[str]) -> Reachable | None:
        setting = check.get("reachable")
        if setting is None:
            return None
        through, origins = self._steps(setting.get("through")), setting["from"].each()
        ids = [e for e in origins if not isinstance(e.value, dict) and str(e.value)[0] != "$"]
        if ids and len(ids) < len(origins):
            hint = "write only ids, or only steps; JSONPath starts with `$`"
            raise ids[0].error("`from` mixes ids with steps", hint)
        if ids:
            return Reachable([self._root(each, kinds) for each in ids], (), through)
        start = self._steps(setting["from"])
        if not (starts_at_all(start) or "kind" in check.value or check.place.record):
            hint = "start them with `all: KIND`, or give the rule a `kind`"
            raise setting["from"].error("these steps have no record to start from", hint)
        return Reachable((), start, through)

    def _root(self, setting: Setting, kinds: Sequence[str]) -> Root:
        prefix, _, name = str(setting.value).partition(":")
        if name and prefix in self._kinds:
            return Root(self._kinds[prefix], name, setting.place)
        if not kinds:
            raise setting.error("this id could be of several kinds", "write it as `kind:id`")
        return Root(kinds, str(setting.value), setting.place)

    def _compare(self, setting: Setting | None) -> Compare | None:
        if setting is None:
            return None
        sides, constants = {}, {}
        for name, written in setting.value.items():
            if isinstance(written, int | float):
                constants[name] = written
            elif isinstance(written, dict) and "value" in written:
                constants[name] = written["value"]
            else:
                if name != "field":
                    _refuse_bare_text(setting[name])
                sides[name] = self._steps(setting[name])
        return Compare(sides.pop("field"), sides, constants)


def _refuse_bare_text(side: Setting) -> None:
    """It may be a field that lacks its `$.`, so it is not taken for a constant."""
    text = side.each()[0].value
    if isinstance(text, str) and not text.startswith("$"):
        constant = json.dumps(side.value, ensure_ascii=False)
        hint = f"for a field, write {quote('$.' + text)}; for a constant, `{{value: {constant}}}`"
        if re.fullmatch(r"-?[0-9.]+", text) and side.value == text:
            hint = "write the number without quotes"
        raise side.error(f"{quote(text)} is neither JSONPath nor a constant", hint)


def _refuse_idle_settings(setting: Setting, in_record: bool) -> None:
    """Each of these would make a rule that can never fire, or a setting that does nothing."""
    written = setting.value
    if "exclusive" in written and "kind" not in written:
        hint = "declare it in the project file, with the owners' `kind`"
        raise setting["exclusive"].key.error("`exclusive` needs several owners to compare", hint)
    for field in ("when", "at"):
        if field in written and not (in_record or "kind" in written):
            message = f"`{field}` has no record to start from"
            raise setting[field].key.error(message, "give the rule a `kind`")
    if "at" in written and not written.keys() & {"count", "total"}:
        raise setting["at"].key.error("`at` goes only with `count` or `total`", "remove it")
    unique = written.get("unique")
    has_fields = "select" in written or (isinstance(unique, dict) and "by" in unique)
    if "exclusive" in written and "select" not in written:
        hint = "add `select`, as in `select: $.drops`"
        raise setting["exclusive"].key.error("this rule does not say what is exclusive", hint)
    if unique is not None and not has_fields:
        hint = "add `select`, as in `select: $.name`, or `select: $` for whole records"
        raise setting["unique"].key.error("this rule does not say what is unique", hint)


def as_rule(checks: Sequence[DeclaredCheck]) -> Rule:
    """How `explain` and the severity settings see all the checks that share one name."""
    messages = list(dict.fromkeys(check.message for check in checks))
    declared_in = dict.fromkeys(check.place.source.name for check in checks)
    hints = dict.fromkeys(check.hint for check in checks if check.hint)
    paragraphs = ["; ".join(messages), *hints, f"Declared in {', '.join(declared_in)}."]
    # The faults of its milder checks are marked as mild, one by one.
    severity: Severity = "error" if any(c.severity == "error" for c in checks) else "warning"
    return Rule(checks[0].name, severity, "\n\n".join(paragraphs), stops_play=False)
