"""Settings as written, able to say where they were written."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lorewright.faults import Fault, Place, ProjectError
from lorewright.jsonpath import Selector, SelectorError
from lorewright.project import files
from lorewright.values import Step, Value, ValuePath, children, value_at
from lorewright.wording import quote


@dataclass(frozen=True)
class Setting:
    """A value of the project file, of a schema, or of a rule that a record declares."""

    value: Value
    place: Place

    def __getitem__(self, step: Step) -> "Setting":
        return self.at((step,))

    def at(self, path: ValuePath) -> "Setting":
        return Setting(value_at(self.value, path), self.place.within(path))

    def get(self, field: str) -> "Setting | None":
        return self[field] if field in self.value else None

    def fields(self, field: str) -> Iterator[tuple[str, "Setting"]]:
        """The entries of a map that may be absent."""
        for name, _ in children(self.value.get(field)):
            yield str(name), self[field][name]

    def each(self) -> list["Setting"]:
        """The items of a list, or the one value that stands for a list of one."""
        if isinstance(self.value, list):
            return [self[index] for index in range(len(self.value))]
        return [self]

    @property
    def key(self) -> "Setting":
        return Setting(self.place.path[-1], replace(self.place, on_key=True))

    def error(self, message: str, hint: str | None = None, rule: str = "") -> ProjectError:
        return ProjectError([Fault(self.place, message, hint, rule=rule)])

    def selector(self) -> Selector:
        try:
            return Selector(self.value, self.place)
        except SelectorError as error:
            hint = "a selector looks like `$.units[*].name`"
            if not self.value.startswith("$"):
                hint = f"a selector starts at `$`: did you mean {quote('$.' + self.value)}?"
            raise self.error(f"{quote(self.value)} is not JSONPath: {error}", hint) from None

    def path(self) -> str:
        return self._inside(self.value)

    def globs(self) -> list[str]:
        globs: list[str] = []
        for each in self.each():
            try:
                globs += map(each._inside, files.alternatives(each.value))
            except ValueError as error:
                raise each.error(f"this glob is too large: {error}", rule="limit") from None
        return globs

    def _inside(self, path: str) -> str:
        plain = files.inside(path)
        if plain is None or "\0" in plain:
            hint = f"move {files.PROJECT_FILE} up to a folder that holds everything"
            raise self.error(f"{quote(path)} leads outside the project folder", hint)
        return plain
