"""What the forms share while one declared check runs."""

import json
from collections.abc import Iterator, Sequence

from lorewright.content import Content
from lorewright.faults import Fault, Place, Related
from lorewright.jsonpath import Selector
from lorewright.pipeline.forms.budget import budget_of
from lorewright.pipeline.selecting import Match, Selection
from lorewright.project.declared_forms import Steps, starts_at_all
from lorewright.project.declared_rules import DeclaredCheck
from lorewright.records import Record
from lorewright.values import Value
from lorewright.wording import quote


class Trial:
    def __init__(
        self, content: Content, check: DeclaredCheck, starts: Sequence[Record | None]
    ) -> None:
        self.content = content
        self.check = check
        self.spend = budget_of(content, check).spend
        # The selectors that have found something.
        self.used: set[Selector] = set()
        self._shared: dict[int, Selection] = {}
        self.starts = list(starts)
        if check.when:
            self.starts = [each for each in starts if self.select(each, check.when).matches]

    def select(self, start: Record | Match | None, steps: Steps) -> Selection:
        if steps is self.check.steps or not starts_at_all(steps):
            return Selection(self.content, start, steps, self.used, self.spend)
        if id(steps) not in self._shared:
            self._shared[id(steps)] = Selection(self.content, None, steps, self.used, self.spend)
        return self._shared[id(steps)]

    def selections(self) -> Iterator[tuple[Record | None, Selection]]:
        return ((start, self.select(start, self.check.steps)) for start in self.starts)

    def fault(
        self,
        place: Place,
        detail: str,
        match: Match | None = None,
        others: Sequence[Related] = (),
        mutual: bool = False,
    ) -> Fault:
        check = self.check
        related = list(others)
        if match and match.via and match.via[0].place != place:
            related.append(Related(match.via[0].place, f"the {match.record.kind} comes in here"))
        related.append(Related(check.place, "the rule is declared here"))
        mild = check.severity == "warning"
        return Fault(
            place,
            check.message,
            check.hint or detail,
            related,
            rule=check.name,
            mild=mild,
            mutual=mutual,
            detail=detail,
        )


def name_of(record: Record) -> str:
    return quote(record.id) if record.id else f"a {record.kind} in {record.file}"


def comparable(value: Value, ignores_case: bool = False) -> str:
    """Equal for values that mean the same. As with ids, `1`, `1.0` and `"1"` do."""
    if isinstance(value, dict):
        return repr(sorted((key, comparable(each, ignores_case)) for key, each in value.items()))
    if isinstance(value, list):
        return f"list {[comparable(each, ignores_case) for each in value]}"
    if isinstance(value, str):
        return repr(" ".join(value.casefold().split()) if ignores_case else value)
    if type(value) in (int, float):
        return repr(str(int(value) if value == int(value) else value))
    return json.dumps(value)
