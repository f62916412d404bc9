"""Rules that are declared as data, in the project file or in a record."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lorewright.faults import Place
from lorewright.jsonpath import Selector
from lorewright.pack import Rule, Severity
from lorewright.project.settings import Setting
from lorewright.project.targets import known_name
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.subschema import Subschema
from lorewright.values import Value
from lorewright.wording import quote


@dataclass(frozen=True)
class Gather:
    """A step to other records: `follow`, `reach` or `all`."""

    how: str
    kind: str


@dataclass(frozen=True)
class Find:
    """A step to the maps, at any depth, that have these fields."""

    fields: dict[str, Value]


SelectStep = Selector | Gather | Find


@dataclass(frozen=True)
class Bounds:
    least: float | None = None
    most: float | None = None
    # The amount must be less than that of these steps.
    below: Sequence[SelectStep] | None = None


@dataclass(frozen=True)
class DeclaredCheck:
    name: str
    place: Place
    message: str
    hint: str | None
    severity: Severity
    # Whose records it starts from. None for a record's own rule, or one that starts at `all`.
    kind: str | None
    steps: Sequence[SelectStep]
    count: Bounds | None
    total: Bounds | None
    schema: Subschema | None


class CheckParser:
    def __init__(self, kinds: Collection[str], taken: Collection[str], loader: SchemaLoader):
        self._kinds = kinds
        self._taken = taken
        self._loader = loader

    def parse(self, name: str, setting: Setting, in_record: bool) -> list[DeclaredCheck]:
        """The setting has passed the schema of rules. Raises ProjectError."""
        if name in self._taken:
            raise setting.key.error(f"there is already a rule {quote(name)}", "choose another name")
        return [self._check(name, each, in_record) for each in setting.each()]

    def _check(self, name: str, setting: Setting, in_record: bool) -> DeclaredCheck:
        kind = setting.get("kind")
        steps = self._steps(select) if (select := setting.get("select")) else []
        starts_at_all = bool(steps) and isinstance(steps[0], Gather) and steps[0].how == "all"
        if kind and in_record:
            hint = "remove it, or move the rule to the project file"
            raise kind.key.error("a record's own rule starts from that record, not a `kind`", hint)
        if not (kind or in_record or starts_at_all):
            hint = "add `kind`, to check each record of it, or start `select` with `all: KIND`"
            raise setting.error("this rule does not say which records it is about", hint)
        return DeclaredCheck(
            name,
            setting.place,
            setting.value["message"],
            setting.value.get("hint"),
            setting.value.get("severity", "error"),
            known_name(kind, self._kinds, "kind") if kind else None,
            steps,
            self._bounds(setting.get("count")),
            self._bounds(setting.get("total")),
            self._schema(schema) if (schema := setting.get("schema")) else None,
        )

    def _steps(self, setting: Setting) -> list[SelectStep]:
        return [self._step(each) for each in setting.each()]

    def _step(self, setting: Setting) -> SelectStep:
        if isinstance(setting.value, str):
            return setting.selector()
        (how,) = setting.value
        if how == "find":
            return Find(setting.value[how])
        return Gather(how, known_name(setting[how], self._kinds, "kind"))

    def _bounds(self, setting: Setting | None) -> Bounds | None:
        if setting is None:
            return None
        if not isinstance(setting.value, dict):
            return Bounds(setting.value, setting.value)
        least, most = setting.value.get("min"), setting.value.get("max")
        if least is not None and most is not None and least > most:
            raise setting["min"].error(f"`min` is {least}, which is more than `max`, {most}")
        below = setting.get("below")
        return Bounds(least, most, self._steps(below) if below else None)

    def _schema(self, setting: Setting) -> Subschema:
        return self._loader.load(setting, setting.path() if type(setting.value) is str else None)


def as_rule(checks: Sequence[DeclaredCheck]) -> Rule:
    """How `explain` and the severity settings see all the checks that share one name."""
    messages = list(dict.fromkeys(check.message for check in checks))
    declared_in = dict.fromkeys(check.place.source.name for check in checks)
    hints = dict.fromkeys(check.hint for check in checks if check.hint)
    paragraphs = ["; ".join(messages), *hints, f"Declared in {', '.join(declared_in)}."]
    # The faults of its milder checks are marked as mild, one by one.
    severity: Severity = "error" if any(c.severity == "error" for c in checks) else "warning"
    return Rule(checks[0].name, severity, "\n\n".join(paragraphs), stops_play=False)
